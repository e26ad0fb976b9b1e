// Device code after decoding: what the optimising passes rewrite and the interpreter runs.
#pragma once

#include <cfenv>
#include <string>
#include <vector>

#include "core/instructions.hpp"
#include "core/matrix_form.hpp"
#include "core/operations/operation.hpp"
#include "ptx/syntax.hpp"

namespace wbw::core {

/// An index into Program's table of source lines.
using LineId = std::uint32_t;
/// Code from a library header, which is blamed on the line that called it.
constexpr LineId kCallersLine = 0;

using RegisterId = std::uint32_t;

struct Value {
  enum class Kind : std::uint8_t { Register, Constant, Object, Argument };
  Kind kind = Kind::Constant;
  /// Which register, or which of the function's local objects, or the argument's size in bytes.
  /// For the address of an extern __shared__ array: which of its names was used, counted from 1.
  std::uint32_t index = 0;
  /// The constant, or an offset from the object's address or into the kernel's arguments.
  std::uint64_t bits = 0;

  static Value of_register(RegisterId id) { return {Kind::Register, id, 0}; }
  static Value constant(std::uint64_t bits) { return {Kind::Constant, 0, bits}; }
  static Value address_of(std::uint32_t object, std::uint64_t offset = 0) {
    return {Kind::Object, object, offset};
  }
  bool is_register() const { return kind == Kind::Register; }
  bool is_constant() const { return kind == Kind::Constant; }
  bool is_object() const { return kind == Kind::Object; }
};

/// A "shadow" says which bytes of a value were ever given one: those that are 0xff in it.
constexpr std::uint64_t kDefined = ~std::uint64_t{0};

/// Whether a load is a mistake when its bytes hold no value.
enum class Use : std::uint8_t {
  Value,    ///< It is.
  Copy,     ///< No: the shadow travels with the bytes. Padding is copied like this.
  Ignored,  ///< No, and the result counts as defined.
};

/// What a Note op tells a debugger, and its operands if it has any.
enum class NoteKind : std::uint8_t {
  Line,
  Barrier,  ///< This and the next two come just before an op of that name.
  Return,
  Exit,
  Declaration,  ///< variable
  Value,        ///< variable, value, shadow. `type` and `offset` say which part of the variable.
};

struct Op {
  Code code = Code::Compute;
  LineId line = kCallersLine;
  const ptx::Instruction* source = nullptr;  ///< Null if a pass made the op.
  std::vector<RegisterId> results;
  std::vector<Value> operands;
  std::uint32_t detail = 0;
  std::string text;

  const Operation* operation = nullptr;  ///< Also of an atomic, or of a reduction across a warp.
  const Special* special = nullptr;
  const Collective* collective = nullptr;
  Algebra algebra = Algebra::Opaque;  ///< Of a Compute; at first that of its operation.
  int rounding = FE_TONEAREST;
  bool is_float_arithmetic = false;
  bool is_in_cccl = false;
  bool is_users_asm = false;  ///< `source` is from an `asm` statement outside the libraries.

  /// Of a float addition whose result replaces one of its operands: which one.
  std::optional<std::uint8_t> running_sum;

  ptx::Type type;            ///< Of each element that is moved, or of a Compute's operands.
  std::uint32_t count = 1;   ///< Elements in one access.
  std::uint64_t offset = 0;  ///< Added to the address.
  Use use = Use::Value;
  std::uint32_t whole_copy_bytes = 0;  ///< On the first load of a copy: the size of all of it.
  bool is_volatile = false;
  bool is_relaxed = false;           ///< An atomic load or store.
  bool acquires_late = false;        ///< Its order leaves the acquiring to a later fence.
  bool acquires_in_block = false;    ///< Its scope takes in no other block.
  bool is_non_coherent = false;      ///< A load through the cache that stores do not update.
  bool result_is_relied_on = false;  ///< Of an atomic.
  bool is_barrier_word = false;      ///< It stands for an instruction on an mbarrier.
  MatrixForm matrix;

  std::array<std::uint32_t, 2> targets{};

  unsigned target_count() const { return code == Code::Branch ? 2 : code == Code::Jump ? 1 : 0; }
  LineId line_when_called_from(LineId caller) const { return line != kCallersLine ? line : caller; }
  /// A volatile or atomic access is how threads wait for each other, so it is never solitary.
  bool has(Trait trait) const {
    const unsigned lost = is_volatile || is_relaxed ? unsigned{kSolitary} : 0;
    return (kTraits[static_cast<unsigned>(code)] & ~lost & trait) != 0;
  }
  /// The first of a Compute's opcodes, such as "mul.lo". Empty for other ops.
  std::string_view opcode() const {
    if (code != Code::Compute) return {};
    return operation->opcodes.substr(0, operation->opcodes.find(' '));
  }
  bool is_access() const {
    return code == Code::Load || code == Code::Store || code == Code::Atomic;
  }
  /// Moves, jumps and the emulator's own checks are not work that the source asks for.
  bool is_work() const {
    return !has(kUncounted) && algebra != Algebra::Move && algebra != Algebra::Field &&
           algebra != Algebra::Guard;
  }
};

struct BasicBlock {
  std::vector<Op> ops;
};

/// A local variable, temporary or parameter, while it lives in memory.
struct LocalObject {
  std::string name;
  std::uint64_t bytes = 0;
  bool is_aggregate = false;   ///< A struct that is passed or returned.
  std::uint64_t offset = 0;    ///< Within its frame, once assembled.
  std::uint64_t variable = 0;  ///< Its id in the debug information, if it is the user's.
};

struct RegisterInfo {
  bool is_wide = false;
  bool is_shadow = false;
};

/// Blocks are in source order, which the scheduler relies on to bring lanes together again.
struct Function {
  std::vector<BasicBlock> blocks;
  std::vector<RegisterInfo> registers;
  std::vector<LocalObject> objects;
  /// The objects through which a caller passes arguments, then those that hold results.
  std::vector<std::uint32_t> interface;
  bool wants_notes = false;
  /// An index comes from arithmetic that can wrap round although every array is small.
  bool has_fragile_index = false;

  RegisterId add_register(bool is_wide, bool is_shadow = false) {
    registers.push_back({is_wide, is_shadow});
    return static_cast<RegisterId>(registers.size() - 1);
  }
  std::uint32_t add_object(LocalObject object) {
    objects.push_back(std::move(object));
    return static_cast<std::uint32_t>(objects.size() - 1);
  }
  std::uint32_t add_block() {
    blocks.emplace_back();
    return static_cast<std::uint32_t>(blocks.size() - 1);
  }
};

inline Op make_op(Code code, LineId line, std::vector<RegisterId> results = {},
                  std::vector<Value> operands = {}) {
  Op op;
  op.code = code;
  op.line = line;
  op.results = std::move(results);
  op.operands = std::move(operands);
  return op;
}

inline Op make_jump(LineId line, std::uint32_t target) {
  Op op = make_op(Code::Jump, line);
  op.targets[0] = target;
  return op;
}

inline Op make_compute(LineId line, const Operation& operation, RegisterId result,
                       std::vector<Value> operands) {
  Op op = make_op(Code::Compute, line, {result}, std::move(operands));
  op.operation = &operation;
  op.algebra = operation.algebra;
  return op;
}

inline Op make_move(const Function& function, LineId line, RegisterId to, Value from) {
  return make_compute(line, function.registers[to].is_wide ? kWideMove : kNarrowMove, to, {from});
}

}  // namespace wbw::core
