#include "cost/registers.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace wbw::cost {
namespace {

using Kind = ptx::Operand::Kind;
using ptx::is_one_of;

bool writes_first_operand(const ptx::Instruction& in) {
  if (in.operands.empty() || in.operands[0].kind == Kind::Address) return false;
  if (is_one_of(in.mnemonic, {"bar", "barrier"})) return in.has("red");
  return !is_one_of(in.mnemonic, {"bra", "call", "nanosleep"});
}

bool is_linear(const ptx::Instruction& in) {
  if (in.has("f32") || in.has("f64") || in.has("f16") || in.has("f16x2")) return false;
  return is_one_of(in.mnemonic, {"add", "cvt"}) ||
         (is_one_of(in.mnemonic, {"shl", "mul"}) && in.operands.back().kind == Kind::Integer);
}

/// What one instruction reads and writes, as numbers of registers.
struct Step {
  const ptx::Instruction* instruction = nullptr;
  std::vector<std::size_t> reads;
  std::vector<std::size_t> writes;
  bool reads_own_position = false;
};

class Liveness {
 public:
  Liveness(const ptx::Function& function, const FlowGraph& graph, bool is_thrifty)
      : function_(function), graph_(graph), is_thrifty_(is_thrifty) {
    for (const ptx::Statement& statement : function.body) {
      const auto* variable = std::get_if<ptx::Variable>(&statement);
      if (variable == nullptr || variable->space != ptx::Space::Register) continue;
      declared_[variable->name] =
          variable->type.kind == ptx::Type::Kind::Predicate ? 0 : (variable->type.bytes + 3) / 4;
    }
    for (const Block& block : graph.blocks) {
      steps_.emplace_back();
      for (const ptx::Instruction* in : block) steps_.back().push_back(step_of(*in));
    }
    for (std::vector<Step>& block : steps_) {
      for (Step& step : block) discount(step);
    }
    for (const std::size_t id : shared_addresses_) {
      unsigned& words = registers_[registers_[id].base].words;
      words = std::min(words, 1U);
    }
  }

  unsigned peak() const {
    unsigned most = 0;
    std::vector<std::set<std::size_t>> live = live_at_ends();
    for (std::size_t block = 0; block < steps_.size(); ++block) {
      unsigned words = 0;
      for (const std::size_t id : live[block]) words += registers_[id].words;
      for (auto step = steps_[block].rbegin(); step != steps_[block].rend(); ++step) {
        most = std::max(most, words);
        for (const std::size_t id : step->writes) {
          if (live[block].erase(id) != 0) words -= registers_[id].words;
        }
        for (const std::size_t id : step->reads) {
          if (live[block].insert(registers_[id].base).second)
            words += registers_[registers_[id].base].words;
        }
      }
    }
    return most;
  }

 private:
  struct Register {
    unsigned words = 0;
    std::size_t base = 0;  ///< Itself, or the register from which it is made again at each use.
    unsigned writers = 0;
    bool is_uniform = false;
  };

  void collect(const ptx::Operand& operand, std::vector<std::size_t>& ids) {
    for (const ptx::Operand& item : operand.items) collect(item, ids);
    if (operand.kind != Kind::Name) return;
    const std::string& name = operand.name;
    auto declaration = declared_.find(name);
    if (declaration == declared_.end())
      declaration = declared_.find(name.substr(0, name.find_last_not_of("0123456789") + 1));
    if (declaration == declared_.end()) return;
    const auto [entry, is_new] = numbers_.try_emplace(name, registers_.size());
    if (is_new) registers_.push_back({declaration->second, entry->second});
    ids.push_back(entry->second);
  }

  Step step_of(const ptx::Instruction& in) {
    Step step;
    step.instruction = &in;
    for (const ptx::Operand& operand : in.operands) {
      const bool is_result = &operand == in.operands.data() && writes_first_operand(in);
      collect(operand, is_result ? step.writes : step.reads);
      if (is_thrifty_ && operand.kind == Kind::Address && in.has("shared") && !in.has("global"))
        collect(operand, shared_addresses_);
      step.reads_own_position |= is_one_of(operand.name, {"%tid.x", "%tid.y", "%tid.z", "%laneid"});
    }
    for (const std::size_t id : step.writes) ++registers_[id].writers;
    // Where the guard is false, the old value lives on.
    if (in.guard) step.reads.insert(step.reads.end(), step.writes.begin(), step.writes.end());
    return step;
  }

