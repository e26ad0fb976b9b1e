// The 32 lanes of a warp, and the registers that hold one value for each.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

#include "ptx/types.hpp"

namespace wbw::core {

using ptx::bit_cast;

constexpr unsigned kWarpSize = 32;

/// One bit a lane.
using Mask = std::uint32_t;
constexpr Mask kAllLanes = ~Mask{0};

constexpr Mask lane_bit(unsigned lane) { return Mask{1} << lane; }
inline unsigned first_lane(Mask mask) { return __builtin_ctz(mask); }
constexpr unsigned count_lanes(Mask mask) {
  // Spelled out, because the builtin is a library call on the processors that we must allow.
  mask -= (mask >> 1) & 0x55555555;
  mask = (mask & 0x33333333) + ((mask >> 2) & 0x33333333);
  return (((mask + (mask >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24;
}

/// For `for (unsigned lane : EachLane(mask))`.
class EachLane {
 public:
  explicit EachLane(Mask mask) : mask_(mask) {}
  EachLane begin() const { return *this; }
  static EachLane end() { return EachLane(0); }
  unsigned operator*() const { return first_lane(mask_); }
  void operator++() { mask_ &= mask_ - 1; }
  bool operator!=(const EachLane& other) const { return mask_ != other.mask_; }

 private:
  Mask mask_;
};

template <class T>
using PerLane = std::array<T, kWarpSize>;

/// 64 bits as a register holds them. Vector code that takes them so need not shuffle lanes.
struct Halves {
  std::uint32_t low;
  std::uint32_t high;
};

/// The halves are kept apart so that 32-bit work, the most common, fills whole vector registers.
/// Narrower values leave `high` undefined.
struct alignas(64) Register {
  PerLane<std::uint32_t> low;
  PerLane<std::uint32_t> high;

  template <class T>
  [[gnu::always_inline]] T get(unsigned lane) const {
    if constexpr (std::is_same_v<T, Halves>) {
      return {low[lane], high[lane]};
    } else if constexpr (sizeof(T) == 8) {
      return bit_cast<T>(std::uint64_t{high[lane]} << 32 | low[lane]);
    } else if constexpr (std::is_same_v<T, float>) {
      return bit_cast<float>(low[lane]);
    } else {
      return static_cast<T>(low[lane]);
    }
  }
  void set(unsigned lane, std::uint64_t bits) {
    low[lane] = static_cast<std::uint32_t>(bits);
    high[lane] = static_cast<std::uint32_t>(bits >> 32);
  }
  void fill(std::uint64_t bits) {
    low.fill(static_cast<std::uint32_t>(bits));
    high.fill(static_cast<std::uint32_t>(bits >> 32));
  }
};

inline constexpr PerLane<Mask> kLaneBits = [] {
  PerLane<Mask> bits{};
  for (unsigned lane = 0; lane < kWarpSize; ++lane) bits[lane] = lane_bit(lane);
  return bits;
}();

/// The lanes whose word is not 0.
inline Mask true_lanes(const PerLane<std::uint32_t>& words) {
  Mask mask = 0;
#if defined(__x86_64__)
  // Packing saturates, so only 0 becomes 0. No compiler finds this by itself.
  // NOLINTBEGIN(portability-simd-intrinsics)
  for (unsigned first = 0; first < kWarpSize; first += 16) {
    const auto four = [&](unsigned i) {
      return _mm_loadu_si128(reinterpret_cast<const __m128i*>(&words[first + i]));
    };
    const __m128i bytes =
        _mm_packs_epi16(_mm_packs_epi32(four(0), four(4)), _mm_packs_epi32(four(8), four(12)));
    mask |= static_cast<Mask>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())))
            << first;
  }
  // NOLINTEND(portability-simd-intrinsics)
#else
  for (unsigned lane = 0; lane < kWarpSize; ++lane)
    mask |= kLaneBits[lane] & (words[lane] == 0 ? kAllLanes : 0);
#endif
  return ~mask;
}
inline Mask true_lanes(const Register& predicate) { return true_lanes(predicate.low); }

}  // namespace wbw::core
