#include "cost/kernel_cost.hpp"

#include <algorithm>

#include "cost/frames.hpp"

namespace wbw::cost {
namespace {

// Each partition of a multiprocessor has its own registers, and gives each thread a multiple of 8.
constexpr unsigned kPartitions = 4;
constexpr unsigned kGranule = 8;
// ptxas cannot give these up when registers are short: the stack pointer and two that it reserves.
constexpr unsigned kReservedRegisters = 3;
// What the calling convention takes, even for printf.
constexpr unsigned kWordsOfACall = 14;

/// ptxas also takes registers for addresses, and for loads that it starts early. The numbers are
/// fitted to its reports on the course's solutions.
unsigned registers_for(unsigned live_words) {
  return live_words + std::clamp(live_words + 2, 7U, 10U);
}

/// CUDA's sine, cosine and tangent keep an array on the stack, which only a huge angle uses.
std::uint64_t frame_of_math(const ptx::Instruction& in) {
  if (in.has("sinf") || in.has("cosf") || in.has("tanf")) return 32;
  return in.has("sin") || in.has("cos") || in.has("tan") ? 40 : 0;
}

unsigned register_limit(const ptx::Function& kernel) {
  constexpr std::uint64_t kMostOfAThread = 255;
  constexpr std::uint64_t kLeastOfAThread = 24;
  constexpr std::uint64_t kForEachLaneOfAPartition = 512;
  const std::uint64_t warps = (kernel.max_threads.value_or(1) + core::kWarpSize - 1) /
                              core::kWarpSize * kernel.min_blocks.value_or(1);
  const std::uint64_t in_partition =
      std::max<std::uint64_t>((warps + kPartitions - 1) / kPartitions, 1);
  return static_cast<unsigned>(
      std::clamp(kForEachLaneOfAPartition / in_partition / kGranule * kGranule, kLeastOfAThread,
                 kMostOfAThread));
}

const ptx::Function* function_named(const ptx::Module& module, const std::string& symbol) {
  for (const ptx::Function& function : module.functions) {
    if (function.name == symbol) return &function;
  }
  return nullptr;
}

/// A function that calls keeps its arrays and its return address on the stack. In ptxas's reports
/// on small recursive functions, it mostly keeps its parameters and one more word there too.
core::StackUse stack_use_of(const ptx::Function& caller, std::uint64_t array_bytes) {
  const std::uint64_t least = array_bytes + 8;
  std::uint64_t likely = least + 4;
  for (const ptx::Variable& parameter : caller.parameters) likely += parameter.bytes;
  return {least, (likely + 7) / 8 * 8};
}

/// A call through a pointer may reach any function that is not a kernel.
bool may_call(const ptx::Instruction& call, const ptx::Function& function) {
  const auto callee = std::find_if(call.operands.begin(), call.operands.end(), [](const auto& o) {
    return o.kind == ptx::Operand::Kind::Name;
  });
  return callee != call.operands.end() && !function.is_kernel &&
         (callee->name == function.name || callee->name.rfind('%', 0) == 0);
}

bool names(const std::vector<ptx::Operand>& operands, const std::string& symbol) {
  return std::any_of(operands.begin(), operands.end(), [&](const ptx::Operand& operand) {
    return operand.name == symbol || names(operand.items, symbol);
  });
}

std::uint64_t shared_bytes_of(const ptx::Module& module,
                              const std::vector<const ptx::Function*>& functions) {
  std::set<const ptx::Variable*> used;
  for (const ptx::Function* function : functions) {
    for (const ptx::Statement& statement : function->body) {
      const auto* own = std::get_if<ptx::Variable>(&statement);
      if (own != nullptr && own->space == ptx::Space::Shared) used.insert(own);
      const auto* in = std::get_if<ptx::Instruction>(&statement);
      for (const ptx::Variable& variable : module.variables) {
        if (in != nullptr && variable.space == ptx::Space::Shared &&
            names(in->operands, variable.name))
          used.insert(&variable);
      }
    }
  }
  std::uint64_t bytes = 0;
  for (const ptx::Variable* variable : used) bytes += variable->bytes;
  return bytes;
}

}  // namespace

KernelCost::KernelCost(const ptx::Module& written, const ptx::Module& optimised,
                       const std::string& symbol) {
  const ptx::Function* kernel = function_named(optimised, symbol);
  if (kernel == nullptr) {
    // It is defined in another module.
    registers_ = registers_for(0);
    return;
  }
  if (&written != &optimised) survivors_.emplace(written, optimised);
  std::map<const ptx::Function*, Needs> known;
  const unsigned limit = register_limit(*kernel);
  const Needs needs = needs_of(*kernel, optimised, limit, known);
  registers_ = std::min(registers_for(needs.words), limit);
  // Before it spills, ptxas reorders instructions and computes values again, which saves a little.
  if (needs.words > limit + limit / 8) spilled_words_ = needs.words + kReservedRegisters - limit;
  frame_bytes_ = needs.frame_bytes;
  std::vector<const ptx::Function*> reached;
  reached.reserve(known.size());
  for (const auto& [function, its_needs] : known) reached.push_back(function);
  shared_bytes_ = shared_bytes_of(optimised, reached);
}

KernelCost::Needs KernelCost::needs_of(const ptx::Function& function, const ptx::Module& module,
                                       unsigned limit,
                                       std::map<const ptx::Function*, Needs>& known) {
  // A function that is under way has no needs yet, so a recursion counts once.
  if (const auto [entry, is_new] = known.try_emplace(&function); !is_new) return entry->second;
  const FlowGraph graph(function);
  if (survivors_) survivors_->add(graph);
  Needs own{most_live_words(function, graph, limit), 0};
  Needs deepest;
  for (const ptx::Statement& statement : function.body) {
    const auto* variable = std::get_if<ptx::Variable>(&statement);
    if (variable != nullptr && variable->space == ptx::Space::Local &&
        (!survivors_ || needs_frame(graph)))
      own.frame_bytes += variable->bytes;
    const auto* call = std::get_if<ptx::Instruction>(&statement);
    if (call != nullptr && call->mnemonic == "math")
      math_bytes_ = std::max(math_bytes_, frame_of_math(*call));
    if (call == nullptr || call->mnemonic != "call") continue;
    own.words = std::max(own.words, kWordsOfACall);
    if (!function.is_kernel && call->source_line != 0)
      calls_[{call->source_line, call->source_column}] = stack_use_of(function, own.frame_bytes);
    for (const ptx::Function& callee : module.functions) {
      if (!may_call(*call, callee)) continue;
      const Needs needs = needs_of(callee, module, limit, known);
      deepest.words = std::max(deepest.words, needs.words);
      deepest.frame_bytes = std::max(deepest.frame_bytes, needs.frame_bytes);
    }
  }
  return known[&function] = {std::max(own.words, deepest.words),
                             own.frame_bytes + deepest.frame_bytes};
}

core::StackUse KernelCost::stack_use(const core::Op& call) const {
  const auto found = calls_.find({call.source->source_line, call.source->source_column});
  return found != calls_.end() ? found->second : core::StackUse{};
}

int KernelCost::warps_within(int registers) const {
  const unsigned of_a_warp = (registers_ + kGranule - 1) / kGranule * kGranule * core::kWarpSize;
  return static_cast<int>(registers / kPartitions / of_a_warp * kPartitions);
}

bool KernelCost::is_local_traffic(const core::Op& access) const {
  if (access.source != nullptr && access.source->has("param")) return false;
  if (!survivors_ || !survivors_->covers(access)) return true;
  return frame_bytes_ != 0 && survivors_->may_be_local(access);
}

const std::vector<double>& KernelCost::shares(const core::Routine& routine) {
  const auto [entry, is_new] = shares_.try_emplace(&routine);
  if (is_new && survivors_) {
    entry->second = survivors_->shares(routine);
  } else if (is_new) {
    for (const core::Op& op : routine.ops) entry->second.push_back(op.is_work() ? 1 : 0);
  }
  return entry->second;
}

}  // namespace wbw::cost