  // A GPU keeps arguments, constants and what a whole warp computes from them outside the threads'
  // registers. And a register plus a constant needs no register of its own; with thrift, not even
  // once it is scaled and added to a pointer.
  void discount(const Step& step) {
    const ptx::Instruction& in = *step.instruction;
    const auto is_written_once = [&](std::size_t id) { return registers_[id].writers == 1; };
    if (!std::all_of(step.writes.begin(), step.writes.end(), is_written_once)) return;
    const bool is_cheap =
        is_one_of(in.mnemonic, {"mov", "cvta", "cvt", "add", "sub", "mul", "mad", "shl", "shr",
                                "and", "or", "neg"}) ||
        (in.mnemonic == "ld" && (in.has("const") || (in.has("param") && function_.is_kernel)));
    if (is_cheap && !step.reads_own_position &&
        std::all_of(step.reads.begin(), step.reads.end(),
                    [&](std::size_t id) { return registers_[id].is_uniform; })) {
      for (const std::size_t id : step.writes) registers_[id] = {0, id, 1, true};
      return;
    }
    if (step.writes.size() != 1 || step.reads.empty()) return;
    const bool adds_constant =
        is_one_of(in.mnemonic, {"add", "or"}) && in.operands.back().kind == Kind::Integer;
    std::size_t& base = registers_[step.writes[0]].base;
    if ((adds_constant || in.mnemonic == "cvta") &&
        (is_thrifty_ || is_written_once(step.reads[0]))) {
      base = registers_[step.reads[0]].base;
    } else if (is_thrifty_ && is_linear(in)) {
      std::vector<std::size_t> terms{in.operands.back().bits};
      for (const std::size_t id : step.reads) terms.push_back(registers_[id].base);
      base = first_sums_.try_emplace({in.opcode(), terms}, base).first->second;
    }
  }

  std::vector<std::set<std::size_t>> live_at_ends() const {
    std::vector<std::set<std::size_t>> written(steps_.size());
    std::vector<std::pair<std::size_t, std::size_t>> needed_at_start;
    for (std::size_t block = 0; block < steps_.size(); ++block) {
      for (const Step& step : steps_[block]) {
        for (const std::size_t id : step.reads) {
          const std::size_t base = registers_[id].base;
          if (registers_[base].words != 0 && written[block].count(base) == 0)
            needed_at_start.emplace_back(block, base);
        }
        written[block].insert(step.writes.begin(), step.writes.end());
      }
    }
    std::vector<std::set<std::size_t>> live(steps_.size());
    while (!needed_at_start.empty()) {
      const auto [block, id] = needed_at_start.back();
      needed_at_start.pop_back();
      for (const std::size_t before : graph_.predecessors[block]) {
        if (live[before].insert(id).second && written[before].count(id) == 0)
          needed_at_start.emplace_back(before, id);
      }
    }
    return live;
  }

  const ptx::Function& function_;
  const FlowGraph& graph_;
  bool is_thrifty_;
  std::unordered_map<std::string, unsigned> declared_;  ///< Words, by name or by "%r" of "%r<8>".
  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<Register> registers_;
  std::vector<std::vector<Step>> steps_;
  std::vector<std::size_t> shared_addresses_;  ///< A GPU's have 32 bits.
  std::map<std::pair<std::string, std::vector<std::size_t>>, std::size_t> first_sums_;
};

}  // namespace

FlowGraph::FlowGraph(const ptx::Function& function) : blocks(1), predecessors(1) {
  std::multimap<std::string, std::size_t> jumps;
  std::map<std::string, std::size_t> labels;
  const auto start_block = [&](bool is_fallen_into) {
    predecessors.emplace_back(is_fallen_into ? 1 : 0, blocks.size() - 1);
    blocks.emplace_back();
  };
  // Most labels only serve the line table.
  std::set<std::string> targets;
  for (const ptx::Statement& statement : function.body) {
    const auto* in = std::get_if<ptx::Instruction>(&statement);
    if (in != nullptr && in->mnemonic == "bra" && !in->operands.empty())
      targets.insert(in->operands[0].name);
  }
  for (const ptx::Statement& statement : function.body) {
    if (const auto* label = std::get_if<ptx::Label>(&statement)) {
      if (targets.count(label->name) == 0) continue;
      start_block(true);
      labels[label->name] = blocks.size() - 1;
    } else if (const auto* in = std::get_if<ptx::Instruction>(&statement)) {
      blocks.back().push_back(in);
      if (in->mnemonic == "bra" && !in->operands.empty())
        jumps.emplace(in->operands[0].name, blocks.size() - 1);
      if (is_one_of(in->mnemonic, {"bra", "ret", "exit", "trap"}))
        start_block(in->guard.has_value());
    }
  }
  for (const auto& [label, from] : jumps) {
    if (labels.count(label) != 0) predecessors[labels[label]].push_back(from);
  }
}

unsigned most_live_words(const ptx::Function& function, const FlowGraph& graph, unsigned limit) {
  const unsigned words = Liveness(function, graph, false).peak();
  if (words <= limit) return words;
  return std::clamp(Liveness(function, graph, true).peak(), limit, words);
}

}  // namespace wbw::cost
