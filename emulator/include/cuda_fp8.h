// The two formats of 8 bits, alone and in twos and fours. They convert, and have no arithmetic.
#pragma once
#pragma GCC system_header

#define __CUDA_FP8_H__

#include "cuda_bf16.h"

#if defined(__cplusplus)
#define __CUDA_FP8_TYPES_EXIST__

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#define WBW_HOW __nv_saturation_t saturation, __nv_fp8_interpretation_t format

WBW_NARROW __nv_fp8_storage_t __nv_cvt_double_to_fp8(double value, WBW_HOW) {
  const bool saturates = saturation == __NV_SATFINITE;
  if (value != value)
    return format == __NV_E4M3 ? __wbw::E4m3Format::narrow_nan(value)
                               : __wbw::E5m2Format::narrow_nan(value);
  if (format == __NV_E4M3) return __wbw::E4m3Format::narrow(value, __wbw::Rounding::rn, saturates);
  return __wbw::E5m2Format::narrow(value, __wbw::Rounding::rn, saturates);
}

WBW_NARROW __nv_fp8x2_storage_t __nv_cvt_double2_to_fp8x2(double2 value, WBW_HOW) {
  return __nv_cvt_double_to_fp8(value.x, saturation, format) |
         __nv_cvt_double_to_fp8(value.y, saturation, format) << 8;
}

WBW_NARROW __nv_fp8x2_storage_t __nv_cvt_float2_to_fp8x2(float2 value, WBW_HOW) {
#if defined(__CUDA_ARCH__)
  __nv_fp8x2_storage_t both;
  if (saturation == __NV_SATFINITE && format == __NV_E4M3) {
    asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(both) : "f"(value.y), "f"(value.x));
    return both;
  }
  if (saturation == __NV_SATFINITE) {
    asm("cvt.rn.satfinite.e5m2x2.f32 %0, %1, %2;" : "=h"(both) : "f"(value.y), "f"(value.x));
    return both;
  }
#endif
  const double nan = __builtin_bit_cast(double, ~0ULL >> 1);
  return __nv_cvt_double2_to_fp8x2(
      {value.x == value.x ? value.x : nan, value.y == value.y ? value.y : nan}, saturation, format);
}

WBW_NARROW __nv_fp8_storage_t __nv_cvt_float_to_fp8(float value, WBW_HOW) {
  return (__nv_fp8_storage_t)__nv_cvt_float2_to_fp8x2({value, 0}, saturation, format);
}

#define WBW_FROM_RAW(name, One, Pair)                                                       \
  WBW_NARROW __nv_fp8_storage_t __nv_cvt_##name##raw_to_fp8(One##_raw raw, WBW_HOW) {       \
    return __nv_cvt_float_to_fp8(One(raw), saturation, format);                             \
  }                                                                                         \
  WBW_NARROW __nv_fp8x2_storage_t __nv_cvt_##name##raw2_to_fp8x2(Pair##_raw raw, WBW_HOW) { \
    return __nv_cvt_float2_to_fp8x2(__##name##22float2(raw), saturation, format);           \
  }
WBW_FROM_RAW(half, __half, __half2)
WBW_FROM_RAW(bfloat16, __nv_bfloat16, __nv_bfloat162)
#undef WBW_FROM_RAW
#undef WBW_HOW

WBW_NARROW __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t bits,
                                                  __nv_fp8_interpretation_t format) {
  __half2 both;
#if defined(__CUDA_ARCH__)
  if (format == __NV_E4M3) asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(both.__word()) : "h"(bits));
  if (format != __NV_E4M3) asm("cvt.rn.f16x2.e5m2x2 %0, %1;" : "=r"(both.__word()) : "h"(bits));
#else
  const auto widen = format == __NV_E4M3 ? __wbw::E4m3Format::widen : __wbw::E5m2Format::widen;
  both = {widen(bits), widen(bits >> 8)};
#endif
  return both;
}

