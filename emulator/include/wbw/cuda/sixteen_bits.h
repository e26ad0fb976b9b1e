// A floating-point type of 16 bits, and its pairs. cuda_fp16.h and cuda_bf16.h each include this,
// with macros that give the names. A kernel gets one instruction for each operation, and the host
// computes the same bits.
//
// Operands are references, since a struct that is passed by value may lack a value unnoticed.
#include "cuda_runtime.h"
#include "wbw/cuda/narrow_formats.h"

#if !defined(WBW_OTHER)
struct __nv_bfloat16;
#endif

typedef struct __align__(2) {
  unsigned short x;
}
WBW_RAW;
typedef struct __align__(4) {
  unsigned short x, y;
}
WBW_RAW_PAIR;

// Sets `result` by an instruction on the device, and to an expression on the host.
#if defined(__CUDA_ARCH__)
#define WBW_COMPUTE(result, constraint, on_host, instruction, ...) \
  asm(instruction : "=" constraint(result) : __VA_ARGS__)
#else
#define WBW_COMPUTE(result, constraint, on_host, instruction, ...) result = on_host
#endif
#define WBW_VALUE_OF(one) WBW_FORMAT::widen((one).__x)

struct __align__(2) WBW_ONE {
  WBW_ONE() = default;
  WBW_NARROW constexpr WBW_ONE(const WBW_RAW& raw) : __x(raw.x) {}
  WBW_NARROW WBW_ONE& operator=(const WBW_RAW& raw) { return __x = raw.x, *this; }
  WBW_NARROW volatile WBW_ONE& operator=(const volatile WBW_RAW& raw) volatile {
    return __x = raw.x, *this;
  }
  WBW_NARROW operator WBW_RAW() const { return {__x}; }
  WBW_NARROW operator WBW_RAW() const volatile { return {__x}; }
#if defined(WBW_OTHER)
  WBW_NARROW explicit WBW_ONE(const WBW_OTHER& value) : WBW_ONE((float)value) {}
#else
  WBW_NARROW explicit WBW_ONE(const __nv_bfloat16& value);
#endif

#define WBW_FROM(T, t, type, exact)                                                             \
  WBW_NARROW WBW_ONE(T value) {                                                                 \
    WBW_COMPUTE(__x, "h", WBW_FORMAT::narrow(exact(value)), "cvt.rn." WBW_TYPE type " %0, %1;", \
                t(value));                                                                      \
    if (__is_same(T, double) && value != value) __x = WBW_FORMAT::narrow_nan(value);            \
  }                                                                                             \
  WBW_NARROW WBW_ONE& operator=(T value) { return __x = WBW_ONE(value).__x, *this; }
  WBW_FROM(float, "f", ".f32", )
  WBW_FROM(double, "d", ".f64", )
  WBW_FROM(short, "h", ".s16", )
  WBW_FROM(unsigned short, "h", ".u16", )
  WBW_FROM(int, "r", ".s32", )
  WBW_FROM(unsigned, "r", ".u32", )
  WBW_FROM(long, "l", ".s64", __wbw::odd_double)
  WBW_FROM(unsigned long, "l", ".u64", __wbw::odd_double)
  WBW_FROM(long long, "l", ".s64", __wbw::odd_double)
  WBW_FROM(unsigned long long, "l", ".u64", __wbw::odd_double)
#undef WBW_FROM

  WBW_NARROW operator float() const {
#if defined(WBW_OTHER)
    return __builtin_bit_cast(float, (unsigned)__x << 16);
#else
    float result;
    WBW_COMPUTE(result, "f", (float)WBW_VALUE_OF(*this), "cvt.f32." WBW_TYPE " %0, %1;", "h"(__x));
    return result;
#endif
  }
  WBW_NARROW constexpr operator bool() const { return (__x & 0x7fff) != 0; }
#define WBW_TO(T) \
  WBW_NARROW operator T() const { return __wbw::saturated<T>((float)*this); }
  WBW_TO(char)
  WBW_TO(signed char)
  WBW_TO(unsigned char)
  WBW_TO(short)
  WBW_TO(unsigned short)
  WBW_TO(int)
  WBW_TO(unsigned)
  WBW_TO(long)
  WBW_TO(unsigned long)
  WBW_TO(long long)
  WBW_TO(unsigned long long)
#undef WBW_TO

