#include "core/memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace wbw::core {
namespace {

using os::page_size;
using os::whole_pages;

constexpr std::uint64_t kMostAddressSpace = std::uint64_t{1} << 44;
constexpr std::uint64_t kLeastAddressSpace = std::uint64_t{1} << 26;
// Below this size the C library's heap is cheaper than a mapping.
constexpr std::uint64_t kMappedFrom = std::uint64_t{1} << 16;
// Huge pages save page faults, but a large allocation may be touched only here and there.
constexpr std::uint64_t kMostInHugePages = std::uint64_t{1} << 25;
// Every launch asks about each page of such a managed allocation.
constexpr std::uint64_t kMostWatchedBytes = std::uint64_t{1} << 26;

void* as_pointer(std::uint64_t address) { return reinterpret_cast<void*>(address); }

std::uint8_t* obtain_zeros(std::uint64_t bytes) {
  if (bytes < kMappedFrom) return static_cast<std::uint8_t*>(std::calloc(bytes + 1, 1));
  void* pages = os::map_pages(bytes);
  if (pages != nullptr && bytes <= kMostInHugePages) os::use_huge_pages(pages, bytes);
  return static_cast<std::uint8_t*>(pages);
}

std::uint64_t held_bytes(const Region& region) {
  return region.is_in_pages ? std::max(region.bytes, kMappedFrom) : region.bytes;
}

void return_zeros(std::uint8_t* data, std::uint64_t bytes) {
  if (bytes < kMappedFrom) {
    std::free(data);
  } else if (data != nullptr) {
    os::unmap_pages(data, bytes);
  }
}

}  // namespace

bool map_file(Region& region, std::uint64_t offset, std::uint64_t bytes, int file) {
  restore_shadow(region);
  if (held_bytes(region) < kMappedFrom) {
    for (std::uint8_t** part : {&region.data, &region.shadow})
      std::free(std::exchange(*part, obtain_zeros(kMappedFrom)));
    region.is_in_pages = true;
  }
  const std::uint64_t half = file >= 0 ? os::size_of_file(file) / 2 : bytes;
  return bytes <= half && os::map_file_at(region.data + offset, bytes, file, 0) &&
         os::map_file_at(region.shadow + offset, bytes, file, half);
}

bool move_into_file(Region& region) {
  restore_shadow(region);
  const std::uint64_t half = whole_pages(region.bytes);
  region.file = os::make_memory_file(2 * half);
  return os::write_at(region.file, region.data, region.bytes, 0) &&
         os::write_at(region.file, region.shadow, region.bytes, half) &&
         map_file(region, 0, region.bytes, region.file);
}

void shelve_shadow(Region& region) {
  if (region.kind != Region::Kind::Device || region.bytes < kMappedFrom || region.keeps_shadow ||
      region.shadow == nullptr) {
    return;
  }
  os::map_file_at(region.shadow, region.bytes, -1, 0);
  std::swap(region.shadow, region.shelved_shadow);
}

void restore_shadow(Region& region) {
  region.keeps_shadow = true;
  if (region.shelved_shadow == nullptr) return;
  std::swap(region.shadow, region.shelved_shadow);
  os::use_huge_pages(region.shadow, region.bytes);
  std::fill_n(region.shadow, region.bytes, 0xff);
}

void expect_use(const Region& region, std::uint64_t bytes) {
  if (region.kind != Region::Kind::Device || region.bytes <= kMostInHugePages ||
      bytes < region.bytes / 4)
    return;
  os::use_huge_pages(region.data, region.bytes);
  if (region.shadow != nullptr) os::use_huge_pages(region.shadow, region.bytes);
}

Memory::Memory() {
  // A limit on address space, as graders set, leaves less room between allocations.
  for (size_ = kMostAddressSpace; size_ >= kLeastAddressSpace; size_ /= 4) {
    if (void* range = os::map_pages(size_, os::Rights::None)) {
      start_ = next_ = reinterpret_cast<std::uint64_t>(range);
      return;
    }
  }
  size_ = 0;
}

Memory::~Memory() {
  while (!live_.empty()) release(*live_.begin()->second);
  if (size_ != 0) os::unmap_pages(as_pointer(start_), size_);
}

// Goes round the range, so that an address is used again as late as can be.
std::uint64_t Memory::find_room(std::uint64_t span) {
  for (int laps = 0; laps < 2 && span <= size_;) {
    if (next_ + span > start_ + size_) {
      next_ = start_;
      ++laps;
    }
    auto slot = slots_.lower_bound(next_);
    while (slot != slots_.end() && slot->first < next_ + span && slot->second.region->is_freed) {
      slot = slots_.erase(slot);
    }
    if (slot == slots_.end() || slot->first >= next_ + span) {
      next_ += span;
      return next_ - span;
    }
    next_ = slot->second.end;
  }
  return 0;
}

