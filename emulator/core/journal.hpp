// Lets a launch be undone: keeps each page of global memory as it was before the first write.
#pragma once

#include <mutex>

#include "core/observer.hpp"

namespace wbw::core {

/// Several executors may share one.
class Journal {
 public:
  /// `last_page` is the caller's own note of what it has had saved, and starts as 0.
  void before_write(const Access& access, std::uint64_t& last_page);
  void undo() const;

 private:
  /// Bytes that are all alike, as in fresh memory, are kept as one.
  struct Saved {
    std::size_t bytes = 0;
    std::vector<std::uint8_t> data;
    std::vector<std::uint8_t> shadow;
  };

  std::mutex mutex_;
  std::map<std::pair<const Region*, std::uint64_t>, Saved> pages_;  ///< By offset in the region.
};

}  // namespace wbw::core
