// Reading from texture objects. A fetch gives four 32-bit channels, whatever the format.
#pragma once

#include "texture_types.h"
#include "wbw/cuda/library.h"

namespace __wbw {

template <class T>
__device__ T texel(unsigned r, unsigned g, unsigned b, unsigned a) {
  typedef Channel<T> Part;
  const bool is_float = Part(0.5) != 0;
  struct {
    Part x, y, z, w;
  } parts;
  parts.x = is_float ? (Part) __builtin_bit_cast(float, r) : (Part)r;
  parts.y = is_float ? (Part) __builtin_bit_cast(float, g) : (Part)g;
  parts.z = is_float ? (Part) __builtin_bit_cast(float, b) : (Part)b;
  parts.w = is_float ? (Part) __builtin_bit_cast(float, a) : (Part)a;
  T result;
  __builtin_memcpy(&result, &parts, sizeof result);
  return result;
}

}  // namespace __wbw

#define WBW_FETCH(shape, coordinates, ...)                                \
  unsigned r, g, b, a;                                                    \
  asm volatile("tex." shape " {%0, %1, %2, %3}, [%4, {" coordinates "}];" \
               : "=r"(r), "=r"(g), "=r"(b), "=r"(a)                       \
               : "l"(texture), __VA_ARGS__);                              \
  return __wbw::texel<T>(r, g, b, a)

template <class T>
__device__ T tex1Dfetch(cudaTextureObject_t texture, int x) {
  WBW_FETCH("1d.v4.u32.s32", "%5", "r"(x));
}
template <class T>
__device__ T tex1D(cudaTextureObject_t texture, float x) {
  WBW_FETCH("1d.v4.u32.f32", "%5", "f"(x));
}
template <class T>
__device__ T tex2D(cudaTextureObject_t texture, float x, float y) {
  WBW_FETCH("2d.v4.u32.f32", "%5, %6", "f"(x), "f"(y));
}
template <class T>
__device__ T tex3D(cudaTextureObject_t texture, float x, float y, float z) {
  WBW_FETCH("3d.v4.u32.f32", "%5, %6, %7, %7", "f"(x), "f"(y), "f"(z));
}
template <class T>
__device__ T tex1DLayered(cudaTextureObject_t texture, float x, int layer) {
  WBW_FETCH("a1d.v4.u32.f32", "%5, %6", "r"(layer), "f"(x));
}
template <class T>
__device__ T tex2DLayered(cudaTextureObject_t texture, float x, float y, int layer) {
  WBW_FETCH("a2d.v4.u32.f32", "%5, %6, %7, %7", "r"(layer), "f"(x), "f"(y));
}
#undef WBW_FETCH

// The levels of a mipmap have handles 16 apart. The top bytes of a handle say whether to blend two,
// and the least and the greatest level in eighths.
template <class T>
__device__ T tex2DLod(cudaTextureObject_t texture, float x, float y, float level) {
  typedef __wbw::Channel<T> Part;
  level = fminf(fmaxf(level, (texture >> 48 & 255) / 8.0F), (texture >> 56) / 8.0F);
  const bool blends = (texture >> 40 & 1) != 0 && Part(0.5) != 0;
  const int lower = blends ? level : level + 0.5F;
  const float weight = blends ? floorf((level - lower) * 256) / 256 : 0;
  T result = tex2D<T>(texture + 16 * lower, x, y);
  if (weight == 0) return result;
  const T next = tex2D<T>(texture + 16 * (lower + 1), x, y);
  for (unsigned i = 0; i < sizeof(T) / sizeof(Part); ++i)
    ((Part*)&result)[i] += weight * (((const Part*)&next)[i] - ((Part*)&result)[i]);
  return result;
}

// A cube's six faces are layers. The longest component of the direction chooses one.
template <class T>
__device__ T texCubemapLayered(cudaTextureObject_t texture, float x, float y, float z, int layer) {
  const int axis = fabsf(x) > fabsf(y) && fabsf(x) > fabsf(z) ? 0 : fabsf(y) > fabsf(z) ? 1 : 2;
  const float major = axis == 0 ? x : axis == 1 ? y : z;
  const float across = axis == 0 ? -z / major : axis == 1 ? x / fabsf(major) : x / major;
  const float down = axis == 1 ? z / major : -y / fabsf(major);
  return tex2DLayered<T>(texture, (across + 1) / 2, (down + 1) / 2,
                         6 * layer + 2 * axis + (major < 0));
}
template <class T>
__device__ T texCubemap(cudaTextureObject_t texture, float x, float y, float z) {
  return texCubemapLayered<T>(texture, x, y, z, 0);
}

// The forms that take the result's type from a pointer.
#define WBW_FETCH_INTO(name)                                                           \
  template <class T, class... Coordinates>                                             \
  __device__ void name(T* result, cudaTextureObject_t texture, Coordinates... place) { \
    *result = name<T>(texture, place...);                                              \
  }
WBW_FETCH_INTO(tex1Dfetch)
WBW_FETCH_INTO(tex1D)
WBW_FETCH_INTO(tex2D)
WBW_FETCH_INTO(tex2DLod)
WBW_FETCH_INTO(tex3D)
WBW_FETCH_INTO(tex1DLayered)
WBW_FETCH_INTO(tex2DLayered)
WBW_FETCH_INTO(texCubemap)
#undef WBW_FETCH_INTO
