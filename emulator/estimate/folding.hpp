// Which of a warp's integer ops a compiler would leave. In unrolled code many have only constants
// as operands, or repeat an earlier one, and their place in the source does not show it.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "core/debugger.hpp"
#include "estimate/prices.hpp"

namespace wbw::estimate {

class Folding {
 public:
  /// It must be asked about every op that the warp runs.
  bool is_left(const core::Moment& moment, const Price& price);

 private:
  /// Equal names stand for equal values.
  struct Value {
    std::uint64_t name = 0;
    std::uint64_t round = 0;
    bool is_constant = false;
  };
  std::unordered_map<std::uint32_t, std::vector<Value>> frames_;
  std::unordered_set<std::uint64_t> computed_;  ///< In this round of a loop.
  std::uint64_t round_ = 1;
  std::uint64_t names_ = 0;
};

}  // namespace wbw::estimate
