// Which operations of the source the optimiser kept. The two compiles of a file are matched by the
// file, line and column that each instruction came from.
#pragma once

#include <set>
#include <tuple>

#include "core/routine.hpp"
#include "cost/registers.hpp"

namespace wbw::cost {

class Survivors {
 public:
  Survivors(const ptx::Module& written, const ptx::Module& optimised);

  /// Takes note of a function of the optimised module that the kernel can reach.
  void add(const FlowGraph& graph);

  /// For each op, from 0 to 1: how many optimised instructions each run of it stands for.
  std::vector<double> shares(const core::Routine& routine) const;

  /// Whether the optimised code may still go to local memory where `access` does.
  bool may_be_local(const core::Op& access) const;

  /// Whether the optimiser has found that nothing writes what `load` reads.
  bool is_read_only(const core::Op& load) const { return read_only_.count(site_of(load)) != 0; }

  /// False for the code of another module, about which nothing is known here.
  bool covers(const core::Op& op) const;

 private:
  enum class Work { None, Load, Store, Branch, Other };
  /// The written module's file number, then the line and the column.
  using Site = std::tuple<int, int, int, Work>;

  static Work work_of(const ptx::Instruction& instruction);
  Site site_of(const core::Op& op) const;
  double share_block(const core::Op* first, const core::Op* end, double* shares) const;

  /// Where the body of each written function begins and ends.
  std::map<const void*, const void*> bodies_;
  std::map<int, int> written_files_;  ///< By the optimised module's number.
  /// The most copies that one optimised block has. Unrolling makes them.
  std::map<Site, unsigned> copies_;
  std::set<Site> local_accesses_;
  std::set<Site> read_only_;
  bool has_unplaced_local_access_ = false;
};

}  // namespace wbw::cost
