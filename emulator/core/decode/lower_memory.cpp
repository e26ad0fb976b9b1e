// Instructions that reach memory. Every address is generic by the time it is used.
#include "core/addresses.hpp"
#include "core/decode/builder.hpp"

namespace wbw::core {
namespace {

Value add_to_address(Builder& out, Value address, std::uint64_t distance) {
  if (address.is_register() && !out.function().registers[address.index].is_wide) {
    address = out.adjust(conversion(kBits64, kBits32), {address});
  }
  return out.compute(operation_named("add", kBits64), {address, Value::constant(distance)});
}

std::string_view take_order(Modifiers& modifiers) {
  return modifiers.take_one_of({"release", "acq_rel", "acquire", "relaxed"});
}

/// A Fence's `detail`.
std::uint32_t take_scope(Modifiers& modifiers) {
  return modifiers.take_one_of({"cta", "cluster", "gpu", "sys"}) == "cta" ? 1 : 0;
}

Op start_access(Builder& out, Code code, const ptx::Operand& address, Modifiers& modifiers) {
  Op op = make_op(code, out.line());
  const std::string_view order = take_order(modifiers);
  const std::uint32_t scope = take_scope(modifiers);
  if (order == "release" || order == "acq_rel") out.emit(Code::Fence).detail = scope;
  op.is_relaxed = !order.empty();
  op.acquires_late = order == "relaxed" || order == "release";
  op.acquires_in_block = op.is_relaxed && !op.acquires_late && scope != 0;
  op.is_volatile = modifiers.take("volatile");
  op.is_non_coherent = modifiers.take_one_of({"weak", "nc"}) == "nc";
  modifiers.take_one_of({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  take_cache_hints(modifiers);
  op.count = modifiers.take("v2") ? 2 : modifiers.take("v4") ? 4 : 1;
  op.type = modifiers.take_type();
  const auto [base, offset] = out.address(address);
  op.operands = {take_shared(modifiers) ? add_to_address(out, base, addresses::kShared) : base};
  op.offset = offset;
  return op;
}

}  // namespace

bool take_shared(Modifiers& modifiers) {
  modifiers.take_one_of({"global", "local", "const", "param"});
  return !modifiers.take_one_of({"shared", "shared::cta", "shared::cluster"}).empty();
}

bool take_cache_hints(Modifiers& modifiers) {
  modifiers.take_one_of({"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first",
                         "L1::evict_last", "L1::no_allocate"});
  modifiers.take_one_of({"L2::64B", "L2::128B", "L2::256B"});
  return modifiers.take("L2::cache_hint");
}

Value generic_address(Builder& out, const ptx::Operand& address, bool is_shared) {
  const auto [base, offset] = out.address(address);
  const Value sum = add_to_address(out, base, offset + (is_shared ? addresses::kShared : 0));
  out.last_op().algebra = Algebra::Field;
  return sum;
}

// It changes only the speed of a GPU.
void lower_hint(Builder& /*out*/, const ptx::Instruction& /*in*/, Modifiers& modifiers) {
  modifiers.take_rest();
}

void lower_load(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  const bool is_parameter = modifiers.take("param");
  Op op = start_access(out, Code::Load, in.operands.at(1), modifiers);
  if (is_parameter) op.use = Use::Ignored;
  for (const ptx::Operand& to : elements(in.operands[0])) op.results.push_back(out.result(to));
  if (op.results.size() != op.count) throw NotImplemented{};
  out.emit(std::move(op));
}

void lower_store(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  Op op = start_access(out, Code::Store, in.operands.at(0), modifiers);
  const Value to = op.operands[0];
  if (to.is_object() && out.function().objects[to.index].is_aggregate) op.use = Use::Ignored;
  for (const ptx::Operand& from : elements(in.operands.at(1))) {
    op.operands.push_back(out.value(from, op.type));
  }
  if (op.operands.size() != op.count + 1) throw NotImplemented{};
  out.emit(std::move(op));
}

void lower_atomic(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  const std::size_t address = in.mnemonic == "atom" ? 1 : 0;
  Op op = start_access(out, Code::Atomic, in.operands.at(address), modifiers);
  op.operation = operation_named("atom" + modifiers.take_rest(), op.type);
  if (op.count != 1 || op.operation == nullptr) throw NotImplemented{};
  op.results = {address == 1 ? out.result(in.operands[0]) : out.function().add_register(true)};
  for (std::size_t i = 1; i < op.operation->operand_count; ++i) {
    op.operands.push_back(out.value(in.operands.at(address + i), op.type));
  }
  out.emit(std::move(op));
}

void lower_address_conversion(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  const std::uint64_t distance = modifiers.take("to") ? 0 - addresses::kShared : addresses::kShared;
  if (modifiers.take_type().bytes != 8) throw NotImplemented{};
  Value address = out.value(in.operands.at(1), kBits64);
  if (take_shared(modifiers)) address = add_to_address(out, address, distance);
  out.assign(out.result(in.operands[0]), address);
}

// Constant memory has no tag of its own, and passes for global memory.
void lower_space_test(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  using addresses::Tag;
  const std::string_view space = modifiers.take_one_of(
      {"global", "shared", "shared::cta", "shared::cluster", "local", "param"});
  if (space.empty()) throw NotImplemented{};
  const Tag tag = space == "global"  ? Tag::Global
                  : space[0] == 's'  ? Tag::Shared
                  : space == "local" ? Tag::Local
                                     : Tag::Arguments;
  if (tag == Tag::Shared && space != "shared::cluster") {
    const Value offset =
        add_to_address(out, out.value(in.operands.at(1), kBits64), 0 - addresses::kShared);
    const Value end = Value::constant(std::uint64_t{addresses::kMaxSharedVariables} << 20);
    return out.assign(
        out.result(in.operands[0]),
        out.compute(operation_named("setp.lt", *ptx::type_named("u64")), {offset, end}));
  }
  const Value top = out.compute(operation_named("shr", kBits64),
                                {out.value(in.operands.at(1), kBits64), Value::constant(56)});
  const Value wanted = Value::constant(static_cast<std::uint8_t>(tag));
  out.assign(out.result(in.operands[0]),
             out.compute(operation_named("setp.eq", kBits64), {top, wanted}));
}

void lower_texture(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  const std::string_view shape = modifiers.take_one_of({"1d", "2d", "3d", "a1d", "a2d"});
  const ptx::Type coordinate = modifiers.take_type();
  if (shape.empty() || !modifiers.take("v4") || modifiers.take_type().bytes != 4) {
    throw NotImplemented{};
  }
  const bool has_layer = shape[0] == 'a';
  const auto dimensions = static_cast<unsigned>(has_layer ? shape[1] - '0' + 1 : shape[0] - '0');
  const std::vector<ptx::Operand>& place = in.operands.at(1).items;
  Op op = make_op(Code::Texture, out.line(), {}, {out.value(place.at(0), kBits64)});
  op.detail = has_layer ? kLayerAndFloats : coordinate.is_float() ? kFloats : kIntegers;
  for (unsigned i = 0; i < dimensions; ++i) {
    op.operands.push_back(
        out.value(elements(place.at(1)).at(i), has_layer && i == 0 ? kBits32 : coordinate));
  }
  for (unsigned i = 0; i < 4; ++i) op.results.push_back(out.result(in.operands[0].items.at(i)));
  if (in.operands.size() != 2) throw NotImplemented{};
  out.emit(std::move(op));
}

// Our own; see surfaces.h.
void lower_surface(Builder& out, const ptx::Instruction& in, Modifiers& /*modifiers*/) {
  std::vector<Value> operands;
  for (std::size_t i = 1; i <= 6; ++i) operands.push_back(out.value(in.operands.at(i), kBits64));
  out.emit(Code::Surface, {out.result(in.operands[0])}, operands);
}

void lower_fence(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  // The copy engine sees the same memory as the threads do here.
  if (in.has("proxy") || in.has("mbarrier_init")) return lower_hint(out, in, modifiers);
  modifiers.take_one_of({"sc", "gl"});
  take_order(modifiers);
  out.emit(Code::Fence).detail = take_scope(modifiers);
}

void lower_mark(Builder& out, const ptx::Instruction& in, Modifiers& modifiers) {
  // It only names the variable, which has its value already.
  if (modifiers.take("parameter")) return;
  if (!modifiers.take("local")) throw NotImplemented{};
  out.emit(Code::Declare, {}, {out.value(in.operands.at(0), kBits64)});
}

}  // namespace wbw::core
