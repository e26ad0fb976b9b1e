#include "checks/stamps.hpp"

#include <algorithm>

namespace wbw::checks {
namespace {

using Page = StampTable::Page;

std::uint64_t bits_of(Stamp stamp) { return core::bit_cast<std::uint64_t>(stamp); }

std::size_t bytes_of(const Page& page) {
  std::size_t stamps = 0;
  for (const std::vector<Stamp>& column : page.columns) stamps += column.size();
  return stamps * sizeof(Stamp);
}

// Seven bits to a byte, and the sign in the lowest bit, so that small numbers are short.
void put(std::string& out, std::uint64_t number) {
  number = number << 1 ^ -(number >> 63);
  for (; number >= 0x80; number >>= 7) out.push_back(static_cast<char>(number | 0x80));
  out.push_back(static_cast<char>(number));
}

std::uint64_t take(const char*& in) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    number |= static_cast<std::uint64_t>(*in & 0x7f) << shift;
    if ((*in++ & 0x80) == 0) return number >> 1 ^ -(number & 1);
  }
}

std::uint64_t before(const Stamp* column, std::size_t cell, std::size_t period) {
  return cell < period ? 0 : bits_of(column[cell - period]);
}

/// How many cells each thread seems to use, such as the four bytes of a pixel.
std::size_t period_of(const Stamp* column) {
  constexpr std::size_t kLongest = 16;
  for (std::size_t period = 1; period <= kLongest; ++period) {
    if (column[kLongest + period].thread == column[kLongest].thread + 1) return period;
  }
  return 1;
}

// A column is its period, or 0 if it is empty, and then runs of cells that all differ by the same
// amount from the cell one period earlier.
std::string pack(const Page& page) {
  std::string out;
  put(out, 2 * page.cell_shift + (page.has_atomics ? 1 : 0));
  for (const std::vector<Stamp>& stamps : page.columns) {
    const Stamp* const column = stamps.data();
    const std::size_t cells = stamps.size();
    const std::size_t period = cells == 0 ? 0 : period_of(column);
    put(out, period);
    for (std::size_t first = 0, end = 0; first < cells; first = end) {
      const std::uint64_t step = bits_of(column[first]) - before(column, first, period);
      for (++end; end >= period && end < cells; ++end) {
        if (bits_of(column[end]) - bits_of(column[end - period]) != step) break;
      }
      put(out, end - first);
      put(out, step);
    }
  }
  out.shrink_to_fit();
  return out;
}

Page unpack(const std::string& packed) {
  const char* in = packed.data();
  const std::uint64_t form = take(in);
  Page page{{}, 0, static_cast<unsigned>(form / 2), form % 2 != 0};
  for (std::vector<Stamp>& column : page.columns) {
    const std::size_t period = take(in);
    if (period != 0) column.resize(page.cells());
    for (std::size_t cell = 0; cell < column.size();) {
      const std::size_t end = cell + take(in);
      for (const std::uint64_t step = take(in); cell < end; ++cell)
        column[cell] = core::bit_cast<Stamp>(before(column.data(), cell, period) + step);
    }
  }
  return page;
}

bool overwrites(const Page& writer, const Page& user) {
  using Table = StampTable;
  if (writer.columns[Table::kWrite].empty()) return false;
  const auto has = [](const Page& page, Table::Column column, unsigned byte) {
    return page.get(column, byte >> page.cell_shift).usage != 0;
  };
  const unsigned step = 1U << std::min(writer.cell_shift, user.cell_shift);
  for (unsigned byte = 0; byte < Table::kPageBytes; byte += step) {
    if (has(writer, Table::kWrite, byte) &&
        (has(user, Table::kWrite, byte) || has(user, Table::kFirstUse, byte) ||
         has(user, Table::kSecondUse, byte))) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool StampTable::conflicts_with(const StampTable& other, std::uint64_t end) const {
  const auto page_of = [](const Entry& entry) {
    return entry.open != nullptr ? *entry.open : unpack(entry.packed);
  };
  for (const auto& [number, entry] : entries_) {
    const auto match = other.entries_.find(number);
    if (number >= end / kPageBytes || match == other.entries_.end() ||
        !(entry.has_writes() || match->second.has_writes())) {
      continue;
    }
    const Page ours = page_of(entry);
    const Page theirs = page_of(match->second);
    if (overwrites(ours, theirs) || overwrites(theirs, ours)) return true;
  }
  return false;
}

Page& StampTable::open(std::uint64_t number) {
  while (open_bytes_ > most_open_bytes_) pack_oldest();
  Entry& entry = entries_[number];
  if (entry.open != nullptr) return *entry.open;
  Page& page = open_.emplace_back(entry.packed.empty() ? Page{} : unpack(entry.packed));
  std::string().swap(entry.packed);
  page.number = number;
  entry.open = &page;
  open_bytes_ += bytes_of(page);
  // A kernel that keeps coming back gets more room, so a page is unpacked 8 times at most on
  // average.
  most_open_bytes_ += bytes_of(page) / 8;
  return page;
}

void StampTable::pack_oldest() {
  const Page& page = open_.front();
  entries_[page.number] = {nullptr, pack(page), !page.columns[kWrite].empty()};
  if (recent(page.number) == &page) recent(page.number) = nullptr;
  open_bytes_ -= bytes_of(page);
  open_.pop_front();
}

void StampTable::add_column(Page& page, Column column) {
  page.columns[column].resize(page.cells());
  open_bytes_ += page.cells() * sizeof(Stamp);
}

void StampTable::refine(Page& page, unsigned cell_shift) {
  for (std::vector<Stamp>& column : page.columns) {
    if (column.empty()) continue;
    std::vector<Stamp> finer(kPageBytes >> cell_shift);
    for (std::size_t i = 0; i < finer.size(); ++i)
      finer[i] = column[i >> (page.cell_shift - cell_shift)];
    open_bytes_ += (finer.size() - column.size()) * sizeof(Stamp);
    column = std::move(finer);
  }
  page.cell_shift = cell_shift;
}

}  // namespace wbw::checks
