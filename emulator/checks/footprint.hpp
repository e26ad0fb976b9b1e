// Which bytes a piece of asynchronous work reads and writes.
#pragma once

#include <map>
#include <tuple>

#include "checks/sparse_pages.hpp"
#include "core/observer.hpp"

namespace wbw::checks {

/// A set of addresses.
class ByteSet {
 public:
  void add(std::uint64_t start, std::uint64_t bytes);
  void add(const ByteSet& other);
  bool contains(std::uint64_t address) const;
  std::optional<std::uint64_t> lowest_shared_with(const ByteSet& other) const;
  /// Where its runs of addresses begin and end, in turn and rising. It stops at about `most`.
  std::vector<std::uint64_t> edges(std::size_t most) const;
  std::uint64_t begin() const { return begin_; }
  std::uint64_t end() const { return end_; }

 private:
  static constexpr std::uint64_t kPageBytes = 4096;
  using Page = std::array<std::uint64_t, kPageBytes / 64>;
  SparsePages<Page> pages_;
  std::uint64_t begin_ = ~std::uint64_t{0};
  std::uint64_t end_ = 0;
};

class Footprint : public core::Observer {
 public:
  using Key = std::tuple<const core::Region*, core::LineId, core::AccessKind>;

  /// Memory that only the device can reach matters only when several streams are in use.
  explicit Footprint(bool includes_device_memory)
      : includes_device_memory_(includes_device_memory) {}
  void on_access(const core::Access& access) override;
  void on_packed_access(const core::Access& access,
                        const core::PerLane<core::BlockId>& blocks) override {
    if (includes(*access.region)) Observer::on_packed_access(access, blocks);
  }
  void add(const core::Region& region, core::AccessKind kind, std::uint64_t start,
           std::uint64_t bytes);
  void add(const Footprint& other);
  const std::map<Key, ByteSet>& parts() const { return parts_; }

 private:
  bool includes(const core::Region& region) const {
    return region.host_may_access() ||
           (includes_device_memory_ &&
            (region.is_global() || region.is(core::Region::Kind::Constant)));
  }

  bool includes_device_memory_;
  std::map<Key, ByteSet> parts_;
};

}  // namespace wbw::checks
