// Which accesses within a launch are certain to come before which others.
//
// Each block has a clock that ticks when its threads synchronise. An access is ordered before a
// later one if they are by the same thread, or a barrier or warp operation came between them, or
// the first was published with a fence and a flag that the second thread has seen.
#pragma once

#include <memory>
#include <unordered_map>

#include "core/observer.hpp"

namespace wbw::checks {

/// A thread, numbered through the whole grid, at a time on its block's clock.
struct Moment {
  std::uint32_t thread = 0;
  std::uint32_t time = 0;
};

/// The history of one flag: who published what through it.
struct Flag {
  struct Release {
    std::uint32_t serial = 0;
    std::uint32_t time = 0;  ///< What came before this is published.
    bool reaches_only_block = false;
  };
  /// Knowledge of the first `releases` releases of a flag.
  struct Seen {
    const Flag* flag = nullptr;
    std::uint32_t releases = 0;
    bool only_own_block = false;
  };

  std::uint32_t releases = 0;
  /// By the first thread of what was published: one thread, a warp or a block.
  std::unordered_map<std::uint32_t, std::vector<Release>> by_thread, by_warp, by_block;
  /// What the publishers had themselves seen of other flags.
  std::vector<std::pair<std::uint32_t, Seen>> passed_on;
};

using Knowledge = std::vector<Flag::Seen>;

class BlockClock {
 public:
  void restart(std::uint32_t first_thread, std::uint32_t threads);
  /// After a barrier of the whole grid, nothing earlier matters.
  void forget();

  Moment now(std::uint32_t thread) {
    is_used_ = true;
    return {first_thread_ + thread, time_};
  }
  std::uint32_t time() const { return time_; }
  bool has(std::uint32_t grid_thread) const { return grid_thread - first_thread_ < threads_; }
  void join_cluster(std::vector<std::uint32_t> first_threads) {
    cluster_ = std::move(first_threads);
  }
  bool is_in_cluster(std::uint32_t grid_thread) const {
    for (const std::uint32_t first : cluster_) {
      if (grid_thread - first < threads_) return true;
    }
    return false;
  }
  /// 0 for the same thread, 1 for the same warp, 2 for the same block, else 3.
  int distance(std::uint32_t grid_thread, std::uint32_t thread) const {
    const std::uint32_t other = grid_thread - first_thread_;
    if (other >= threads_) return 3;
    return other == thread ? 0 : other / core::kWarpSize == thread / core::kWarpSize ? 1 : 2;
  }

  /// Whether `earlier` is ordered before `thread`'s present, leaving flags aside.
  bool is_synchronised(Moment earlier, std::uint32_t thread) const {
    const int apart = distance(earlier.thread, thread);
    if (apart == 3) return false;
    return apart == 0 || earlier.time < barrier_time_ || (apart == 1 && met_since(earlier, thread));
  }
  class View;
  bool was_published_to(Moment earlier, std::uint32_t thread) const;
  bool has_fenced(std::uint32_t thread) const;

  void barrier();
  void warp_sync(std::uint32_t warp, core::Mask lanes);
  void fence(std::uint32_t warp, core::Mask lanes, bool reaches_only_block);
  void release(Flag& flag, std::uint32_t thread);
  void acquire(const Flag& flag, std::uint32_t thread, bool only_own_block = false);
  /// A relaxed read of the flag, which counts only from the thread's next fence.
  void glimpse(const Flag& flag, std::uint32_t thread);

 private:
  struct WarpClock {
    std::uint32_t full_sync_time = 0;
    /// [a][b]: lane a is ordered after what lane b did before this time. For partial masks only.
    std::unique_ptr<core::PerLane<core::PerLane<std::uint32_t>>> met;
  };

  bool met_since(Moment earlier, std::uint32_t thread) const;
  bool search_flags(Moment earlier, std::uint32_t thread) const;
  void tick();

  std::uint32_t first_thread_ = 0;
  std::uint32_t threads_ = 0;
  std::uint32_t time_ = 0;
  bool is_used_ = false;
  std::uint32_t barrier_time_ = 0;
  std::vector<WarpClock> warps_;
  std::unordered_map<std::uint32_t, std::uint32_t> fence_times_;
  bool has_device_fence_ = false;
  bool fenced_before_sync_ = false;
  std::vector<std::uint32_t> cluster_;  ///< The first thread of each block, if there are several.
  /// For a thread and an earlier one: the time before which a search has found all published.
  mutable std::unordered_map<std::uint64_t, std::uint32_t> published_;
  Knowledge block_knowledge_;
  std::unordered_map<std::uint32_t, Knowledge> thread_knowledge_;
  std::unordered_map<std::uint32_t, Knowledge> glimpses_;
};

/// A clock as one warp sees it during one access. It is a copy, so that it can stay in registers.
class BlockClock::View {
 public:
  View(const BlockClock& clock, std::uint32_t warp)
      : clock_(clock),
        first_thread_(clock.first_thread_),
        threads_(clock.threads_),
        barrier_time_(clock.barrier_time_),
        warp_(warp) {}

  /// The distance to a moment that is not synchronised with this lane's present, or else 0.
  [[gnu::always_inline]] int gap(Moment earlier, unsigned lane) const {
    const std::uint32_t other = earlier.thread - first_thread_;
    if (other >= threads_) return 3;
    if (earlier.time < barrier_time_) return 0;
    if (other / core::kWarpSize != warp_) return 2;
    const std::uint32_t thread = warp_ * core::kWarpSize + lane;
    return other == thread || (earlier.time != clock_.time_ && clock_.met_since(earlier, thread))
               ? 0
               : 1;
  }
  bool is_before_barrier(Moment earlier) const {
    return earlier.thread - first_thread_ < threads_ && earlier.time < barrier_time_;
  }
  /// Of this block, since its last barrier.
  bool is_of_other_warp(Moment earlier) const {
    const std::uint32_t other = earlier.thread - first_thread_;
    return other < threads_ && earlier.time >= barrier_time_ && other / core::kWarpSize != warp_;
  }
  /// Whether all later lanes are sure to have the same gap as this one.
  [[gnu::always_inline]] bool is_alike_after(Moment earlier, unsigned lane) const {
    const std::uint32_t its_lane = earlier.thread - first_thread_ - warp_ * core::kWarpSize;
    return its_lane >= core::kWarpSize || earlier.time < barrier_time_ ||
           (its_lane < lane && earlier.time == clock_.time_);
  }

 private:
  const BlockClock& clock_;
  std::uint32_t first_thread_;
  std::uint32_t threads_;
  std::uint32_t barrier_time_;
  std::uint32_t warp_;
};

}  // namespace wbw::checks
