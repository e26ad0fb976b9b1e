// Which of a warp's integer ops a compiler would leave. In unrolled code many have only constants
// as operands, or repeat an earlier one but for a constant, and their place in the source does not
// show it.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "core/debugger.hpp"
#include "estimate/prices.hpp"

namespace wbw::estimate {

class Folding {
 public:
  /// Values that differ by a known constant have one name, and constants have the name 0. The name
  /// of a sum is the sum of the names, so the order of its terms makes no difference.
  using Name = std::uint32_t;

  /// It must be asked about every op that the warp runs.
  bool is_left(const core::Moment& moment, const Price& price);
  Name name_of(const core::Moment& moment, std::size_t operand);
  /// Nothing is known from one round to the next of a loop that stays a loop.
  void start_round();

 private:
  struct Value {
    Name name = 0;
    std::uint64_t round = 0;
  };
  Value& value_in(const core::Moment& moment, core::RegisterId id);
  Name name_of_result(const core::Moment& moment);

  std::unordered_map<std::uint32_t, std::vector<Value>> frames_;
  std::unordered_set<Name> computed_;  ///< In this round.
  std::uint64_t round_ = 1;
  std::uint64_t names_ = 0;
};

}  // namespace wbw::estimate
