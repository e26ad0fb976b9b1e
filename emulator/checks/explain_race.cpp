// The words for a race between two threads of a launch.
#include "checks/races.hpp"

namespace wbw::checks {
namespace {

using core::AccessKind;

/// Whether each thread seems meant to have elements of its own, as opposed to sharing a total or
/// the bins of a histogram.
bool has_overlapping_owners(const Race& race) {
  constexpr unsigned kTooManyForChance = 4;
  if (!race.has_two_writers || race.lanes_in_order == 0) return false;
  // With few lanes to go by: one of the two threads would begin at this element.
  return race.lanes_in_order >= kTooManyForChance ||
         (race.element != 0 &&
          (race.element == race.threads[0] || race.element == race.threads[1]));
}

std::string advice_on_owners(const Race& race, std::uint32_t threads_per_block) {
  const std::string fact = "Two threads took the same element, which should have one owner. ";
  if (race.region.kind == core::Region::Kind::Shared) {
    return fact +
           "Check the index, and the stride of any loop. If one thread is meant to come after the "
           "other, put __syncthreads() between their turns.";
  }
  if (threads_per_block == 1) {
    return fact +
           "Check the index, and the stride of any loop: to pass over the other blocks' elements, "
           "it steps by gridDim.x.";
  }
  return fact +
         "Check the index, and the stride of any loop: to pass over the other threads' elements, "
         "it steps by gridDim.x * blockDim.x.";
}

std::string advice(const Race& race, std::uint32_t threads_per_block) {
  const auto [a, b] = race.threads;
  if (race.follows_ordered_flag) {
    return "If a flag is meant to order them, the writer must store it with release and the reader "
           "load it with acquire, both at device scope. Where one thread does that for a whole "
           "block, the block needs a barrier before the release and after the acquire.";
  }
  if (race.follows_flag) {
    return "If a lock or a flag is meant to order them, the writer needs a __threadfence() between "
           "its work and the atomic that hands over. Otherwise give each block its own elements.";
  }
  if (race.region.kind == core::Region::Kind::Shared &&
      a / threads_per_block != b / threads_per_block) {
    return "The blocks of a cluster run at their own pace, and __syncthreads() orders only one of "
           "them. Put cluster.sync() between the two accesses.";
  }
  if (has_overlapping_owners(race)) return advice_on_owners(race, threads_per_block);
  if (race.is_update) {
    return "Both threads took the same element. Each reads the old value and writes a new one, so "
           "updates get lost. Give each thread an element of its own or, if they are meant to "
           "share a total, use an atomic such as atomicAdd.";
  }
  if (a / threads_per_block != b / threads_per_block) {
    return "Blocks run in any order, and cannot wait for each other. Give each its own elements "
           "to write, read from a separate buffer, or split the work into two launches.";
  }
  if (race.usages[0].kind == AccessKind::Write && race.usages[1].kind == AccessKind::Write &&
      race.usages[0].line == race.usages[1].line) {
    return "Both threads took the same element, and only one of the values survives. Does the "
           "index leave out threadIdx, or one of its directions?";
  }
  if (a % threads_per_block / core::kWarpSize == b % threads_per_block / core::kWarpSize) {
    return "Nothing keeps threads in step, even inside a warp. Put __syncthreads() between the two "
           "accesses, or __syncwarp() if one warp is all that takes part.";
  }
  return "The warps of a block run at their own pace. Put __syncthreads() between the two "
         "accesses.";
}

}  // namespace

Finding explain_race(const Race& race, const LaunchContext& context) {
  const auto threads_per_block = static_cast<std::uint32_t>(core::volume(context.shape.block));
  const auto name = [&](std::size_t party) {
    return context.thread_name(race.threads[party] / threads_per_block,
                               race.threads[party] % threads_per_block);
  };
  const bool later_writes =
      race.usages[1].kind == AccessKind::Write || race.usages[0].kind == AccessKind::Read;
  const std::size_t writer = later_writes ? 1 : 0;
  const Usage& other = race.usages[1 - writer];
  const SourceLocation elsewhere = context.locate(other.line);

  if (race.is_stale_read) {
    const SourceLocation written = context.locate(race.usages[0].line);
    Finding stale = error(
        "stale-read", "__ldg reads memory that this launch has written",
        {text(capitalised(name(1)), " read element ", race.element, " of ",
              description(race.region), " through the read-only cache, after ", name(0), " ",
              past_tense(race.usages[0].kind), " it", at(written),
              ". That cache may still hold the old value, whatever barrier or fence lies between."),
         "Keep __ldg for data that no thread of the launch changes. Read this with an ordinary "
         "load, through a volatile pointer if another block wrote it."});
    stale.where = context.locate(race.usages[1].line);
    relate(stale, written, "written here");
    return stale;
  }

  Finding finding;
  finding.kind = "race";
  if (race.region.kind == core::Region::Kind::Shared) finding.topic = "shared-race";
  if (race.follows_flag) finding.topic = "fence-race";
  if (race.follows_ordered_flag) finding.topic = "order-race";
  finding.where = context.locate(race.usages[writer].line);
  finding.message = "two threads race on " + memory_name(race.region);
  finding.explanation = {
      text(capitalised(name(writer)), " ", past_tense(race.usages[writer].kind), " element ",
           race.element, " of ", description(race.region), ", and ", name(1 - writer), " ",
           past_tense(other.kind), " it",
           other.line == race.usages[writer].line ? " on this line too" : at(elsewhere),
           ". Nothing decides which comes first."),
      advice(race, threads_per_block)};
  relate(finding, elsewhere, "the other access");
  return finding;
}

}  // namespace wbw::checks
