// Sharing OpenGL's buffers and images, for C++. Each has a twin in device memory, which gets its
// contents when it is mapped, and gives them back when it is unmapped.
#pragma once
#pragma GCC system_header

#include <GL/gl.h>

#include <vector>

#include "wbw/cuda/library_calls.h"

extern "C" void (*glXGetProcAddressARB(const GLubyte* name))(void);

enum cudaGraphicsRegisterFlags {
  cudaGraphicsRegisterFlagsNone,
  cudaGraphicsRegisterFlagsReadOnly,
  cudaGraphicsRegisterFlagsWriteDiscard,
  cudaGraphicsRegisterFlagsSurfaceLoadStore = 4
};
enum cudaGraphicsMapFlags {
  cudaGraphicsMapFlagsNone,
  cudaGraphicsMapFlagsReadOnly,
  cudaGraphicsMapFlagsWriteDiscard
};

typedef struct cudaGraphicsResource {
  GLuint buffer;
  std::vector<char> contents;
  void* twin;
  bool is_mapped;
  /// For an image, whose twin is an array.
  GLint width = 0, height = 0;
  GLenum format = 0, type = 0;
} * cudaGraphicsResource_t;

namespace __wbw {

// Programs often have variables with the names of these functions.
template <class... Arguments>
void call_gl(const char* name, Arguments... arguments) {
  ((void (*)(Arguments...))glXGetProcAddressARB((const GLubyte*)name))(arguments...);
}

inline cudaError_t require_mapping(const char* call, cudaGraphicsResource_t resource,
                                   bool is_mapped) {
  if (resource == nullptr) return cudaErrorInvalidResourceHandle;
  if (resource->is_mapped == is_mapped) return cudaSuccess;
  __wbwReport(call, "invalid-call",
              is_mapped ? "is given a buffer that is not mapped"
                        : "is given a buffer that is already mapped",
              "A buffer belongs either to CUDA or to OpenGL.",
              "In each frame: map it, ask for its pointer, launch, unmap it, and then draw.");
  return is_mapped ? cudaErrorNotMapped : cudaErrorAlreadyMapped;
}

}  // namespace __wbw

inline cudaError_t cudaGLSetGLDevice(int device) { return cudaSetDevice(device); }
inline cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t, unsigned) {
  return cudaSuccess;
}

inline cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t* resource, GLuint buffer,
                                                unsigned) {
  constexpr GLenum kBufferSize = 0x8764;
  GLint bytes = 0;
  __wbw::call_gl("glGetNamedBufferParameteriv", buffer, kBufferSize, &bytes);
  if (bytes == 0) {
    __wbwReport(__func__, "invalid-handle", "is given something that is not a buffer with contents",
                "OpenGL knows no size for it.",
                "Create the window first, then call glGenBuffers, glBindBuffer and glBufferData.");
    return cudaErrorInvalidValue;
  }
  *resource = new cudaGraphicsResource{buffer, std::vector<char>(bytes), nullptr, false};
  return cudaMalloc(&(*resource)->twin, bytes);
}

inline cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t* resource, GLuint texture,
                                               GLenum, unsigned) {
  constexpr GLint kFloats = 0x8814, kSmallIntegers = 0x8d7c, kAsIntegers = 0x8d99;
  const auto ask = [&](GLenum what) {
    GLint answer = 0;
    __wbw::call_gl("glGetTextureLevelParameteriv", texture, 0, what, &answer);
    return answer;
  };
  const GLint kind = ask(GL_TEXTURE_INTERNAL_FORMAT), width = ask(GL_TEXTURE_WIDTH),
              height = ask(GL_TEXTURE_HEIGHT);
  if (width == 0 ||
      (kind != kFloats && kind != kSmallIntegers && kind != GL_RGBA8 && kind != GL_RGBA)) {
    __wbwReport(__func__, "unsupported", "is given an image that the emulator cannot share",
                "It shares textures of GL_RGBA8, GL_RGBA8UI and GL_RGBA32F.",
                "Call glTexImage2D first.");
    return cudaErrorInvalidValue;
  }
  const cudaChannelFormatDesc texel =
      kind == kFloats ? cudaCreateChannelDesc<float4>() : cudaCreateChannelDesc<uchar4>();
  *resource = new cudaGraphicsResource{texture,
                                       std::vector<char>(texel.x / 2UL * width * height),
                                       nullptr,
                                       false,
                                       width,
                                       height,
                                       GLenum(kind == kSmallIntegers ? kAsIntegers : GL_RGBA),
                                       GLenum(kind == kFloats ? GL_FLOAT : GL_UNSIGNED_BYTE)};
  return cudaMallocArray((cudaArray_t*)&(*resource)->twin, &texel, width, height,
                         cudaArraySurfaceLoadStore);
}

