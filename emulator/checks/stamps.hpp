// What the race check remembers about each word of memory.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "checks/ordering.hpp"

namespace wbw::checks {

/// One access. Usage 0 means none.
struct Stamp {
  static constexpr std::uint32_t kUsageBits = 12;
  static constexpr std::uint32_t kTimeBits = 20;

  std::uint32_t thread;
  std::uint32_t time : kTimeBits;
  std::uint32_t usage : kUsageBits;
  Moment moment() const { return {thread, time}; }
};

/// The last write to a word or byte, and two of the reads or atomics since, far apart.
struct Cell {
  Stamp write;
  std::array<Stamp, 2> shared_uses;
};

/// Most memory is only read or only written, so each of a cell's three stamps has an array of its
/// own, which is made when it is first needed. Only the pages in recent use are open like that. The
/// rest are packed, which takes a few dozen bytes if neighbouring threads used neighbouring cells.
class StampTable {
 public:
  static constexpr std::uint64_t kPageBytes = 1024;
  enum Column { kWrite, kFirstUse, kSecondUse, kColumns };

  /// A cell for each word, until something narrower is accessed.
  struct Page {
    std::array<std::vector<Stamp>, kColumns> columns;
    std::uint64_t number = 0;
    unsigned cell_shift = 2;
    bool has_atomics = false;

    unsigned cells() const { return kPageBytes >> cell_shift; }
    const Stamp* read(Column column) const {
      static constexpr std::array<Stamp, kPageBytes> kBlank{};
      return columns[column].empty() ? kBlank.data() : columns[column].data();
    }
    Stamp get(Column column, unsigned cell) const { return read(column)[cell]; }

    /// Whether `kCount` cells from `first` on lie in this page, and have never been used.
    template <unsigned kCount>
    bool are_blank(unsigned first) const {
      if (first + kCount > cells()) return false;
      std::uint64_t bits = 0;
      for (const std::vector<Stamp>& column : columns) {
        if (column.empty()) continue;
        for (unsigned i = 0; i < kCount; ++i)
          bits |= core::bit_cast<std::uint64_t>((column.data() + first)[i]);
      }
      return bits == 0;
    }
  };

  /// The page that holds `key`, with cells of at most `bytes`. It lasts until the next call.
  Page& page_for(std::uint64_t key, std::uint32_t bytes) {
    const std::uint64_t number = key / kPageBytes;
    Page*& page = recent(number);
    if (page == nullptr || page->number != number) page = &open(number);
    if (bytes < 1U << page->cell_shift) refine(*page, bytes / 2);
    return *page;
  }

  Stamp* edit(Page& page, Column column) {
    if (page.columns[column].empty()) add_column(page, column);
    return page.columns[column].data();
  }
  void set(Page& page, Column column, unsigned cell, Stamp stamp) {
    if (stamp.usage != 0 || !page.columns[column].empty()) edit(page, column)[cell] = stamp;
  }

  void clear() { *this = StampTable(); }
  std::size_t open_bytes() const { return open_bytes_; }

  /// Whether a key below `end` has a write in one table, and any stamp in the other.
  bool conflicts_with(const StampTable& other, std::uint64_t end) const;

 private:
  struct Entry {
    Page* open = nullptr;
    std::string packed;  ///< Unless it is open.
    bool packs_writes = false;

    bool has_writes() const {
      return open != nullptr ? !open->columns[kWrite].empty() : packs_writes;
    }
  };

  // Arrays lie whole system pages apart, so the low bits alone would often collide.
  Page*& recent(std::uint64_t number) { return recent_[number * 0x9e3779b97f4a7c15 >> 58]; }
  Page& open(std::uint64_t number);
  void pack_oldest();
  void add_column(Page& page, Column column);
  void refine(Page& page, unsigned cell_shift);

  std::unordered_map<std::uint64_t, Entry> entries_;
  std::deque<Page> open_;  ///< The oldest first.
  std::array<Page*, 64> recent_{};
  std::size_t open_bytes_ = 0;
  std::size_t most_open_bytes_ = 1 << 20;
};

}  // namespace wbw::checks