Region* Memory::enter(Region made, std::uint64_t start, Slot slot) {
  Region* region = slot.region = &regions_.emplace_back(std::move(made));
  region->id = regions_.size();
  live_[region->id] = region;
  bytes_in_use_[{region->device, region->kind}] += region->bytes;
  if (region->host_may_access() && region->shadow != nullptr) {
    touched_pages_[region].resize(whole_pages(region->bytes) / page_size());
  }
  slots_[start] = slot;
  return region;
}

Region* Memory::allocate(Region::Kind kind, std::uint64_t bytes, int device) {
  if (bytes > size_) return nullptr;
  const std::uint64_t margin = whole_pages(size_ >> (kind == Region::Kind::Heap ? 28 : 20));
  const std::uint64_t span = 2 * (margin + whole_pages(bytes));
  const std::uint64_t start = find_room(span);
  if (start == 0) return nullptr;

  Region region;
  region.kind = kind;
  region.address = start + margin;
  region.bytes = bytes;
  region.device = device;
  if (region.host_may_access()) {
    region.data = static_cast<std::uint8_t*>(as_pointer(region.address));
    if (!os::protect_pages(region.data, whole_pages(bytes), os::Rights::ReadWrite)) return nullptr;
    if (kind == Region::Kind::Managed && bytes <= kMostWatchedBytes) {
      // Huge pages would make the findings depend on the machine's settings.
      os::use_huge_pages(region.data, whole_pages(bytes), false);
      region.shadow = obtain_zeros(bytes);
    }
  } else {
    // Variables with static storage start as zero. Allocations start with no value.
    const bool needs_shadow =
        tracks_values && kind != Region::Kind::Variable && !region.is_read_only();
    region.data = obtain_zeros(bytes);
    if (needs_shadow) region.shadow = obtain_zeros(bytes);
    if (region.data == nullptr || (needs_shadow && region.shadow == nullptr)) {
      return_zeros(region.data, bytes);
      return_zeros(region.shadow, bytes);
      return nullptr;
    }
  }
  return enter(std::move(region), start, {start + span});
}

Region* Memory::adopt(Region::Kind kind, void* data, std::uint64_t bytes, int device) {
  const auto start = reinterpret_cast<std::uint64_t>(data);
  Region region;
  region.kind = kind;
  region.address = start;
  region.bytes = bytes;
  region.data = static_cast<std::uint8_t*>(data);
  region.device = device;
  // A managed variable has its pages to itself, so the rest of the last one is its surroundings.
  const std::uint64_t span = kind == Region::Kind::Managed ? whole_pages(bytes) : bytes;
  return enter(std::move(region), start, {start + span, nullptr, true});
}

void Memory::release(Region& region) {
  const auto slot = std::prev(slots_.upper_bound(region.address));
  if (slot->second.is_adopted) {
    slots_.erase(slot);
  } else if (region.host_may_access()) {
    return_zeros(region.shadow, region.bytes);
    touched_pages_.erase(&region);
    if (region.bytes != 0) os::discard_pages(region.data, whole_pages(region.bytes));
  } else {
    return_zeros(region.data, held_bytes(region));
    return_zeros(region.shadow, held_bytes(region));
    return_zeros(region.shelved_shadow, held_bytes(region));
    if (region.file >= 0) os::close_file(region.file);
  }
  region.data = region.shadow = region.shelved_shadow = nullptr;
  region.is_freed = true;
  bytes_in_use_[{region.device, region.kind}] -= region.bytes;
  live_.erase(region.id);
}

void Memory::assume_touched_pages_are_written() {
  for (auto entry = touched_pages_.begin(); entry != touched_pages_.end();) {
    Region& region = *entry->first;
    std::vector<bool>& touched = entry->second;
    const std::vector<unsigned char> resident = os::touched_pages(region.data, region.bytes);
    if (std::all_of(resident.begin(), resident.end(), [](auto page) { return page & 1; })) {
      return_zeros(std::exchange(region.shadow, nullptr), region.bytes);
      entry = touched_pages_.erase(entry);
      continue;
    }
    for (std::size_t page = 0; page < touched.size(); ++page) {
      if (touched[page] || (resident[page] & 1) == 0) continue;
      touched[page] = true;
      const std::uint64_t start = page * page_size();
      std::fill_n(region.shadow + start, std::min(page_size(), region.bytes - start), 0xff);
    }
    ++entry;
  }
}

Region* Memory::near(std::uint64_t address) const {
  auto slot = slots_.upper_bound(address);
  if (slot == slots_.begin()) return nullptr;
  --slot;
  return address < slot->second.end ? slot->second.region : nullptr;
}

Region* Memory::at(std::uint64_t address) const {
  Region* region = near(address);
  return region != nullptr && !region->is_freed && region->contains(address, 1) ? region : nullptr;
}

std::uint64_t Memory::bytes_in_use(int device, Region::Kind kind) const {
  const auto found = bytes_in_use_.find({device, kind});
  return found == bytes_in_use_.end() ? 0 : found->second;
}

}  // namespace wbw::core