  unsigned short __x;
};

struct __align__(4) WBW_PAIR {
  WBW_PAIR() = default;
  WBW_NARROW constexpr WBW_PAIR(const WBW_ONE& low, const WBW_ONE& high) : x(low), y(high) {}
  WBW_NARROW WBW_PAIR(const WBW_RAW_PAIR& raw) : x(WBW_RAW{raw.x}), y(WBW_RAW{raw.y}) {}
  WBW_NARROW operator WBW_RAW_PAIR() const { return {x.__x, y.__x}; }
  WBW_NARROW unsigned& __word() const { return *(unsigned*)this; }
  /// In one load, as on a GPU.
  WBW_NARROW WBW_PAIR __whole() const {
    WBW_PAIR copy;
#if defined(__CUDA_ARCH__)
    copy.__word() = __word();
#else
    copy = *this;
#endif
    return copy;
  }

  WBW_ONE x, y;
};

#define WBW_A const WBW_ONE& a
#define WBW_AB WBW_A, const WBW_ONE& b
#define WBW_A2 const WBW_PAIR& a
#define WBW_AB2 WBW_A2, const WBW_PAIR& b

// Conversions.
#define WBW_NARROWING(name, suffix, mode, T, t, type, exact)                                \
  WBW_NARROW WBW_ONE WBW_NAMED(__##name##2, _##suffix)(T value) {                           \
    WBW_ONE result;                                                                         \
    WBW_COMPUTE(result.__x, "h", WBW_FORMAT::narrow(exact(value), __wbw::Rounding::suffix), \
                "cvt." mode "." WBW_TYPE type " %0, %1;", t(value));                        \
    return result;                                                                          \
  }
