#include "estimate/folding.hpp"

namespace wbw::estimate {
namespace {

std::uint64_t mixed(std::uint64_t name, std::uint64_t part) {
  name = (name ^ part) * 0x9e3779b97f4a7c15;
  return name ^ name >> 29;
}

}  // namespace

bool Folding::is_left(const core::Moment& moment, const Price& price) {
  const core::Op& op = moment.op;
  // Nothing is known from one round to the next of a loop that stays a loop.
  if (price.tests_loop && price.instructions != 0) {
    ++round_;
    if (!computed_.empty()) computed_ = {};
    return true;
  }
  std::vector<Value>& values = frames_[moment.frame];
  values.resize(moment.routine.register_count);
  if (!price.may_fold) {
    for (const core::RegisterId result : op.results) values[result] = {};
    return true;
  }
  std::uint64_t name = mixed(reinterpret_cast<std::uintptr_t>(op.operation),
                             reinterpret_cast<std::uintptr_t>(op.special));
  bool is_constant = op.code != core::Code::Index;
  for (const core::Value& operand : op.operands) {
    Value& value = values[operand.index];
    if (value.round != round_) {
      const auto& constants = moment.routine.constants;
      const bool is_known = operand.index < constants.size() &&
                            constants[operand.index].kind != core::Value::Kind::Argument;
      value = {mixed(++names_, 0), round_, is_known};
    }
    is_constant = is_constant && value.is_constant;
    name = mixed(name, value.is_constant
                           ? moment.registers[operand.index].low[core::first_lane(moment.lanes)]
                           : value.name);
  }
  if (op.results.empty()) return !is_constant;
  if (op.code == core::Code::Compute && op.algebra == core::Algebra::Move)
    name = values[op.operands[0].index].name;
  values[op.results[0]] = {name, round_, is_constant};
  return !is_constant && (price.instructions == 0 || computed_.insert(name).second);
}

}  // namespace wbw::estimate
