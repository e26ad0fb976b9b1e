// What the interpreter announces while a kernel runs. It knows nothing of who listens.
#pragma once

#include "core/program.hpp"

namespace wbw::core {

inline std::uint64_t volume(const Extent& extent) {
  return std::uint64_t{extent[0]} * extent[1] * extent[2];
}

/// The x, y and z of the `linear`th element of `extent`.
inline Extent coordinates(std::uint64_t linear, const Extent& extent) {
  // Narrow divisions are quicker.
  if (const auto narrow = static_cast<unsigned>(linear); narrow == linear) {
    const unsigned row = narrow / extent[0];
    if (row < extent[1]) return {narrow % extent[0], row, 0};
  }
  return {static_cast<unsigned>(linear % extent[0]),
          static_cast<unsigned>(linear / extent[0] % extent[1]),
          static_cast<unsigned>(linear / extent[0] / extent[1])};
}

struct LaunchShape {
  const Kernel* kernel = nullptr;
  Extent grid{};
  Extent block{};
  std::uint64_t dynamic_shared_bytes = 0;
  int device = 0;
  Extent cluster{1, 1, 1};
  bool is_cooperative = false;  ///< All its blocks start together.
};

struct BlockId {
  std::uint64_t linear = 0;
  /// Blocks that are under way together have different slots, counted from 0.
  std::uint32_t slot = 0;
};

/// A warp at a line of source.
struct Site {
  BlockId block;
  std::uint32_t warp = 0;
  LineId line = kCallersLine;

  std::uint32_t thread(unsigned lane) const { return warp * kWarpSize + lane; }
};

enum class AccessKind : std::uint8_t { Read, Write, Atomic };

/// A valid access by some lanes of a warp, all to one region.
struct Access {
  Site site;
  AccessKind kind = AccessKind::Read;
  const Op* op = nullptr;
  const Region* region = nullptr;
  Mask lanes = 0;
  const PerLane<std::uint64_t>* offsets = nullptr;  ///< Into the region.
  std::uint32_t bytes = 0;
  Mask unchanged = 0;          ///< Lanes that wrote the value that was already there.
  bool starts_request = true;  ///< False for the further regions of one instruction.
  bool is_in_a_row = false;    ///< All 32 lanes take part, each straight after the one before.
  bool is_instruction = true;  ///< False for a piece of asynchronous work.
};

/// Something that a thread must not do, or can hardly have meant to.
struct Fault {
  enum class Kind {
    OutsideRegion,  ///< `address` is near `region`, but not in it.
    FreedRegion,
    DeadLocal,  ///< A pointer to a local variable that is gone, or is another thread's.
    OtherDevice,
    HostAddress,
    WildAddress,
    Misaligned,
    ReadOnly,
    Undefined,   ///< `region` is null for a variable in registers, named by `text`.
    ArrayIndex,  ///< `number` is no index of the array type `text`.
    InvalidFree,
    InvalidCall,
    InvalidTexture,
    OutsideSurface,    ///< `number` is the coordinate, and `address` its axis.
    StackOverflow,     ///< `number` is the depth of calls, and `address` the stack's size if it is
                       ///< full.
    StackMayOverflow,  ///< Likewise, and `bytes` is the estimate for each call.
    Assertion,         ///< `text` is the condition.
    Trap,
    Unsupported,
    StepLimit,  ///< `number` is the limit.
    Deadlock,
    WaitsForUnstarted,  ///< A deadlock under Turns::OneAtATime.
    WaitsForSlow,       ///< A deadlock while another block is held up at `other_line`.
    LaunchTooLong,
    OutputLimit,
    BarrierMismatch,   ///< `number` threads wait here, and others at `other_line`.
    BarrierAfterExit,  ///< `number` threads have left without reaching it.
    NotInMask,         ///< `address` is the mask, in this and the next two.
    MaskNeverArrives,  ///< `number` is a lane that waits at `other_line` instead.
    AbsentSource,  ///< `number` is the lane that a shuffle reads. It has exited if there is `text`.
    StalledSum,    ///< `address` and `number` are the bits of a float total and of a term.
    UnknownFormat,     ///< `text` is a conversion of printf, in this and the next.
    WrongFormat,       ///< It is for argument `number`, which has `bytes` bytes.
    TooManyArguments,  ///< `number` is the most that printf takes.
    HalfOverflow,      ///< `address` has the bits of the exact result, as a double.
    PartOfWarp,        ///< `address` has the lanes that came to a matrix instruction.
    UnevenTile,        ///< This lane gives wmma another address than lane 0.
    MisalignedTile,    ///< `number` is the length of a row, in elements of `bytes` bytes.
    EarlyRead,         ///< The copy at `other_line` has not been waited for.
    EarlySums,         ///< Nor has the wgmma at `other_line`.
    CopyOutsideShared,
    BulkSize,  ///< It is `number`.
    MisalignedBox,
    InvalidTensorMap,   ///< If it is a map, it has `number` dimensions, and the copy `address`.
    BarrierNeverOpens,  ///< `number` of `address` threads have come. `text` names their set.
    PhaseNeverEnds,     ///< A deadlock at an mbarrier whose word is `address`.
    NotCooperative,
    InvalidRank,   ///< It is `number`, or that is -1 for an address outside shared memory.
    OwnerMayExit,  ///< `number` is the rank of the block whose shared memory was used.
  };

  Kind kind = Kind::Trap;
  Site site;
  unsigned lane = 0;
  AccessKind access = AccessKind::Read;
  const Op* op = nullptr;
  const Region* region = nullptr;
  std::uint64_t address = 0;
  std::uint32_t bytes = 0;
  std::int64_t number = 0;
  LineId other_line = kCallersLine;
  std::string text;
};

/// How often a basic block ran, kept at the position of its last op.
struct Tally {
  std::uint64_t warps = 0;
  std::uint64_t lanes = 0;
  std::uint64_t divergences = 0;
};

class Observer {
 public:
  virtual ~Observer() = default;
  virtual void on_block_start(BlockId /*block*/) {}
  virtual void on_access(const Access& /*access*/) {}
  /// Each lane is a block of one thread. Unless this is overridden, on_access hears of each alone.
  virtual void on_packed_access(const Access& access, const PerLane<BlockId>& blocks);
  /// All of a block's remaining threads have met.
  virtual void on_barrier(const Site& /*site*/) {}
  /// These lanes have met in __syncwarp or another warp operation.
  virtual void on_warp_sync(const Site& /*site*/, Mask /*lanes*/) {}
  virtual void on_fence(const Site& /*site*/, Mask /*lanes*/, bool /*reaches_only_block*/) {}
  /// What these lanes have done is ordered before whatever follows the next sight of `signal`.
  virtual void on_signal(const Site& /*site*/, Mask /*lanes*/, std::uint64_t /*signal*/) {}
  virtual void on_signal_seen(const Site& /*site*/, Mask /*lanes*/, std::uint64_t /*signal*/) {}
  virtual void on_grid_barrier() {}
  /// After each of them has started.
  virtual void on_cluster_start(const std::vector<BlockId>& /*blocks*/) {}
  virtual void on_async_copy(const Site& /*site*/, std::uint64_t /*bytes*/) {}
  virtual void on_fault(const Fault& /*fault*/) {}
  /// A value that was read at this line, in an Undefined fault, has made a difference.
  virtual void on_undefined_value_used(LineId /*read_at*/) {}
  /// Once for each routine that ran, at the end of the launch.
  virtual void on_tallies(const Routine& /*routine*/, const std::vector<Tally>& /*tallies*/) {}
};

}  // namespace wbw::core