#define WBW_INTEGER(name, suffix, mode, whole, T, t, type)         \
  WBW_NARROWING(name, suffix, mode, T, t, type, __wbw::odd_double) \
  WBW_NARROW T WBW_NAMED(__, 2##name##_##suffix)(WBW_A) {          \
    return __wbw::saturated<T>(__builtin_##whole##f((float)a));    \
  }
#define WBW_ROUNDED(suffix, mode, whole)                                \
  WBW_NARROWING(float, suffix, mode, float, "f", ".f32", )              \
  WBW_INTEGER(short, suffix, mode, whole, short, "h", ".s16")           \
  WBW_INTEGER(ushort, suffix, mode, whole, unsigned short, "h", ".u16") \
  WBW_INTEGER(int, suffix, mode, whole, int, "r", ".s32")               \
  WBW_INTEGER(uint, suffix, mode, whole, unsigned, "r", ".u32")         \
  WBW_INTEGER(ll, suffix, mode, whole, long long, "l", ".s64")          \
  WBW_INTEGER(ull, suffix, mode, whole, unsigned long long, "l", ".u64")
WBW_ROUNDED(rn, "rn", rint)
WBW_ROUNDED(rz, "rz", trunc)
WBW_ROUNDED(rd, "rm", floor)
WBW_ROUNDED(ru, "rp", ceil)
#undef WBW_ROUNDED
#undef WBW_INTEGER
#undef WBW_NARROWING

// clang-format off
WBW_NARROW WBW_ONE WBW_NAMED(__float2, )(float value) { return value; }
WBW_NARROW WBW_ONE WBW_NAMED(__double2, )(double value) { return value; }
WBW_NARROW float WBW_NAMED(__, 2float)(WBW_A) { return a; }
WBW_NARROW signed char WBW_NAMED(__, 2char_rz)(WBW_A) { return a; }
WBW_NARROW unsigned char WBW_NAMED(__, 2uchar_rz)(WBW_A) { return a; }
WBW_NARROW short WBW_NAMED(__, _as_short)(WBW_A) { return (short)a.__x; }
WBW_NARROW unsigned short WBW_NAMED(__, _as_ushort)(WBW_A) { return a.__x; }
WBW_NARROW WBW_ONE WBW_NAMED(__short_as_, )(short bits) { return WBW_RAW{(unsigned short)bits}; }
WBW_NARROW WBW_ONE WBW_NAMED(__ushort_as_, )(unsigned short bits) { return WBW_RAW{bits}; }
WBW_NARROW WBW_PAIR WBW_NAMED(__floats2, 2_rn)(float low, float high) { return {low, high}; }
WBW_NARROW WBW_PAIR WBW_NAMED(__float22, 2_rn)(float2 both) { return {both.x, both.y}; }
WBW_NARROW WBW_PAIR WBW_NAMED(__float2, 2_rn)(float both) { return {both, both}; }
WBW_NARROW float2 WBW_NAMED(__, 22float2)(WBW_A2) { const WBW_PAIR p = a.__whole(); return {(float)p.x, (float)p.y}; }
WBW_NARROW float __low2float(WBW_A2) { return a.x; }
WBW_NARROW float __high2float(WBW_A2) { return a.y; }
WBW_NARROW WBW_ONE WBW_NAMED(__low2, )(WBW_A2) { return a.x; }
WBW_NARROW WBW_ONE WBW_NAMED(__high2, )(WBW_A2) { return a.y; }
WBW_NARROW WBW_PAIR WBW_NAMED(__low2, 2)(WBW_A2) { return {a.x, a.x}; }
WBW_NARROW WBW_PAIR WBW_NAMED(__high2, 2)(WBW_A2) { return {a.y, a.y}; }
WBW_NARROW WBW_PAIR WBW_NAMED(__lows2, 2)(WBW_AB2) { return {a.x, b.x}; }
WBW_NARROW WBW_PAIR WBW_NAMED(__highs2, 2)(WBW_AB2) { return {a.y, b.y}; }
WBW_NARROW WBW_PAIR WBW_NAMED(__halves2, 2)(WBW_AB) { return {a, b}; }
WBW_NARROW WBW_PAIR WBW_NAMED(make_, 2)(WBW_AB) { return {a, b}; }
WBW_NARROW WBW_PAIR __lowhigh2highlow(WBW_A2) { const WBW_PAIR p = a.__whole(); return {p.y, p.x}; }
#if defined(WBW_OTHER)
WBW_NARROW WBW_PAIR __bfloat162bfloat162(WBW_A) { return {a, a}; }
#else
WBW_NARROW WBW_PAIR __half2half2(WBW_A) { return {a, a}; }
#endif
// clang-format on

// Arithmetic. On the host, `exact` is its result from the doubles x and y.
#if defined(__CUDA_ARCH__)
#define WBW_ON_PAIRS(name, instruction)         \
  WBW_PAIR result;                              \
  asm(instruction "." WBW_TYPE "x2 %0, %1, %2;" \
      : "=r"(result.__word())                   \
      : "r"(a.__word()), "r"(b.__word()));      \
  return result
#else
#define WBW_ON_PAIRS(name, instruction) \
  return { name(a.x, b.x), name(a.y, b.y) }
#endif
#define WBW_BINARY(name, suffix, instruction, exact)                              \
  WBW_NARROW WBW_ONE __h##name##suffix(WBW_AB) {                                  \
    WBW_ONE result;                                                               \
    WBW_COMPUTE(result.__x, "h", WBW_FORMAT::narrow([](double x, double y) {      \
                  return exact;                                                   \
                }(WBW_VALUE_OF(a), WBW_VALUE_OF(b))),                             \
                instruction "." WBW_TYPE " %0, %1, %2;", "h"(a.__x), "h"(b.__x)); \
    return result;                                                                \
  }                                                                               \
  WBW_NARROW WBW_PAIR __h##name##2##suffix(WBW_AB2) {                             \
    WBW_ON_PAIRS(__h##name##suffix, instruction);                                 \
  }
