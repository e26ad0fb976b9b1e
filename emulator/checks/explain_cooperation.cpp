// The words for mistakes with the tensor cores, asynchronous copies, clusters and whole grids.
#include "checks/faults.hpp"
#include "core/mbarrier.hpp"

namespace wbw::checks {

using core::Fault;

namespace {

Finding explain_tile(const Fault& fault, const std::string& who) {
  const std::uint64_t unit = 16 / fault.bytes;
  if (fault.number % unit == 0) {
    return error("misaligned", "this tile does not start at an aligned address",
                 {text(who, " gave wmma a pointer that lies ", fault.address % 16,
                       " bytes past a multiple of 16. CUDA asks for a multiple of 32."),
                  text("Start each tile at a column that is a multiple of ", 2 * unit,
                       ", and declare a shared array with alignas(32).")},
                 "fragment");
  }
  return error("misaligned", "the rows of this tile are not aligned",
               {text(who, " gave wmma a row length of ", fault.number, " elements, which is ",
                     fault.number * fault.bytes, " bytes. It must be a multiple of 16 bytes."),
                text("Pad the rows to a multiple of ", unit, " elements.")},
               "fragment");
}

Finding explain_phase(const core::Mbarrier& barrier, const std::string& who) {
  const std::int64_t bytes = barrier.bytes;
  const std::int64_t pending = barrier.pending;
  std::string lack =
      text("still needs ", pending, " of its ", std::int64_t{barrier.expected}, " arrivals");
  std::string cure =
      "The count given to its init must be the number of arrivals in each phase. Also check that "
      "the parity that is waited for changes each time that the barrier is used again.";
  if (pending < 0) lack = text("has had ", counted(-pending, "arrival"), " too many");
  if (pending == 0) {
    lack = bytes > 0 ? text("expects ", counted(bytes, "byte"), " more than its copies bring")
                     : text("has been sent ", counted(-bytes, "byte"), " more than it expects");
    cure =
        "expect_tx must be given exactly the bytes of the copies that report to this phase. A "
        "tensor copy counts its whole box, even a part that lies outside the tensor.";
  }
  return error("step-limit", "deadlock: this barrier's phase never completes",
               {text(who, " waits for an mbarrier that ", lack, ". A GPU hangs here."), cure},
               "mbarrier");
}

Finding explain_barrier(const Fault& fault, const std::string& who) {
  const std::string cure =
      fault.text.empty() ? "The count must be the number of threads that arrive or wait with this "
                           "barrier's number."
      : fault.text == "warpgroup"
          ? "wgmma is the work of four whole warps, the first of which has a number divisible by 4."
          : text("Every thread of the ", fault.text,
                 " must call sync() equally often. Move it out of any branch or loop whose "
                 "condition differs between threads.");
  return error("divergent-barrier", "this barrier never opens",
               {text(who, " waits here for ", fault.address, " threads, and only ", fault.number,
                     " arrive."),
                cure},
               "reference");
}

const char* topic_of(Fault::Kind kind) {
  switch (kind) {
    case Fault::Kind::PartOfWarp:
    case Fault::Kind::UnevenTile: return "fragment";
    case Fault::Kind::EarlyRead: return "early-read";
    case Fault::Kind::EarlySums: return "early-sums";
    case Fault::Kind::MisalignedBox:
    case Fault::Kind::InvalidTensorMap: return "tensor-map";
    case Fault::Kind::InvalidRank:
    case Fault::Kind::OwnerMayExit: return "cluster";
    default: return "reference";
  }
}

}  // namespace

std::optional<Finding> explain_cooperation(const FoldedFault& folded,
                                           const LaunchContext& context) {
  const Fault& fault = folded.first;
  const std::string who = culprit(folded, context);
  const SourceLocation start = context.locate(fault.other_line);
  const auto mistake = [&](const char* kind, const char* message, const std::string& fact,
                           const std::string& cure) {
    return error(kind, message, {fact, cure}, topic_of(fault.kind));
  };
  const auto too_early = [&](const char* message, const std::string& fact, const char* cure) {
    Finding finding = mistake("race", message, fact + the_others(folded), cure);
    relate(finding, start, "started here");
    return finding;
  };
  switch (fault.kind) {
    case Fault::Kind::PartOfWarp:
      return mistake(
          "divergent-barrier", "only part of a warp runs this matrix instruction",
          text(who, " is one of ", core::count_lanes(static_cast<core::Mask>(fault.address)),
               " lanes that get here. A matrix is spread over the registers of all 32."),
          "Give blocks a multiple of 32 threads, and guard by the warp's tile, not by "
          "the thread: every lane of a warp must take the same way.");
    case Fault::Kind::UnevenTile:
      return mistake("divergent-barrier", "the lanes of a warp name different tiles",
                     who + " gave wmma another pointer than the first lane of its warp did.",
                     "A whole warp moves one tile. Compute its address from the number of the "
                     "warp, such as threadIdx.x / 32, and not from that of the thread.");
    case Fault::Kind::MisalignedTile: return explain_tile(fault, who);
    case Fault::Kind::EarlyRead:
      return too_early(
          "shared memory is read before its copy has arrived",
          text(who, " read byte ", fault.address - folded.region->address, " of ",
               description(*folded.region), ". The asynchronous copy", at(start),
               " may still be on its way there."),
          "Committing a copy does not complete it, and nor does __syncthreads(). First wait for "
          "the copy's group or for its barrier. To read what other threads copied, meet them after "
          "that.");
    case Fault::Kind::EarlySums:
      return too_early(
          "sums are used before their wgmma has finished",
          text(who, " uses a result of the wgmma", at(start), ", which may still be running."),
          "Put wgmma.commit_group after the products, and wgmma.wait_group before "
          "the first use of their sums.");
    case Fault::Kind::CopyOutsideShared:
      return mistake("invalid-copy", "this asynchronous copy does not lead to shared memory",
                     who + " gave it a destination, or a barrier, that lies elsewhere.",
                     "The destination comes first. Inline PTX needs its address from "
                     "__cvta_generic_to_shared.");
    case Fault::Kind::BulkSize:
      return mistake(
          "invalid-copy", "a bulk copy cannot have this size",
          text(who, " asked for ", fault.number, " bytes."),
          "The size counts bytes. It must be a multiple of 16, and fit in shared memory.");
    case Fault::Kind::MisalignedBox:
      return mistake("misaligned", "this tensor copy's shared memory is not aligned",
                     text(who, " gave an address that lies ", fault.address % 128,
                          " bytes past a multiple of 128."),
                     "Declare the array with alignas(128), or alignas(1024) for a swizzle, and "
                     "make each stage's size a multiple of that.");
    case Fault::Kind::InvalidTensorMap:
      return mistake(
          "invalid-handle", "this copy cannot use its tensor map",
          fault.number == 0 ? who + " gave something that cuTensorMapEncodeTiled has not filled in."
                            : text(who, " gave ", counted(fault.address, "coordinate"),
                                   " for a map of ", counted(fault.number, "dimension"), "."),
          "Check that call's result, and pass the map as a const __grid_constant__ CUtensorMap.");
    case Fault::Kind::BarrierNeverOpens: return explain_barrier(fault, who);
    case Fault::Kind::PhaseNeverEnds: return explain_phase(core::Mbarrier::of(fault.address), who);
    case Fault::Kind::NotCooperative:
      return mistake("trap", "the grid cannot meet at a barrier in an ordinary launch",
                     who +
                         " called sync() on the grid. Its blocks need not all be running at once, "
                         "so a GPU ends the kernel.",
                     "Launch it with cudaLaunchCooperativeKernel, or split it into two launches.");
    case Fault::Kind::InvalidRank:
      return mistake(
          "out-of-bounds", "there is no such shared memory in the cluster",
          fault.number < 0
              ? who + " asked for another block's copy of something that is not shared memory."
              : text(who, " asked for the block of rank ", fault.number, ", and its cluster has ",
                     counted(core::volume(context.shape.cluster), "block"), "."),
          "Ranks count from 0 within each cluster. Its size comes from __cluster_dims__, or "
          "from an attribute of the launch.");
    case Fault::Kind::OwnerMayExit:
      return mistake(
          "use-after-free", "use of the shared memory of a block that may have finished",
          text(who, " used the shared memory of rank ", fault.number,
               " in its cluster. Nothing keeps that block from finishing first, and its "
               "shared memory ends with it."),
          "Call cluster.sync() once more, after the last use of another block's memory.");
    default: return std::nullopt;
  }
}

}  // namespace wbw::checks
