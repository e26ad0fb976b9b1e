// Turns a function of scalars into an entry in the table of operations.
#pragma once

#include <cmath>
#include <utility>

#include "core/operations/operation.hpp"

#if defined(__x86_64__)
#define WBW_WIDE_TARGET [[gnu::target("avx2,fma")]]
#else
#define WBW_WIDE_TARGET
#endif

namespace wbw::core {

template <class T>
[[gnu::always_inline]] inline auto register_bits(T value) {
  if constexpr (std::is_same_v<T, float>) {
    // Whatever goes in, single-precision hardware gives this one NaN.
    return std::isnan(value) ? 0x7fffffffU : bit_cast<std::uint32_t>(value);
  } else if constexpr (std::is_same_v<T, Halves>) {
    return value;
  } else if constexpr (sizeof(T) == 8) {
    const auto bits = bit_cast<std::uint64_t>(value);
    return Halves{static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
  } else {
    return static_cast<std::uint32_t>(value);
  }
}

[[gnu::always_inline]] inline void put(Register& to, unsigned lane, std::uint32_t bits) {
  to.low[lane] = bits;
}
[[gnu::always_inline]] inline void put(Register& to, unsigned lane, Halves bits) {
  to.low[lane] = bits.low;
  to.high[lane] = bits.high;
}

/// A predicate. Not bool, whose single byte keeps compilers from vectorising.
using Truth = std::uint32_t;

// What integers and floats do alike.
// clang-format off
template <class T> T add(T a, T b) { return a + b; }
template <class T> T subtract(T a, T b) { return a - b; }
template <class T> T multiply(T a, T b) { return a * b; }
template <class T> Truth equal(T a, T b) { return a == b; }
template <class T> Truth less(T a, T b) { return a < b; }
template <class T> Truth less_or_equal(T a, T b) { return a <= b; }
template <class T> Truth greater(T a, T b) { return a > b; }
template <class T> Truth greater_or_equal(T a, T b) { return a >= b; }
template <class T> T select(T a, T b, Truth first) { return first != 0 ? a : b; }
// clang-format on

/// Has `handler` compute all lanes in the spare register, and copies the active ones to the result.
[[gnu::noinline]] WBW_WIDE_TARGET void compute_and_merge(Register* registers, const Slots& slots,
                                                         Mask active, Handler handler,
                                                         bool is_wide);

template <auto kFunction, class Signature = decltype(kFunction)>
struct Lanewise;

template <auto kFunction, class Result, class... Operands>
struct Lanewise<kFunction, Result (*)(Operands...)> {
  using Positions = std::index_sequence_for<Operands...>;
  static constexpr bool kTakesFloats = (std::is_same_v<Operands, float> && ...);
  static constexpr bool kGivesFloat = std::is_same_v<Result, float>;

  static constexpr Operation entry(std::string_view opcodes, Handler for_many, unsigned lane_steps,
                                   Algebra algebra) {
    return {opcodes,
            few_lanes,
            for_many,
            sizeof...(Operands),
            lane_steps,
            algebra,
            sizeof(Result) == 8,
            std::is_floating_point_v<Result>};
  }

  [[gnu::always_inline]] static Result apply(Operands... operands) {
    const Result result = kFunction(operands...);
#if defined(__aarch64__)
    // A NaN that is made from numbers is negative on a GPU and on x86-64, but not on ARM.
    if constexpr (std::is_same_v<Result, double>) {
      if (std::isnan(result) && !(std::isnan(operands) || ...)) return -std::abs(result);
    }
#endif
    return result;
  }

  template <std::size_t... kPosition>
  [[gnu::always_inline]] static auto evaluate(const Register* registers, const Slots& slots,
                                              unsigned lane, std::index_sequence<kPosition...>) {
    return apply(registers[slots[kPosition + 1]].template get<Operands>(lane)...);
  }

  static void few_lanes(Register* registers, const Slots& slots, Mask active) {
    Register& result = registers[slots[0]];
    for (const unsigned lane : EachLane(active)) {
      put(result, lane, register_bits(evaluate(registers, slots, lane, Positions())));
    }
  }

  template <bool kKeepsNan = false>
  WBW_WIDE_TARGET static void many_lanes(Register* registers, const Slots& slots, Mask active) {
    if (active != kAllLanes)
      return compute_and_merge(registers, slots, active, many_lanes<kKeepsNan>,
                               sizeof(Result) == 8);
    const Slots local_slots = slots;
    Register& result = registers[slots[0]];
    // A lane reads only its own column, so the result may be one of the operands.
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
      const Result value = evaluate(registers, local_slots, lane, Positions());
      if constexpr (kKeepsNan) {
        put(result, lane, bit_cast<std::uint32_t>(value));
      } else {
        put(result, lane, register_bits(value));
      }
    }
  }
};

/// For operations that are rare, or gain nothing from vector instructions. It compiles quicker.
template <auto kFunction, unsigned kLaneSteps = 1>
constexpr Operation scalar(std::string_view opcodes, Algebra algebra = Algebra::Opaque) {
  return Lanewise<kFunction>::entry(opcodes, Lanewise<kFunction>::few_lanes, kLaneSteps, algebra);
}

/// For common operations. The function must be harmless on the garbage in inactive lanes.
template <auto kFunction>
constexpr Operation vectorised(std::string_view opcodes, Algebra algebra = Algebra::Opaque) {
  using Lanes = Lanewise<kFunction>;
  Operation operation = Lanes::entry(opcodes, Lanes::template many_lanes<>, 0, algebra);
  operation.takes_all_nans_alike = Lanes::kTakesFloats && !operation.is_wide;
  if constexpr (Lanes::kTakesFloats && Lanes::kGivesFloat)
    operation.many_lanes_any_nan = Lanes::template many_lanes<true>;
  return operation;
}

struct OperationTable;

/// Enters operations under the PTX type called `type`. An entry with no opcode is left out.
void enter(OperationTable& table, std::string_view type, const Operation* first, std::size_t count);
template <std::size_t kCount>
void enter(OperationTable& table, std::string_view type, const Operation (&entries)[kCount]) {
  enter(table, type, entries, kCount);
}

void enter_integer_operations(OperationTable& table);
void enter_float_operations(OperationTable& table);
void enter_narrow_operations(OperationTable& table);
void enter_xorwow(OperationTable& table);
void enter_conversions(OperationTable& table);
void enter_library_functions(OperationTable& table);

}  // namespace wbw::core
