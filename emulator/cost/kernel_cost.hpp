// What a kernel costs once it is optimised, as it would be on a GPU. Only the unoptimised code
// ever runs; docs/counters.md says how the two are put together.
#pragma once

#include "core/execute.hpp"
#include "cost/survivors.hpp"

namespace wbw::cost {

class KernelCost {
 public:
  /// PTX that was not made by wbw-cc is its own optimised form.
  KernelCost(const ptx::Module& written, const ptx::Module& optimised, const std::string& symbol);

  /// An estimate for each thread, within what __launch_bounds__ allows.
  unsigned registers() const { return registers_; }
  /// How many of its warps a multiprocessor can seat with so many registers.
  int warps_within(int registers) const;
  /// For each thread: the variables that stay in memory, and the values that spill.
  std::uint64_t local_bytes() const {
    return frame_bytes_ + math_bytes_ + spilled_words_ * std::uint64_t{4};
  }
  /// The static shared memory that the optimised code uses, if this module has that code.
  std::optional<std::uint64_t> shared_bytes() const { return shared_bytes_; }
  /// The fraction of the values in use for which there is no register.
  double spilled_share() const {
    return static_cast<double>(spilled_words_) / (spilled_words_ + registers_);
  }

  /// Whether an access to a local variable is one to memory on a GPU.
  bool is_local_traffic(const core::Op& access) const;

  bool reads_unchanging_data(const core::Op& load) const {
    return survivors_ && survivors_->is_read_only(load);
  }

  /// Nothing for a call that the optimiser has turned into a loop.
  core::StackUse stack_use(const core::Op& call) const;

  /// For each op, from 0 to 1: how many optimised instructions each run of it stands for.
  const std::vector<double>& shares(const core::Routine& routine);

 private:
  struct Needs {
    unsigned words = 0;
    std::uint64_t frame_bytes = 0;
  };
  Needs needs_of(const ptx::Function& function, const ptx::Module& module, unsigned limit,
                 std::map<const ptx::Function*, Needs>& known);

  std::optional<Survivors> survivors_;
  unsigned registers_ = 0;
  unsigned spilled_words_ = 0;
  std::uint64_t frame_bytes_ = 0;
  std::uint64_t math_bytes_ = 0;
  std::optional<std::uint64_t> shared_bytes_;
  std::map<std::pair<int, int>, core::StackUse> calls_;  ///< By line and column.
  std::map<const core::Routine*, std::vector<double>> shares_;
};

}  // namespace wbw::cost