WBW_NARROW __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t bits,
                                              __nv_fp8_interpretation_t format) {
  return {__nv_cvt_fp8x2_to_halfraw2(bits, format).x};
}

#define WBW_FP8(name, format)                                                                    \
  struct __nv_fp8_##name {                                                                       \
    __nv_fp8_##name() = default;                                                                 \
    WBW_NARROW explicit __nv_fp8_##name(double value)                                            \
        : __x(__nv_cvt_double_to_fp8(value, __NV_SATFINITE, format)) {}                          \
    template <class T, class = decltype(static_cast<float>(*(T*)0))>                             \
    WBW_NARROW explicit __nv_fp8_##name(const T& value)                                          \
        : __x(__nv_cvt_float_to_fp8((float)value, __NV_SATFINITE, format)) {}                    \
    WBW_NARROW explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, format); } \
    WBW_NARROW explicit operator __nv_bfloat16() const { return (float)*this; }                  \
    WBW_NARROW explicit operator float() const { return operator __half(); }                     \
    WBW_NARROW explicit operator double() const { return (float)*this; }                         \
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>        \
    WBW_NARROW explicit operator T() const {                                                     \
      return operator __half();                                                                  \
    }                                                                                            \
    __nv_fp8_storage_t __x;                                                                      \
  };                                                                                             \
  struct __nv_fp8x2_##name {                                                                     \
    __nv_fp8x2_##name() = default;                                                               \
    WBW_NARROW explicit __nv_fp8x2_##name(float2 v)                                              \
        : __x(__nv_cvt_float2_to_fp8x2(v, __NV_SATFINITE, format)) {}                            \
    WBW_NARROW explicit __nv_fp8x2_##name(double2 v)                                             \
        : __x(__nv_cvt_double2_to_fp8x2(v, __NV_SATFINITE, format)) {}                           \
    WBW_NARROW explicit __nv_fp8x2_##name(__half2 v) : __nv_fp8x2_##name(__half22float2(v)) {}   \
    WBW_NARROW explicit __nv_fp8x2_##name(__nv_bfloat162 v)                                      \
        : __nv_fp8x2_##name(__bfloat1622float2(v)) {}                                            \
    WBW_NARROW explicit operator __half2() const {                                               \
      return __nv_cvt_fp8x2_to_halfraw2(__x, format);                                            \
    }                                                                                            \
    WBW_NARROW explicit operator float2() const { return __half22float2(operator __half2()); }   \
    __nv_fp8x2_storage_t __x;                                                                    \
  };                                                                                             \
  struct __nv_fp8x4_##name {                                                                     \
    __nv_fp8x4_##name() = default;                                                               \
    template <class Pair>                                                                        \
    WBW_NARROW explicit __nv_fp8x4_##name(Pair low, Pair high)                                   \
        : __x(__nv_fp8x2_##name(low).__x | (unsigned)__nv_fp8x2_##name(high).__x << 16) {}       \
    WBW_NARROW explicit __nv_fp8x4_##name(float4 v)                                              \
        : __nv_fp8x4_##name(float2{v.x, v.y}, float2{v.z, v.w}) {}                               \
    WBW_NARROW explicit __nv_fp8x4_##name(double4 v)                                             \
        : __nv_fp8x4_##name(double2{v.x, v.y}, double2{v.z, v.w}) {}                             \
    WBW_NARROW explicit operator float4() const {                                                \
      const __half2 low = __nv_cvt_fp8x2_to_halfraw2((unsigned short)__x, format);               \
      const __half2 high = __nv_cvt_fp8x2_to_halfraw2(__x >> 16, format);                        \
      return {(float)low.x, (float)low.y, (float)high.x, (float)high.y};                         \
    }                                                                                            \
    __nv_fp8x4_storage_t __x;                                                                    \
  };
WBW_FP8(e4m3, __NV_E4M3)
WBW_FP8(e5m2, __NV_E5M2)
#undef WBW_FP8
#endif