#define WBW_ARITHMETIC(name, sign)             \
  WBW_BINARY(name, , #name, x sign y)          \
  WBW_BINARY(name, _rn, #name ".rn", x sign y) \
  WBW_BINARY(name, _sat, #name ".sat", x sign y > 1 ? 1 : x sign y > 0 ? x sign y : 0)
WBW_ARITHMETIC(add, +)
WBW_ARITHMETIC(sub, -)
WBW_ARITHMETIC(mul, *)
WBW_BINARY(min, , "min", y != y || x < y || (x == y && __builtin_signbit(x)) ? x : y)
WBW_BINARY(max, , "max", y != y || x > y || (x == y && !__builtin_signbit(x)) ? x : y)
WBW_BINARY(min, _nan, "min.NaN", x != x || x < y || (x == y && __builtin_signbit(x)) ? x : y)
WBW_BINARY(max, _nan, "max.NaN", x != x || x > y || (x == y && !__builtin_signbit(x)) ? x : y)
#undef WBW_ARITHMETIC
#undef WBW_BINARY
#undef WBW_ON_PAIRS

// clang-format off
WBW_NARROW WBW_ONE __hdiv(WBW_AB) { return (float)a / (float)b; }
WBW_NARROW WBW_ONE __hneg(WBW_A) { return -(float)a; }
WBW_NARROW WBW_ONE __habs(WBW_A) { return __builtin_fabsf((float)a); }
WBW_NARROW bool __hisnan(WBW_A) { return (a.__x & 0x7fff) > WBW_FORMAT::kLargest + 1; }
WBW_NARROW int __hisinf(WBW_A) { return ((a.__x & 0x7fff) == WBW_FORMAT::kLargest + 1) * (1 - (a.__x >> 15) * 2); }
WBW_NARROW WBW_PAIR __h2div(WBW_AB2) { const WBW_PAIR p = a.__whole(), q = b.__whole(); return {__hdiv(p.x, q.x), __hdiv(p.y, q.y)}; }
WBW_NARROW WBW_PAIR __hneg2(WBW_A2) { const WBW_PAIR p = a.__whole(); return {__hneg(p.x), __hneg(p.y)}; }
WBW_NARROW WBW_PAIR __habs2(WBW_A2) { const WBW_PAIR p = a.__whole(); return {__habs(p.x), __habs(p.y)}; }
WBW_NARROW WBW_PAIR __hisnan2(WBW_A2) { const WBW_PAIR p = a.__whole(); return {(int)__hisnan(p.x), (int)__hisnan(p.y)}; }
// clang-format on

// A name that ends in u is the failure of the opposite test, and so is true for NaN.
#define WBW_TEST(name, test)                                                  \
  WBW_NARROW bool __h##name(WBW_AB) {                                         \
    const float x = a, y = b;                                                 \
    return test;                                                              \
  }                                                                           \
  WBW_NARROW WBW_PAIR __h##name##2(WBW_AB2) {                                 \
    const WBW_PAIR p = a.__whole(), q = b.__whole();                          \
    return {(int)__h##name(p.x, q.x), (int)__h##name(p.y, q.y)};              \
  }                                                                           \
  WBW_NARROW bool __hb##name##2(WBW_AB2) {                                    \
    const WBW_PAIR p = a.__whole(), q = b.__whole();                          \
    return __h##name(p.x, q.x) & __h##name(p.y, q.y);                         \
  }                                                                           \
  WBW_NARROW unsigned __h##name##2_mask(WBW_AB2) {                            \
    const WBW_PAIR p = a.__whole(), q = b.__whole();                          \
    return __h##name(p.x, q.x) * 0xffffU | __h##name(p.y, q.y) * 0xffff0000U; \
  }
WBW_TEST(eq, x == y)
WBW_TEST(ne, (x < y) | (x > y))
WBW_TEST(lt, x < y)
WBW_TEST(le, x <= y)
WBW_TEST(gt, x > y)
WBW_TEST(ge, x >= y)
WBW_TEST(equ, !(x < y) & !(x > y))
WBW_TEST(neu, x != y)
WBW_TEST(ltu, !(x >= y))
WBW_TEST(leu, !(x > y))
WBW_TEST(gtu, !(x <= y))
WBW_TEST(geu, !(x < y))
#undef WBW_TEST