inline cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t* array,
                                                         cudaGraphicsResource_t resource, unsigned,
                                                         unsigned) {
  if (const cudaError_t error = __wbw::require_mapping(__func__, resource, true)) return error;
  return *array = (cudaArray_t)resource->twin, cudaSuccess;
}

inline cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
  if (resource == nullptr) return cudaErrorInvalidResourceHandle;
  const cudaError_t result =
      resource->width != 0 ? cudaFreeArray((cudaArray_t)resource->twin) : cudaFree(resource->twin);
  delete resource;
  return result;
}

inline cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t* resources,
                                            cudaStream_t stream = 0) {
  for (cudaGraphicsResource_t* each = resources; each != resources + count; ++each) {
    if (const cudaError_t error = __wbw::require_mapping(__func__, *each, false)) return error;
    auto& [name, contents, twin, is_mapped, width, height, format, type] = **each;
    const size_t bytes = contents.size();
    width != 0
        ? __wbw::call_gl("glGetTextureImage", name, 0, format, type, (int)bytes, contents.data())
        : __wbw::call_gl("glGetNamedBufferSubData", name, 0L, bytes, contents.data());
    if (const cudaError_t error =
            width != 0
                ? cudaMemcpy2DToArrayAsync((cudaArray_t)twin, 0, 0, contents.data(), bytes / height,
                                           bytes / height, height, cudaMemcpyHostToDevice, stream)
                : cudaMemcpyAsync(twin, contents.data(), bytes, cudaMemcpyHostToDevice, stream))
      return error;
    is_mapped = true;
  }
  return cudaSuccess;
}

inline cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t* resources,
                                              cudaStream_t stream = 0) {
  for (cudaGraphicsResource_t* each = resources; each != resources + count; ++each) {
    if (const cudaError_t error = __wbw::require_mapping(__func__, *each, true)) return error;
    auto& [name, contents, twin, is_mapped, width, height, format, type] = **each;
    const size_t bytes = contents.size();
    if (const cudaError_t error =
            width != 0
                ? cudaMemcpy2DFromArrayAsync(contents.data(), bytes / height, (cudaArray_t)twin, 0,
                                             0, bytes / height, height, cudaMemcpyDeviceToHost,
                                             stream)
                : cudaMemcpyAsync(contents.data(), twin, bytes, cudaMemcpyDeviceToHost, stream))
      return error;
    width != 0 ? __wbw::call_gl("glTextureSubImage2D", name, 0, 0, 0, width, height, format, type,
                                contents.data())
               : __wbw::call_gl("glNamedBufferSubData", name, 0L, bytes, contents.data());
    is_mapped = false;
  }
  return cudaSuccess;
}

inline cudaError_t cudaGraphicsResourceGetMappedPointer(void** pointer, size_t* bytes,
                                                        cudaGraphicsResource_t resource) {
  if (const cudaError_t error = __wbw::require_mapping(__func__, resource, true)) return error;
  if (bytes != nullptr) *bytes = resource->contents.size();
  return *pointer = resource->twin, cudaSuccess;
}
