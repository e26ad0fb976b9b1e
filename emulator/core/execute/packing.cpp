// A block of one thread would leave 31 lanes idle. Where a kernel cannot tell, 32 such blocks share
// a warp's lanes instead. To the observers they remain blocks of their own.
#include <algorithm>

#include "core/execute/executor.hpp"

namespace wbw::core {
namespace {

// Smaller grids are quick anyway, and one block after another is easier to follow.
constexpr std::uint64_t kFewestPackedBlocks = 1 << 16;

}  // namespace

bool can_pack_blocks(const LaunchShape& shape) {
  const Routine& routine = *shape.kernel->routine;
  return volume(shape.block) * volume(shape.cluster) == 1 && !shape.is_cooperative &&
         volume(shape.grid) >= kFewestPackedBlocks &&
         shape.kernel->static_shared_bytes + shape.dynamic_shared_bytes + routine.local_bytes ==
             0 &&
         std::all_of(routine.ops.begin(), routine.ops.end(),
                     [](const Op& op) { return op.has(kPackable); });
}

void Executor::add_to_pack(Block& block, unsigned lane, std::uint64_t linear) {
  const Extent index = coordinates(linear, shape_.grid);
  for (unsigned axis = 0; axis < 3; ++axis) block.index[axis][lane] = index[axis];
  packed_blocks_[lane] = {linear, lane};
  block.threads = lane + 1;
  block.warps[0].lanes |= lane_bit(lane);
  for (Observer* observer : execution_.observers) observer->on_block_start(packed_blocks_[lane]);
}

void Observer::on_packed_access(const Access& access, const PerLane<BlockId>& blocks) {
  PerLane<std::uint64_t> offset;
  Access alone = access;
  alone.offsets = &offset;
  alone.lanes = 1;
  alone.starts_request = true;
  alone.is_in_a_row = false;
  for (const unsigned lane : EachLane(access.lanes)) {
    alone.site.block = blocks[lane];
    alone.unchanged = access.unchanged >> lane & 1;
    offset[0] = (*access.offsets)[lane];
    on_access(alone);
  }
}

}  // namespace wbw::core