#define WBW_OPERATOR(T, sign, name)                                         \
  WBW_NARROW T operator sign(const T& a, const T& b) { return name(a, b); } \
  WBW_NARROW T& operator sign##=(T& a, const T& b) { return a = name(a, b); }
#define WBW_COMPARISON(T, sign, name) \
  WBW_NARROW bool operator sign(const T& a, const T& b) { return name(a, b); }
#define WBW_STEP(T, sign, change)                        \
  WBW_NARROW T& operator sign(T& a) { return a change; } \
  WBW_NARROW T operator sign(T& a, int) {                \
    const T old = a;                                     \
    a change;                                            \
    return old;                                          \
  }
#define WBW_OPERATORS(T, two, both, one)           \
  WBW_OPERATOR(T, +, __hadd##two)                  \
  WBW_OPERATOR(T, -, __hsub##two)                  \
  WBW_OPERATOR(T, *, __hmul##two)                  \
  WBW_OPERATOR(T, /, __h##two##div)                \
  WBW_COMPARISON(T, ==, __h##both##eq##two)        \
  WBW_COMPARISON(T, !=, __h##both##neu##two)       \
  WBW_COMPARISON(T, <, __h##both##lt##two)         \
  WBW_COMPARISON(T, <=, __h##both##le##two)        \
  WBW_COMPARISON(T, >, __h##both##gt##two)         \
  WBW_COMPARISON(T, >=, __h##both##ge##two)        \
  WBW_STEP(T, ++, += one)                          \
  WBW_STEP(T, --, -= one)                          \
  WBW_NARROW T operator+(const T& a) { return a; } \
  WBW_NARROW T operator-(const T& a) { return __hneg##two(a); }
WBW_OPERATORS(WBW_ONE, , , WBW_ONE(1))
WBW_OPERATORS(WBW_PAIR, 2, b, WBW_PAIR(1, 1))
#undef WBW_OPERATORS
#undef WBW_STEP
#undef WBW_COMPARISON
#undef WBW_OPERATOR

#if defined(__CUDA__)
#define WBW_FUSED(suffix, instruction)                                     \
  inline __device__ WBW_ONE __hfma##suffix(WBW_AB, const WBW_ONE& c) {     \
    WBW_ONE result;                                                        \
    asm(instruction WBW_TYPE " %0, %1, %2, %3;"                            \
        : "=h"(result.__x)                                                 \
        : "h"(a.__x), "h"(b.__x), "h"(c.__x));                             \
    return result;                                                         \
  }                                                                        \
  inline __device__ WBW_PAIR __hfma2##suffix(WBW_AB2, const WBW_PAIR& c) { \
    WBW_PAIR result;                                                       \
    asm(instruction WBW_TYPE "x2 %0, %1, %2, %3;"                          \
        : "=r"(result.__word())                                            \
        : "r"(a.__word()), "r"(b.__word()), "r"(c.__word()));              \
    return result;                                                         \
  }
WBW_FUSED(, "fma.rn.")
WBW_FUSED(_sat, "fma.rn.sat.")
WBW_FUSED(_relu, "fma.rn.relu.")
#undef WBW_FUSED
inline __device__ WBW_PAIR __hcmadd(WBW_AB2, const WBW_PAIR& c) {
  const WBW_PAIR p = a.__whole(), q = b.__whole(), r = c.__whole();
  return {__hfma(-p.y, q.y, __hfma(p.x, q.x, r.x)), __hfma(p.y, q.x, __hfma(p.x, q.y, r.y))};
}

// For a few arguments x, an H100's last bit is another. All 65,536 were compared.
#if defined(WBW_OTHER)
#define WBW_STEPS(of_half, of_bfloat16) (of_bfloat16)
#else
#define WBW_STEPS(of_half, of_bfloat16) (of_half)
#endif
#define WBW_MATH(name, function) WBW_MATH_BUT(name, function, 0, 0)
#define WBW_MATH_BUT(name, function, ...)                                                       \
  inline __device__ WBW_ONE h##name(WBW_A) {                                                    \
    const int x = a.__x;                                                                        \
    return WBW_RAW{(unsigned short)(WBW_ONE(function((float)a)).__x + WBW_STEPS(__VA_ARGS__))}; \
  }                                                                                             \
  inline __device__ WBW_PAIR h2##name(WBW_A2) {                                                 \
    const WBW_PAIR p = a.__whole();                                                             \
    return {h##name(p.x), h##name(p.y)};                                                        \
  }
WBW_MATH(ceil, ceilf)
WBW_MATH_BUT(cos, cosf, (x & 0x7fff) == 0x2b7c, 0)
WBW_MATH_BUT(exp, expf, -(x == 0x1f79) - (x == 0x25cf), 0)
WBW_MATH_BUT(exp10, exp10f, 0, -(x == 0xbc95))
WBW_MATH_BUT(exp2, exp2f, x == 0x11c5, 0)
WBW_MATH(floor, floorf)
WBW_MATH_BUT(log, logf, -(x == 0x1d78), 0)
WBW_MATH_BUT(log10, log10f,
             (x == 0x33f8) + (x == 0x69d0) - (x == 0x338f) - (x == 0x57e1) - (x == 0x719d), 0)
WBW_MATH(log2, log2f)
WBW_MATH(rcp, 1 /)
WBW_MATH(rint, rintf)
WBW_MATH(rsqrt, rsqrtf)
WBW_MATH_BUT(sin, sinf, ((x & 0x7fff) == 0x32b3) - ((x & 0x7fff) == 0x5cb0), 0)
WBW_MATH(sqrt, sqrtf)
WBW_MATH(tanh, tanhf)
WBW_MATH(tanh_approx, tanhf)
WBW_MATH(trunc, truncf)
#undef WBW_MATH
#undef WBW_MATH_BUT
#undef WBW_STEPS

#define WBW_SHUFFLE(name, Lane)                                                                    \
  WBW_SHUFFLING WBW_DEVICE WBW_PAIR name(unsigned mask, WBW_PAIR value, Lane lane,                 \
                                         int width = 32) {                                         \
    value.__word() = name(mask, value.__word(), lane, width);                                      \
    return value;                                                                                  \
  }                                                                                                \
  WBW_SHUFFLING WBW_DEVICE WBW_ONE name(unsigned mask, WBW_ONE value, Lane lane, int width = 32) { \
    return WBW_RAW{(unsigned short)name(mask, (unsigned)value.__x, lane, width)};                  \
  }
WBW_SHUFFLE(__shfl_sync, int)
WBW_SHUFFLE(__shfl_up_sync, unsigned)
WBW_SHUFFLE(__shfl_down_sync, unsigned)
WBW_SHUFFLE(__shfl_xor_sync, int)
#undef WBW_SHUFFLE

inline __device__ WBW_ONE atomicAdd(WBW_ONE* address, WBW_A) {
  WBW_ONE old;
  asm volatile("atom.add.noftz." WBW_TYPE " %0, [%1], %2;"
               : "=h"(old.__x)
               : "l"(address), "h"(a.__x)
               : "memory");
  return old;
}
inline __device__ WBW_PAIR atomicAdd(WBW_PAIR* address, WBW_A2) {
  WBW_PAIR old;
  asm volatile("atom.add.noftz." WBW_TYPE "x2 %0, [%1], %2;"
               : "=r"(old.__word())
               : "l"(address), "r"(a.__word())
               : "memory");
  return old;
}

template <>
inline constexpr bool __wbw::takes_hints<WBW_ONE> = true;
template <>
inline constexpr bool __wbw::takes_hints<WBW_PAIR> = true;
#endif

#undef WBW_A
#undef WBW_AB
#undef WBW_A2
#undef WBW_AB2
#undef WBW_COMPUTE
#undef WBW_VALUE_OF
#undef WBW_ONE
#undef WBW_PAIR
#undef WBW_NAMED
#undef WBW_RAW
#undef WBW_RAW_PAIR
#undef WBW_FORMAT
#undef WBW_TYPE
#undef WBW_OTHER
