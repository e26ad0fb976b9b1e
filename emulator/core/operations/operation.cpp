#include "core/operations/operation.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/mbarrier.hpp"
#include "core/operations/lanewise.hpp"

namespace wbw::core {
namespace {

template <class T>
T identity(T value) {
  return value;
}
std::uint64_t from_bit(std::uint64_t value, std::uint32_t bit) { return value >> (bit & 63); }
std::uint64_t join_at(std::uint64_t low, std::uint64_t high, std::uint32_t bit) {
  return (low & ~(~std::uint64_t{0} << (bit & 63))) | high << (bit & 63);
}

[[gnu::always_inline]] inline void merge(PerLane<std::uint32_t>& __restrict into,
                                         const PerLane<std::uint32_t>& from, Mask lanes) {
  for (unsigned lane = 0; lane < kWarpSize; ++lane) {
    const std::uint32_t keep = (lanes & kLaneBits[lane]) == 0 ? ~0U : 0U;
    into[lane] = (into[lane] & keep) | (from[lane] & ~keep);
  }
}

constexpr Operation kOnMbarriers[] = {scalar<Mbarrier::fresh>("mbarrier.init"),
                                      scalar<Mbarrier::after>("atom.mbarrier", Algebra::Sum)};

}  // namespace

bool has_wide_instructions() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
  return true;
#endif
}

WBW_WIDE_TARGET void compute_and_merge(Register* registers, const Slots& slots, Mask active,
                                       Handler handler, bool is_wide) {
  Slots aside = slots;
  aside.front() = slots.back();
  handler(registers, aside, kAllLanes);
  merge(registers[slots.front()].low, registers[slots.back()].low, active);
  if (is_wide) merge(registers[slots.front()].high, registers[slots.back()].high, active);
}

constexpr Operation kNarrowMove = vectorised<identity<std::uint32_t>>("", Algebra::Move);
constexpr Operation kWideMove = vectorised<identity<std::uint64_t>>("", Algebra::Move);
constexpr Operation kExtractField = vectorised<from_bit>("", Algebra::Field);
constexpr Operation kAppendField = vectorised<join_at>("", Algebra::Field);

struct OperationTable : std::unordered_map<std::string, const Operation*> {};

void enter(OperationTable& table, std::string_view type, const Operation* first,
           std::size_t count) {
  for (const Operation* entry = first; entry != first + count; ++entry) {
    for (std::string_view rest = entry->opcodes; !rest.empty();) {
      const std::string_view opcode = rest.substr(0, rest.find(' '));
      table.emplace(std::string(opcode).append(".").append(type), entry);
      rest.remove_prefix(std::min(opcode.size() + 1, rest.size()));
    }
  }
}

const Operation* operation_named(std::string opcode, ptx::Type type) {
  // Never destroyed: a program may launch kernels from its own static destructors.
  static const OperationTable* const table = [] {
    auto* all = new OperationTable;
    enter_integer_operations(*all);
    enter_float_operations(*all);
    enter_narrow_operations(*all);
    enter_xorwow(*all);
    enter_conversions(*all);
    enter_library_functions(*all);
    enter(*all, "b64", kOnMbarriers);
    return all;
  }();
  const auto found = table->find(opcode.append(".").append(type.name));
  return found == table->end() ? nullptr : found->second;
}

const Operation* conversion(ptx::Type to, ptx::Type from) {
  return operation_named(std::string("cvt.").append(to.name), from);
}

}  // namespace wbw::core
