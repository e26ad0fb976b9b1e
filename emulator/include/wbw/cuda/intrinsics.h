// Intrinsics for bits, conversions and arithmetic with a chosen rounding. Each is its PTX.
#pragma once

#include "vector_types.h"
#include "wbw/cuda/library.h"

// Arguments: the C++ name, the instruction, then type and asm constraint of result and operands.
#define WBW_PTX_1(name, instruction, R, r, A, a)        \
  WBW_DEVICE R name(A x) {                              \
    R result;                                           \
    asm(instruction " %0, %1;" : "=" r(result) : a(x)); \
    return result;                                      \
  }
#define WBW_PTX_2(name, instruction, T, t)                        \
  WBW_DEVICE T name(T x, T y) {                                   \
    T result;                                                     \
    asm(instruction " %0, %1, %2;" : "=" t(result) : t(x), t(y)); \
    return result;                                                \
  }
#define WBW_PTX_3(name, instruction, T, t)                                  \
  WBW_DEVICE T name(T x, T y, T z) {                                        \
    T result;                                                               \
    asm(instruction " %0, %1, %2, %3;" : "=" t(result) : t(x), t(y), t(z)); \
    return result;                                                          \
  }

#define WBW_ROUNDED(suffix, mode)                                                     \
  WBW_PTX_2(__fadd_##suffix, "add." mode ".f32", float, "f")                          \
  WBW_PTX_2(__fsub_##suffix, "sub." mode ".f32", float, "f")                          \
  WBW_PTX_2(__fmul_##suffix, "mul." mode ".f32", float, "f")                          \
  WBW_PTX_2(__fdiv_##suffix, "div." mode ".f32", float, "f")                          \
  WBW_PTX_3(__fmaf_##suffix, "fma." mode ".f32", float, "f")                          \
  WBW_PTX_3(__fmaf_ieee_##suffix, "fma." mode ".f32", float, "f")                     \
  WBW_PTX_1(__frcp_##suffix, "rcp." mode ".f32", float, "f", float, "f")              \
  WBW_PTX_1(__fsqrt_##suffix, "sqrt." mode ".f32", float, "f", float, "f")            \
  WBW_PTX_2(__dadd_##suffix, "add." mode ".f64", double, "d")                         \
  WBW_PTX_2(__dsub_##suffix, "sub." mode ".f64", double, "d")                         \
  WBW_PTX_2(__dmul_##suffix, "mul." mode ".f64", double, "d")                         \
  WBW_PTX_2(__ddiv_##suffix, "div." mode ".f64", double, "d")                         \
  WBW_PTX_3(__fma_##suffix, "fma." mode ".f64", double, "d")                          \
  WBW_PTX_1(__drcp_##suffix, "rcp." mode ".f64", double, "d", double, "d")            \
  WBW_PTX_1(__dsqrt_##suffix, "sqrt." mode ".f64", double, "d", double, "d")          \
  WBW_PTX_1(__double2float_##suffix, "cvt." mode ".f32.f64", float, "f", double, "d") \
  WBW_CONVERSIONS(suffix, mode, int, int, "r", ".s32")                                \
  WBW_CONVERSIONS(suffix, mode, uint, unsigned, "r", ".u32")                          \
  WBW_CONVERSIONS(suffix, mode, ll, long long, "l", ".s64")                           \
  WBW_CONVERSIONS(suffix, mode, ull, unsigned long long, "l", ".u64")
#define WBW_CONVERSIONS(suffix, mode, name, T, t, type)                                 \
  WBW_PTX_1(__float2##name##_##suffix, "cvt." mode "i" type ".f32", T, t, float, "f")   \
  WBW_PTX_1(__double2##name##_##suffix, "cvt." mode "i" type ".f64", T, t, double, "d") \
  WBW_PTX_1(__##name##2float_##suffix, "cvt." mode ".f32" type, float, "f", T, t)       \
  WBW_PTX_1(__##name##2double_##suffix, "cvt." mode ".f64" type, double, "d", T, t)
WBW_ROUNDED(rn, "rn")
WBW_ROUNDED(rz, "rz")
WBW_ROUNDED(ru, "rp")
WBW_ROUNDED(rd, "rm")
#undef WBW_ROUNDED
#undef WBW_CONVERSIONS

WBW_PTX_1(__float_as_int, "mov.b32", int, "r", float, "f")
WBW_PTX_1(__float_as_uint, "mov.b32", unsigned, "r", float, "f")
WBW_PTX_1(__int_as_float, "mov.b32", float, "f", int, "r")
WBW_PTX_1(__uint_as_float, "mov.b32", float, "f", unsigned, "r")
WBW_PTX_1(__double_as_longlong, "mov.b64", long long, "l", double, "d")
WBW_PTX_1(__longlong_as_double, "mov.b64", double, "d", long long, "l")
WBW_PTX_1(__saturatef, "cvt.sat.f32.f32", float, "f", float, "f")
WBW_PTX_1(__popc, "popc.b32", int, "r", unsigned, "r")
WBW_PTX_1(__popcll, "popc.b64", int, "r", unsigned long long, "l")
WBW_PTX_1(__clz, "clz.b32", int, "r", int, "r")
WBW_PTX_1(__clzll, "clz.b64", int, "r", long long, "l")
WBW_PTX_1(__brev, "brev.b32", unsigned, "r", unsigned, "r")
WBW_PTX_1(__brevll, "brev.b64", unsigned long long, "l", unsigned long long, "l")
WBW_PTX_1(__sinf, "sin.approx.f32", float, "f", float, "f")
WBW_PTX_1(__cosf, "cos.approx.f32", float, "f", float, "f")
WBW_PTX_1(__tanhf, "tanh.approx.f32", float, "f", float, "f")
WBW_PTX_1(__log2f, "lg2.approx.f32", float, "f", float, "f")
WBW_PTX_1(__wbw_exp2, "ex2.approx.f32", float, "f", float, "f")
WBW_PTX_2(__fdividef, "div.approx.f32", float, "f")
WBW_PTX_2(__mulhi, "mul.hi.s32", int, "r")
WBW_PTX_2(__umulhi, "mul.hi.u32", unsigned, "r")
WBW_PTX_2(__mul64hi, "mul.hi.s64", long long, "l")
WBW_PTX_2(__umul64hi, "mul.hi.u64", unsigned long long, "l")
WBW_PTX_2(__mul24, "mul24.lo.s32", int, "r")
WBW_PTX_2(__umul24, "mul24.lo.u32", unsigned, "r")
WBW_PTX_3(__usad, "sad.u32", unsigned, "r")
WBW_PTX_3(__wbw_permute, "prmt.b32", unsigned, "r")
WBW_PTX_3(__funnelshift_l, "shf.l.wrap.b32", unsigned, "r")
WBW_PTX_3(__funnelshift_lc, "shf.l.clamp.b32", unsigned, "r")
WBW_PTX_3(__funnelshift_r, "shf.r.wrap.b32", unsigned, "r")
WBW_PTX_3(__funnelshift_rc, "shf.r.clamp.b32", unsigned, "r")
#undef WBW_PTX_1
#undef WBW_PTX_2
#undef WBW_PTX_3

WBW_DEVICE int __ffs(int x) { return x == 0 ? 0 : __clz((int)__brev((unsigned)x)) + 1; }
WBW_DEVICE int __ffsll(long long x) { return x == 0 ? 0 : __clzll((long long)__brevll(x)) + 1; }
WBW_DEVICE unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
  return __wbw_permute(x, y, selector & 0x7777);
}
WBW_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return (mask >> base & 1) != 0 ? base : ~0U;
  int left = abs(offset);
  for (; base<32; base += offset> 0 ? 1 : -1) {
    if ((mask >> base & 1) != 0 && --left == 0) return base;
  }
  return ~0U;
}
WBW_DEVICE unsigned __sad(int x, int y, unsigned z) {
  return z + ((unsigned)max(x, y) - min(x, y));
}
WBW_DEVICE int __hadd(int x, int y) { return (int)(((long long)x + y) >> 1); }
WBW_DEVICE int __rhadd(int x, int y) { return (int)(((long long)x + y + 1) >> 1); }
WBW_DEVICE unsigned __uhadd(unsigned x, unsigned y) { return (unsigned)((x + 0ULL + y) >> 1); }
WBW_DEVICE unsigned __urhadd(unsigned x, unsigned y) { return (unsigned)((x + 1ULL + y) >> 1); }
WBW_DEVICE int __double2hiint(double x) { return (int)(__double_as_longlong(x) >> 32); }
WBW_DEVICE int __double2loint(double x) { return (int)__double_as_longlong(x); }
WBW_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double((long long)((unsigned long long)high << 32 | (unsigned)low));
}

// The fast approximations. Here each instruction is accurate, and so within its documented error.
WBW_DEVICE float __tanf(float x) { return __fdividef(__sinf(x), __cosf(x)); }
WBW_DEVICE float __expf(float x) { return __wbw_exp2(x * 1.442695041f); }
WBW_DEVICE float __exp10f(float x) { return __wbw_exp2(x * 3.321928095f); }
WBW_DEVICE float __logf(float x) { return __log2f(x) * 0.6931471806f; }
WBW_DEVICE float __log10f(float x) { return __log2f(x) * 0.3010299957f; }
WBW_DEVICE float __powf(float x, float y) { return __wbw_exp2(y * __log2f(x)); }
WBW_DEVICE float __frsqrt_rn(float x) { return rsqrtf(x); }
WBW_DEVICE void __sincosf(float x, float* sine, float* cosine) {
  *sine = __sinf(x);
  *cosine = __cosf(x);
}

namespace __wbw {
template <class T, class... Types>
constexpr bool is_one_of = (std::is_convertible<T*, const Types*>::value || ...);
template <class T>
inline constexpr bool takes_hints =
    is_one_of<T, char, signed char, short, int, long, long long, unsigned char, unsigned short,
              unsigned, unsigned long, unsigned long long, float, double, char2, char4, short2,
              short4, int2, int4, longlong2, uchar2, uchar4, ushort2, ushort4, uint2, uint4,
              ulonglong2, float2, float4, double2>;
}  // namespace __wbw

// Hints about caches change no result.
#define WBW_REQUIRE_HINTS(name)                                                                 \
  static_assert(__wbw::takes_hints<T>, #name                                                    \
                " takes a number, or a vector of 2 or 4 such as float4, that is not volatile; " \
                "use it on each member, or leave it out")
#define WBW_CACHED_LOAD(name)           \
  template <class T>                    \
  __device__ T name(const T* address) { \
    WBW_REQUIRE_HINTS(name);            \
    return *address;                    \
  }
WBW_CACHED_LOAD(__ldg)
WBW_CACHED_LOAD(__ldca)
WBW_CACHED_LOAD(__ldcg)
WBW_CACHED_LOAD(__ldcs)
WBW_CACHED_LOAD(__ldlu)
WBW_CACHED_LOAD(__ldcv)
#undef WBW_CACHED_LOAD
#define WBW_CACHED_STORE(name)                                               \
  template <class T>                                                         \
  __device__ void name(T* address, typename std::remove_cv<T>::type value) { \
    WBW_REQUIRE_HINTS(name);                                                 \
    *address = value;                                                        \
  }
WBW_CACHED_STORE(__stcg)
WBW_CACHED_STORE(__stcs)
WBW_CACHED_STORE(__stwb)
WBW_CACHED_STORE(__stwt)
#undef WBW_CACHED_STORE
#undef WBW_REQUIRE_HINTS

#define WBW_IS_IN(Name, space)                                              \
  WBW_DEVICE unsigned __is##Name(const void* pointer) {                     \
    unsigned result;                                                        \
    asm("{ .reg .pred p; isspacep." space " p, %1; selp.u32 %0, 1, 0, p; }" \
        : "=r"(result)                                                      \
        : "l"(pointer));                                                    \
    return result;                                                          \
  }
WBW_IS_IN(Global, "global")
WBW_IS_IN(Shared, "shared")
WBW_IS_IN(CtaShared, "shared::cta")
WBW_IS_IN(ClusterShared, "shared::cluster")
WBW_IS_IN(Local, "local")
WBW_IS_IN(GridConstant, "param")
#undef WBW_IS_IN
#define WBW_CONVERT_ADDRESSES(name, space)                               \
  WBW_DEVICE size_t __cvta_generic_to_##name(const void* pointer) {      \
    size_t address;                                                      \
    asm("cvta.to." space ".u64 %0, %1;" : "=l"(address) : "l"(pointer)); \
    return address;                                                      \
  }                                                                      \
  WBW_DEVICE void* __cvta_##name##_to_generic(size_t address) {          \
    void* pointer;                                                       \
    asm("cvta." space ".u64 %0, %1;" : "=l"(pointer) : "l"(address));    \
    return pointer;                                                      \
  }
WBW_CONVERT_ADDRESSES(global, "global")
WBW_CONVERT_ADDRESSES(shared, "shared")
WBW_CONVERT_ADDRESSES(constant, "const")
WBW_CONVERT_ADDRESSES(local, "local")
#undef WBW_CONVERT_ADDRESSES

WBW_DEVICE void __prof_trigger(int) {}
WBW_DEVICE void __trap() { asm volatile("trap;"); }
WBW_DEVICE void __nanosleep(unsigned time) { asm volatile("nanosleep.u32 %0;" ::"r"(time)); }
