#include "core/journal.hpp"

#include <algorithm>

namespace wbw::core {
namespace {

std::vector<std::uint8_t> kept(const std::uint8_t* bytes, std::size_t count) {
  return {bytes, bytes + (std::memcmp(bytes, bytes + 1, count - 1) == 0 ? 1 : count)};
}

void put_back(const std::vector<std::uint8_t>& saved, std::uint8_t* to, std::size_t count) {
  std::fill(std::copy(saved.begin(), saved.end(), to), to + count, saved[0]);
}

}  // namespace

void Journal::before_write(const Access& access, std::uint64_t& last_page) {
  // No larger than the system's, since touching a page of managed memory counts as writing it.
  constexpr std::uint64_t kPageBytes = 4096;
  const Region& region = *access.region;
  for (const unsigned lane : EachLane(access.lanes)) {
    // An access is aligned, so it lies within one page of addresses.
    const std::uint64_t page = (region.address + (*access.offsets)[lane]) / kPageBytes * kPageBytes;
    const std::uint64_t first = std::max(page, region.address);
    if (first == last_page) continue;
    last_page = first;
    const std::uint64_t start = first - region.address;
    const std::uint64_t end = std::min(page + kPageBytes - region.address, region.bytes);
    const std::lock_guard lock(mutex_);
    const auto [saved, is_new] = pages_.try_emplace({&region, start});
    if (!is_new) continue;
    saved->second.bytes = end - start;
    saved->second.data = kept(region.data + start, end - start);
    if (region.shadow != nullptr) saved->second.shadow = kept(region.shadow + start, end - start);
  }
}

void Journal::undo() const {
  for (const auto& [place, saved] : pages_) {
    const auto& [region, start] = place;
    put_back(saved.data, region->data + start, saved.bytes);
    if (region->shadow != nullptr) put_back(saved.shadow, region->shadow + start, saved.bytes);
  }
}

}  // namespace wbw::core
