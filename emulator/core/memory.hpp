// The emulated machine's memory: what is allocated, where, and which bytes hold a value.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/pages.hpp"
#include "os/program.hpp"

namespace wbw::core {

/// Which call of the API made a region, and which freed it.
struct Allocation {
  const char* call = "";
  std::uint64_t context = 0;
  os::HostPlace allocated;
  os::HostPlace freed{};
  bool is_no_leak = false;        ///< Even if it is never freed.
  bool belongs_to_graph = false;  ///< Each launch allocates it anew, so a free leaves it in place.
};

/// A stretch of memory that device code may address.
struct Region {
  enum class Kind {
    Device,      ///< cudaMalloc
    Managed,     ///< cudaMallocManaged or __managed__
    Pinned,      ///< cudaMallocHost
    Registered,  ///< cudaHostRegister
    Array,       ///< cudaMallocArray
    Heap,        ///< malloc in a kernel
    Variable,    ///< __device__
    Constant,    ///< __constant__
    Literal,     ///< Strings and tables that the compiler made.
    Shared,
    Local,
    Arguments,
  };

  Kind kind = Kind::Device;
  std::uint64_t address = 0;
  std::uint64_t bytes = 0;
  std::uint8_t* data = nullptr;
  /// 0xff for each byte that holds a value. Null where they all do, or that cannot be known.
  std::uint8_t* shadow = nullptr;
  std::uint8_t* shelved_shadow = nullptr;  ///< See shelve_shadow.
  bool keeps_shadow = false;
  std::uint64_t lane_stride = 0;  ///< Local memory has a copy for each lane.
  std::uint64_t bank_offset = 0;  ///< Where a shared variable lies within its block's memory.
  std::optional<std::uint32_t> owner_slot;  ///< If it is the shared memory of another block.
  std::uint64_t pitch = 0;                  ///< For pitched allocations, as is the next.
  std::uint64_t row_bytes = 0;  ///< What was asked for. The rest of the pitch is padding.
  /// Unique in global memory, and among a block's variables. For a local, LocalObject::variable.
  std::uint64_t id = 0;
  std::string name;  ///< Of a variable; empty for an allocation.
  int device = 0;
  std::uint64_t guests = 0;  ///< A bit for each other device that may use it without peer access.
  int file = -1;             ///< If other processes may map it.
  bool is_in_pages = false;  ///< However small it is.
  bool is_freed = false;
  Allocation* allocation = nullptr;  ///< Null unless the host allocated it.

  bool contains(std::uint64_t start, std::uint64_t size) const {
    return size <= bytes && start - address <= bytes - size;
  }
  template <class... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  /// For a kernel on `user`, with a bit in `devices` for each whose memory it may use.
  bool is_within_reach(int user, std::uint64_t devices) const {
    return kind != Kind::Device || ((devices >> device | guests >> user) & 1) != 0;
  }
  bool host_may_access() const { return is(Kind::Managed, Kind::Pinned, Kind::Registered); }
  bool is_read_only() const { return is(Kind::Constant, Kind::Literal, Kind::Arguments); }
  bool is_global() const { return !is_read_only() && !is(Kind::Shared, Kind::Local); }
};

/// Global memory. Allocations lie far apart in a range of addresses that the host cannot touch,
/// and a freed one is remembered, so that a stray address can be traced to its source.
class Memory {
 public:
  Memory();
  ~Memory();
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  /// Null if the host cannot provide that much address space. Untouched pages cost nothing.
  Region* allocate(Region::Kind kind, std::uint64_t bytes, int device);
  /// Makes memory that the host owns addressable by kernels.
  Region* adopt(Region::Kind kind, void* data, std::uint64_t bytes, int device);
  void release(Region& region);

  /// The host writes managed memory unseen, so each page that has ever been touched is taken to
  /// hold values throughout. Call this before anything reads a shadow.
  void assume_touched_pages_are_written();

  /// The region, perhaps freed, that holds `address` or whose empty surroundings do.
  Region* near(std::uint64_t address) const;
  /// The live region that holds `address`.
  Region* at(std::uint64_t address) const;
  bool is_device_address(std::uint64_t address) const { return address - start_ < size_; }

  /// By id, so in the order of allocation.
  const std::map<std::uint64_t, Region*>& live() const { return live_; }
  std::uint64_t bytes_in_use(int device, Region::Kind kind) const;

  /// If not, new device memory counts as written.
  bool tracks_values = true;

 private:
  struct Slot {
    std::uint64_t end = 0;
    Region* region = nullptr;
    bool is_adopted = false;
  };

  std::uint64_t find_room(std::uint64_t span);
  Region* enter(Region made, std::uint64_t start, Slot slot);

  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
  std::uint64_t next_ = 0;
  std::map<std::uint64_t, Slot> slots_;
  std::map<std::uint64_t, Region*> live_;
  std::map<std::pair<int, Region::Kind>, std::uint64_t> bytes_in_use_;
  /// For managed regions that have a shadow, the pages that have been seen to be touched.
  std::map<Region*, std::vector<bool>> touched_pages_;
  /// All that there have been: observers may point at one whose addresses have been used again.
  std::deque<Region> regions_;
};

/// Has a part of device memory show a file that holds its bytes, and after them their shadow. With
/// -1 for the file, that part is fresh memory again.
bool map_file(Region& region, std::uint64_t offset, std::uint64_t bytes, int file);
/// Moves all of it into such a file, which becomes the region's.
bool move_into_file(Region& region);

/// Says that every byte of a region now holds a value. A large one then does without its shadow.
void shelve_shadow(Region& region);
/// Brings such a shadow back for good. Call this before anything can put a gap into the region.
void restore_shadow(Region& region);

/// Says that about `bytes` of a region are about to be used. If that is much of it, huge pages save
/// time and waste little.
void expect_use(const Region& region, std::uint64_t bytes);

}  // namespace wbw::core
