// Operations that compute one register from others, lane by lane. The files beside this one each
// hold a part of their table.
#pragma once

#include <string>

#include "core/lanes.hpp"

namespace wbw::core {

/// Register numbers: the result, up to four operands, and one that may be overwritten.
using Slots = std::array<std::uint32_t, 6>;
using Handler = void (*)(Register* registers, const Slots& slots, Mask active);

/// What the optimiser and the checks need to know about an operation.
enum class Algebra : std::uint8_t {
  Opaque,
  Move,
  Add,  ///< Of 64 bits.
  Or,   ///< Of 64 bits.
  And,
  Field,     ///< Packs, unpacks or adjusts a value, which takes no instruction on a GPU.
  Conveyor,  ///< Passes its operand on without drawing a conclusion from it.
  Guard,     ///< Only serves the check of an array index, and so is not counted.
  // Of atomics:
  Sum,       ///< The order of several makes no difference.
  Flag,      ///< If it changes nothing, its thread is probably waiting for another.
  Exchange,  ///< Like Flag, and what it overwrites need not have a value.
};

struct Operation {
  /// The opcodes that mean it, with spaces between them. They lack the last type, and .ftz, .sat
  /// and the rounding of floats, which the decoder deals with.
  std::string_view opcodes;
  Handler few_lanes = nullptr;   ///< Visits the active lanes one by one.
  Handler many_lanes = nullptr;  ///< Computes all 32 at once. It needs has_wide_instructions().
  unsigned operand_count = 0;
  unsigned lane_steps = 0;  ///< Its cost beyond one step, for each active lane.
  Algebra algebra = Algebra::Opaque;
  bool is_wide = false;  ///< Whether the result has 64 bits.
  bool gives_float = false;
  bool takes_all_nans_alike = false;
  /// A quicker many_lanes, for a result that is read only by operations that take all NaNs alike.
  Handler many_lanes_any_nan = nullptr;

  /// The result for one set of operands.
  [[gnu::always_inline]] std::uint64_t operator()(std::uint64_t a, std::uint64_t b,
                                                  std::uint64_t c = 0) const {
    static constexpr Slots kSlots{0, 0, 1, 2};
    std::array<Register, 3> scratch;
    scratch[0].set(0, a);
    scratch[1].set(0, b);
    scratch[2].set(0, c);
    few_lanes(scratch.data(), kSlots, 1);
    return scratch[0].get<std::uint64_t>(0);
  }
};

/// Such as ("mul.hi", s32), ("cvt.f32", u64) or ("call.sin", f32). Null if there is none.
const Operation* operation_named(std::string opcode, ptx::Type type);
const Operation* conversion(ptx::Type to, ptx::Type from);

extern const Operation kNarrowMove;
extern const Operation kWideMove;
/// (value, first bit): the value from that bit upwards.
extern const Operation kExtractField;
/// (value, field, first bit): the value below that bit, and the field from there upwards.
extern const Operation kAppendField;

/// Whether this processor can run Operation::many_lanes.
bool has_wide_instructions();

}  // namespace wbw::core
