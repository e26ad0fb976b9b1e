#include "cost/survivors.hpp"

#include <algorithm>

namespace wbw::cost {
namespace {

using core::Code;
using core::Op;

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[(values.size() - 1) / 2];
}

}  // namespace

Survivors::Survivors(const ptx::Module& written, const ptx::Module& optimised) {
  for (const ptx::Function& function : written.functions)
    bodies_[function.body.data()] = function.body.data() + function.body.size();
  for (const auto& [number, name] : optimised.files) {
    for (const auto& [written_number, written_name] : written.files) {
      if (name == written_name) written_files_[number] = written_number;
    }
  }
}

Survivors::Work Survivors::work_of(const ptx::Instruction& instruction) {
  const std::string& mnemonic = instruction.mnemonic;
  if (mnemonic == "cvta" || instruction.has("param")) return Work::None;
  if (mnemonic == "ld") return Work::Load;
  if (mnemonic == "st") return Work::Store;
  if (mnemonic == "bra") return instruction.guard ? Work::Branch : Work::None;
  if (mnemonic != "mov" || instruction.operands.empty()) return Work::Other;
  // Reading a special register, such as %tid.x, is an instruction. Other moves are mostly free.
  const std::string& from = instruction.operands.back().name;
  const bool is_special = from.size() > 1 && from[0] == '%' && std::islower(from.back()) != 0;
  return is_special ? Work::Other : Work::None;
}

void Survivors::add(const FlowGraph& graph) {
  for (const Block& block : graph.blocks) {
    std::map<Site, unsigned> in_block;
    for (const ptx::Instruction* in : block) {
      const Work work = work_of(*in);
      if (work == Work::None) continue;
      const Site site{written_files_[in->source_file], in->source_line, in->source_column, work};
      copies_[site] = std::max(copies_[site], ++in_block[site]);
      if (work != Work::Load && work != Work::Store) continue;
      if (in->has("nc")) read_only_.insert(site);
      if (!in->has("global") && !in->has("shared") && !in->has("const"))
        local_accesses_.insert(site);
      has_unplaced_local_access_ |= in->has("local") && in->source_column == 0;
    }
  }
}

bool Survivors::covers(const Op& op) const {
  const auto after = bodies_.upper_bound(op.source);
  return after != bodies_.begin() && std::less<const void*>()(op.source, std::prev(after)->second);
}

Survivors::Site Survivors::site_of(const Op& op) const {
  if (!covers(op)) return {0, 0, 0, Work::None};
  Work work = Work::None;
  if (op.code == Code::Load) work = Work::Load;
  if (op.code == Code::Store) work = Work::Store;
  if (op.code == Code::Branch) work = Work::Branch;
  if (op.has(core::kPure)) work = Work::Other;
  return {op.source->source_file, op.source->source_line, op.source->source_column, work};
}

bool Survivors::may_be_local(const Op& access) const {
  const Site site = site_of(access);
  return std::get<Work>(site) == Work::None || has_unplaced_local_access_ ||
         local_accesses_.count(site) != 0;
}

// Unrolling a block 8 times makes 8 copies of its loads, stores and float arithmetic. An operation
// of which there are then only 2, such as a common part of an index, counts a quarter each time.
// Returns how many times the block was unrolled.
double Survivors::share_block(const Op* first, const Op* end, double* shares) const {
  std::map<Site, unsigned> written;
  for (const Op* op = first; op != end; ++op) {
    if (op->is_work()) ++written[site_of(*op)];
  }
  const auto copies_of = [&](const Site& site) {
    const auto found = copies_.find(site);
    return found == copies_.end() ? 0 : static_cast<double>(found->second) / written[site];
  };
  std::vector<double> of_all;
  std::vector<double> of_payload;
  for (const Op* op = first; op != end; ++op) {
    const double copies = op->is_work() ? copies_of(site_of(*op)) : 0;
    if (copies == 0) continue;
    of_all.push_back(copies);
    if (op->is_float_arithmetic || op->code == Code::Load || op->code == Code::Store)
      of_payload.push_back(copies);
  }
  const double unrolled =
      of_all.empty() ? 1 : std::max(1.0, median(of_payload.empty() ? of_all : of_payload));
  for (const Op* op = first; op != end; ++op) {
    if (!op->is_work()) continue;
    const Site site = site_of(*op);
    shares[op - first] =
        std::get<Work>(site) == Work::None ? 1 : std::min(1.0, copies_of(site) / unrolled);
  }
  // Whether a short branch becomes a selection differs from one compiler to the next. So a branch
  // counts as long as it or its condition is left.
  const Op& last = end[-1];
  if (last.code != Code::Branch || !last.is_work()) return unrolled;
  bool is_left = shares[&last - first] != 0;
  for (const Op* op = first; op != &last; ++op) {
    const bool decides = !op->results.empty() && op->results[0] == last.operands[0].index;
    if (decides && op->is_work()) is_left = shares[&last - first] + shares[op - first] != 0;
  }
  shares[&last - first] = is_left ? 1 : 0;
  return unrolled;
}

std::vector<double> Survivors::shares(const core::Routine& routine) const {
  const std::vector<Op>& ops = routine.ops;
  std::vector<double> shares(ops.size());
  std::map<std::size_t, double> unrolled;  // By where each block starts.
  std::set<std::size_t> loop_tests;
  for (std::size_t last = 0; last < ops.size(); ++last) {
    const std::size_t length = routine.instructions[last].block_length;
    if (length == 0) continue;
    const std::size_t first = last + 1 - length;
    unrolled[first] = share_block(&ops[first], &ops[last] + 1, &shares[first]);
    if (ops[last].code == Code::Jump && ops[last].targets[0] < first)
      loop_tests.insert(ops[last].targets[0]);
  }
  // A loop that is unrolled in part tests its condition once for several rounds of its body.
  for (const std::size_t test : loop_tests) {
    const auto body = unrolled.upper_bound(test);
    if (ops[body->first - 1].code != Code::Branch) continue;
    for (std::size_t at = test; at < body->first; ++at) shares[at] /= body->second;
  }
  return shares;
}

}  // namespace wbw::cost
