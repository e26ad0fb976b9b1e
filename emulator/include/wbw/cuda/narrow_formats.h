// Floating-point formats narrower than float. The host's conversions and the emulated instructions
// both use these.
#pragma once

#if defined(__CUDA__)
#define WBW_NARROW __attribute__((host, device)) inline
#else
#define WBW_NARROW inline
#endif

namespace __wbw {

enum class Rounding { rn, rz, rd, ru, rna };

template <int kExponentBits, int kFractionBits, bool kHasInfinity = true>
struct NarrowFormat {
  using Wide = unsigned long long;
  static constexpr int kBias = (1 << (kExponentBits - 1)) - 1;
  static constexpr unsigned kSign = 1U << (kExponentBits + kFractionBits);
  static constexpr unsigned kNan = kSign - 1;
  static constexpr unsigned kLargest = (kHasInfinity ? kSign - (1U << kFractionBits) : kNan) - 1;

  WBW_NARROW static double widen(unsigned bits) {
    const Wide size = bits & kNan;
    const Wide sign = (bits & kSign) != 0 ? 1ULL << 63 : 0;
    if (size > kLargest) {
      const bool is_infinite = kHasInfinity && size == kLargest + 1;
      return __builtin_bit_cast(double, is_infinite ? sign | 0x7ffULL << 52 : ~0ULL >> 1);
    }
    if (size >> kFractionBits == 0)
      return (double)size *
             __builtin_bit_cast(double, sign | (Wide)(1024 - kBias - kFractionBits) << 52);
    return __builtin_bit_cast(
        double, sign | ((size << (52 - kFractionBits)) + ((Wide)(1023 - kBias) << 52)));
  }

  /// From a double, unlike a float, a NaN keeps its sign and the top of its payload.
  WBW_NARROW static unsigned narrow_nan(double value) {
    const Wide bits = __builtin_bit_cast(Wide, value) | 1ULL << 51;
    return (bits >> 63 != 0 ? kSign : 0) | (kLargest + 1) |
           (bits & ~0ULL >> 12) >> (52 - kFractionBits);
  }

  WBW_NARROW static unsigned narrow(double value, Rounding rounding = Rounding::rn,
                                    bool saturates = false) {
    if (value != value) return kNan;
    const Wide bits = __builtin_bit_cast(Wide, value);
    const unsigned sign = bits >> 63 != 0 ? kSign : 0;
    const int exponent = (int)(bits >> 52 & 0x7ff) - 1023;
    if (exponent == 1024) return sign | (kLargest + (saturates ? 0 : 1));
    const Wide digits = (bits & ~0ULL >> 12) | (exponent != -1023 ? 1ULL << 52 : 0);
    const int kept_exponent = exponent > 1 - kBias ? exponent : 1 - kBias;
    const int dropped = 52 - kFractionBits + kept_exponent - exponent;
    const Wide unit = 1ULL << (dropped < 62 ? dropped : 62);
    const Wide rest = digits & (unit - 1);
    const bool is_nearest = rounding == Rounding::rn || rounding == Rounding::rna;
    const bool is_outwards = rounding == (sign != 0 ? Rounding::rd : Rounding::ru);
    const bool breaks_tie_up = rounding == Rounding::rna || (digits & unit) != 0;
    const bool goes_up = is_nearest ? 2 * rest + breaks_tie_up > unit : is_outwards && rest != 0;
    const Wide size = ((Wide)(kept_exponent + kBias - 1) << kFractionBits) +
                      (dropped < 62 ? digits >> dropped : 0) + goes_up;
    if (size <= kLargest) return sign | (unsigned)size;
    return sign | (kLargest + (!saturates && (is_nearest || is_outwards) ? 1 : 0));
  }
};

using HalfFormat = NarrowFormat<5, 10>;
using BfloatFormat = NarrowFormat<8, 7>;
using Tf32Format = NarrowFormat<8, 10>;
using E4m3Format = NarrowFormat<4, 3, false>;
using E5m2Format = NarrowFormat<5, 2>;

/// A rounded value, moved to the odd one of the exact value's neighbours. Rounding that once more
/// gives what one rounding would. `error` is the exact value less `rounded`.
WBW_NARROW double made_odd(double rounded, double error) {
  const unsigned long long bits = __builtin_bit_cast(unsigned long long, rounded);
  if (!(error < 0 || error > 0) || (bits & 1) != 0) return rounded;
  return __builtin_bit_cast(double, (error < 0) == (rounded < 0) ? bits + 1 : bits - 1);
}

WBW_NARROW double odd_sum(double a, double b) {
  const double sum = a + b;
  const double part = sum - a;
  return made_odd(sum, (a - (sum - part)) + (b - part));
}

template <class Integer>
WBW_NARROW double odd_double(Integer value) {
  const Integer low = value & 0xffff;
  return odd_sum((double)(value - low), (double)low);
}

/// Truncates as the hardware does, which also gives NaN a value.
template <class Integer>
WBW_NARROW Integer saturated(float value) {
  constexpr bool kIsSigned = (Integer)-1 < 0;
  constexpr Integer kMost = (Integer)(~0ULL >> (64 - 8 * sizeof(Integer) + kIsSigned));
  constexpr Integer kLeast = (Integer)~kMost;
#if defined(__CUDA_ARCH__)
  // A cast saturates there by itself, but only to 32 bits and more.
  if (sizeof(Integer) >= 4) return (Integer)value;
  return (Integer)(__builtin_fminf(__builtin_fmaxf((float)(int)value, kLeast), kMost));
#else
  if (value != value) return sizeof(Integer) == 8 ? (Integer)(1ULL << 63) : 0;
  return value >= (float)kMost ? kMost : value <= (float)kLeast ? kLeast : (Integer)value;
#endif
}

}  // namespace __wbw
