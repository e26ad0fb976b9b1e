#include "estimate/prices.hpp"

#include "cost/kernel_cost.hpp"

namespace wbw::estimate {
namespace {

using core::Code;
using core::Op;
using ptx::is_one_of;

// nvcc unrolls a simple loop of unknown length so often. Clang leaves it alone.
constexpr double kUnrolling = 4;

Price price_of_arithmetic(const Speeds& s, const core::Routine& routine, const Op& op) {
  const std::string_view opcode = op.opcode();
  const bool is_call = opcode.substr(0, 5) == "call.";
  const std::string_view name = is_call ? opcode.substr(5) : opcode.substr(0, opcode.find('.'));
  const auto has = [&](const char* word) { return op.source != nullptr && op.source->has(word); };
  const bool is_double = has("f64") || (is_call && op.operation->is_wide);
  const bool is_float = is_double || is_call || has("f32") || op.operation->gives_float;
  // About half of a routine's instructions depend on the one before.
  const auto several = [&](double cycles) {
    return Price{cycles / s.instruction,
                 kIssue,
                 0,
                 cycles / s.instruction * s.instruction_latency / 2,
                 is_float ? 1.0 : 0,
                 is_float && name.substr(0, 3) != "exp" && name.substr(0, 3) != "log"};
  };
  const Price special{1, kSpecial, s.special, s.special_latency};

  if (has("approx") || has("full")) return special;
  const std::uint64_t divisor =  // 0 unless it is a constant.
      is_one_of(name, {"div", "rem"}) ? constant_of(routine, op.operands[1]).value_or(0) : 0;
  if (is_one_of(name, {"div", "rem"}) && !is_float) {
    if (divisor != 0) return several(s.instruction * ((divisor & (divisor - 1)) == 0 ? 2 : 4));
    // About half of the work is on the divisor alone, and is done once for a kernel's argument.
    const bool is_argument = op.operands[1].index < routine.constants.size();
    return several(s.integer_division * (op.type.bytes == 8 ? 2 : 1) / (is_argument ? 2 : 1));
  }
  // A float with no bits in its fraction is a power of two, which needs only a multiplication.
  const bool only_scales = divisor != 0 && divisor << (is_double ? 12 : 41) == 0;
  if (is_one_of(name, {"div", "rcp"}) && !only_scales)
    return several(is_double ? s.double_division : s.division);
  if (name == "sqrt") return several(is_double ? s.double_division : s.square_root);
  if (is_one_of(name, {"popc", "clz", "brev", "bfind", "rsqrt"})) return special;
  if (is_call && !is_one_of(name, {"fabs", "copysign"})) {
    if (is_double) return several(s.double_function);
    if (name == "pow") return several(s.power);
    return several(name.substr(0, 3) == "exp" ? s.exponential : s.function);
  }
  if (name == "cvt" && (is_double || op.type.name == "f32")) return special;
  // Signs and widths are mostly changed by the instruction that uses the value.
  if (is_float ? is_one_of(name, {"neg", "abs", "fabs"}) : name == "cvt") return {};
  const double operations = !op.is_float_arithmetic                  ? 0
                            : name == "fma"                          ? 2
                            : is_one_of(name, {"add", "sub", "mul"}) ? 1
                                                                     : 0;
  if (is_double) return {1, kDouble, s.double_precision, s.double_latency, operations};
  if (is_one_of(name, {"add", "sub", "mul", "mad", "fma", "div"}))
    return {1, kIssue, 0, s.instruction_latency, operations};
  // An integer of 64 bits takes two. A shift to the left is mostly part of an address.
  const double halves = op.type.bytes == 8 && name != "shl" ? 2 : 1;
  return {halves, kLogic, halves * s.logic, s.instruction_latency};
}

Price price_of_product(const Speeds& s, const Op& op) {
  const double products = 1.0 * op.matrix.d.rows * op.matrix.d.columns * op.matrix.a.columns;
  const double of_halves = op.code == Code::Product ? s.products : s.warpgroup_products;
  const double rate = op.matrix.a.bits() == 64 ? 2 * core::kWarpSize / s.double_precision
                                               : of_halves * 16 / op.matrix.a.bits();
  const double latency = op.code == Code::Product ? s.special_latency : 0;
  return {1, kTensor, products / rate, latency, 2 * products / core::kWarpSize};
}

Price price_of(const Speeds& s, const core::Routine& routine, const Op& op) {
  switch (op.code) {
    case Code::Compute: return price_of_arithmetic(s, routine, op);
    case Code::Product:
    case Code::WarpgroupProduct: return price_of_product(s, op);
    // Only the access shows whether it goes to memory at all.
    case Code::Load:
    case Code::Store:
    case Code::Copy:
    case Code::Atomic: return {};
    case Code::WarpOperation:
      if (op.source == nullptr || op.source->mnemonic != "shfl") break;
      return {1, kShared, s.shuffle, s.shared_latency};
    case Code::Barrier:
    case Code::PartBarrier: return {1, kShared, s.barrier};
    case Code::Texture: return {1, kL1, core::kWarpSize / 4.0, s.l2_latency};
    default: break;
  }
  return {1, kIssue, 0, s.instruction_latency};
}

/// nvcc unrolls a loop only if it can work out the rounds beforehand. It cannot if the step is
/// unsigned and not a constant, as in `i += blockDim.x * gridDim.x`.
bool has_unsigned_step(const core::Routine& routine, std::size_t first, std::size_t last) {
  const Op* step = &routine.ops[last - 1];
  while (step > &routine.ops[first] && !step->is_work()) --step;
  if (step->opcode() != "add" || constant_of(routine, step->operands[1])) return false;
  if (step->type.bytes == 8) return true;
  for (const Op* op = step; op-- != routine.ops.data();) {
    if (op->results.empty() || op->results[0] != step->operands[1].index) continue;
    return op->code == Code::Index || op >= &routine.ops[first];
  }
  return false;
}

/// Marks the tests of the loop that ends at `last`. Unrolling leaves a part of a simple loop's
/// test.
void unroll(const core::Routine& routine, std::size_t last, std::vector<double>& shares,
            std::vector<Price>& prices) {
  const std::size_t first = routine.ops[last].targets[0];
  for (std::size_t at = first; at <= last; ++at) {
    const Op& op = routine.ops[at];
    const auto leaves = [&](std::size_t to) { return to <= first || to > last; };
    if (op.code == Code::Branch)
      prices[at].tests_loop |= leaves(op.targets[0]) || leaves(op.targets[1]);
  }
  std::size_t test = first;
  while (routine.instructions[test].block_length == 0) ++test;
  if (routine.ops[test].code != Code::Branch) return;
  for (std::size_t at = test + 1; at < last; ++at) {
    const Op& op = routine.ops[at];
    if (op.is_work() && (op.code == Code::Branch ? shares[at] != 0 : !op.has(core::kPackable)))
      return;
  }
  if (shares[test] != 1 || has_unsigned_step(routine, first, last)) return;
  for (std::size_t at = first; at <= test; ++at) shares[at] /= kUnrolling;
}

}  // namespace

std::optional<std::uint64_t> constant_of(const core::Routine& routine, const core::Value& operand) {
  if (operand.index >= routine.constants.size() || !routine.constants[operand.index].is_constant())
    return std::nullopt;
  return routine.constants[operand.index].bits;
}

const std::vector<Price>& Prices::of(const core::Routine& routine) {
  std::vector<Price>& prices = known_[&routine];
  if (!prices.empty()) return prices;
  for (const Op& op : routine.ops)
    prices.push_back(op.is_work() ? price_of(speeds_, routine, op) : Price{});
  std::vector<double> shares = cost_.shares(routine);
  for (std::size_t at = 0; at < prices.size(); ++at) {
    const Op& op = routine.ops[at];
    if (op.code == Code::Jump && op.targets[0] <= at) unroll(routine, at, shares, prices);
    if (op.code == Code::Branch && std::min(op.targets[0], op.targets[1]) <= at)
      prices[at].tests_loop = true;
    prices[at].may_fold =
        op.code == Code::Index || op.code == Code::Branch ||
        (op.code == Code::Compute && !op.is_float_arithmetic && !op.operation->gives_float);
  }
  for (std::size_t at = 0; at < prices.size(); ++at) {
    Price& price = prices[at];
    for (double* part : {&price.instructions, &price.cycles, &price.latency, &price.operations})
      *part *= shares[at];
    price.passes_stores =
        routine.ops[at].is_non_coherent || cost_.reads_unchanging_data(routine.ops[at]);
  }
  return prices;
}

}  // namespace wbw::estimate
