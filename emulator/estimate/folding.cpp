#include "estimate/folding.hpp"

namespace wbw::estimate {
namespace {

Folding::Name mixed(std::uint64_t name, std::uint64_t part) {
  return ((name * 0x9e3779b97f4a7c15) ^ part) * 0x9e3779b97f4a7c15 >> 32 | 1;
}

}  // namespace

void Folding::start_round() {
  ++round_;
  if (!computed_.empty()) computed_ = {};
}

Folding::Value& Folding::value_in(const core::Moment& moment, core::RegisterId id) {
  std::vector<Value>& values = frames_[moment.frame];
  values.resize(moment.routine.register_count);
  return values[id];
}

Folding::Name Folding::name_of(const core::Moment& moment, std::size_t operand) {
  const core::RegisterId id = moment.op.operands[operand].index;
  const auto& constants = moment.routine.constants;
  if (id < constants.size() && constants[id].kind != core::Value::Kind::Argument) return 0;
  Value& value = value_in(moment, id);
  if (value.round != round_) value = {mixed(++names_, 0), round_};
  return value.name;
}

Folding::Name Folding::name_of_result(const core::Moment& moment) {
  const core::Op& op = moment.op;
  std::array<Name, 3> names{}, bits{};
  Name whole = mixed(reinterpret_cast<std::uintptr_t>(op.operation),
                     reinterpret_cast<std::uintptr_t>(op.special));
  for (std::size_t i = 0; i < std::min(op.operands.size(), names.size()); ++i) {
    names[i] = name_of(moment, i);
    bits[i] = moment.registers[op.operands[i].index].low[core::first_lane(moment.lanes)];
    whole = mixed(mixed(whole, names[i]), bits[i]);
  }
  if (op.code == core::Code::Index) return whole;
  if (names == std::array<Name, 3>{}) return 0;
  const std::string_view opcode = op.opcode();
  if (op.algebra == core::Algebra::Move || opcode.substr(0, 3) == "cvt") return names[0];
  if (opcode == "add") return names[0] + names[1];
  if (opcode == "sub") return names[0] - names[1];
  if (opcode == "shl" && names[1] == 0 && bits[1] < 32) return names[0] << bits[1];
  if (!ptx::is_one_of(opcode, {"mul.lo", "mul.wide", "mad.lo", "mad.wide"})) return whole;
  if (names[0] != 0 && names[1] != 0) return whole;
  return names[0] * bits[1] + names[1] * bits[0] + names[2];
}

bool Folding::is_left(const core::Moment& moment, const Price& price) {
  const core::Op& op = moment.op;
  if (!price.may_fold) {
    for (const core::RegisterId result : op.results) value_in(moment, result) = {};
    return true;
  }
  if (price.tests_loop && price.instructions != 0) return true;
  const Name name = name_of_result(moment);
  if (op.results.empty()) return name != 0;
  value_in(moment, op.results[0]) = {name, round_};
  return name != 0 && (price.instructions == 0 || computed_.insert(name).second);
}

}  // namespace wbw::estimate
