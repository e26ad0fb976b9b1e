// A cache, as the set of 32-byte sectors that it holds.
#pragma once

#include <bitset>
#include <cstdint>
#include <unordered_map>

namespace wbw::estimate {

constexpr unsigned kSectorBytes = 32;
constexpr unsigned kSectorsInLine = 4;

class Sectors {
 public:
  /// Whether it is new. A set that has more than `most_bytes` starts afresh.
  bool add(std::uint64_t sector, double most_bytes) {
    if (bytes_ > most_bytes) *this = {};
    auto is_held = pages_[sector / kInPage][sector % kInPage];
    if (is_held) return false;
    is_held = true;
    bytes_ += kSectorBytes;
    return true;
  }

 private:
  static constexpr unsigned kInPage = 256;
  std::unordered_map<std::uint64_t, std::bitset<kInPage>> pages_;
  double bytes_ = 0;
};

}  // namespace wbw::estimate
