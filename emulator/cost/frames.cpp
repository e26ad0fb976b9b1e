#include "cost/frames.hpp"

#include <map>
#include <set>

namespace wbw::cost {

bool needs_frame(const FlowGraph& graph) {
  std::map<std::string, unsigned> writers;
  std::multimap<std::string, const ptx::Instruction*> readers;  // Not as the address of an access.
  for (const Block& block : graph.blocks) {
    for (const ptx::Instruction* in : block) {
      if (in->has("volatile") && !in->has("global") && !in->has("shared")) return true;
      if (in->operands.empty()) continue;
      ++writers[in->operands[0].name];
      for (auto operand = in->operands.begin() + 1; operand != in->operands.end(); ++operand) {
        if (operand->kind == ptx::Operand::Kind::Name) readers.emplace(operand->name, in);
        if (operand->kind != ptx::Operand::Kind::List) continue;
        for (const ptx::Operand& item : operand->items) readers.emplace(item.name, in);
      }
    }
  }
  // Each place, and whether it is one of several. Adding to such a one is how a loop walks on.
  std::vector<std::pair<std::string, bool>> due{{"%SP", false}, {"%SPL", false}};
  for (std::set<std::pair<std::string, bool>> seen; !due.empty();) {
    const auto [place, varies] = due.back();
    due.pop_back();
    if (!seen.emplace(place, varies).second) continue;
    for (auto [use, end] = readers.equal_range(place); use != end; ++use) {
      const ptx::Instruction& in = *use->second;
      const bool moves_on = (in.mnemonic == "add" || in.mnemonic == "or") && !varies &&
                            in.operands.back().kind == ptx::Operand::Kind::Integer;
      if (!moves_on && in.mnemonic != "mov" && in.mnemonic != "cvta" && in.mnemonic != "selp")
        return true;
      due.emplace_back(in.operands[0].name, varies || writers[in.operands[0].name] > 1);
    }
  }
  return false;
}

}  // namespace wbw::cost
