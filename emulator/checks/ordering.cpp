#include "checks/ordering.hpp"

#include <algorithm>

namespace wbw::checks {
namespace {

using core::EachLane;
using core::kWarpSize;

void learn(Knowledge& knowledge, Flag::Seen seen) {
  const auto known = std::find_if(knowledge.begin(), knowledge.end(), [&](const Flag::Seen& other) {
    return other.flag == seen.flag && other.only_own_block == seen.only_own_block;
  });
  if (known == knowledge.end()) {
    knowledge.push_back(seen);
  } else {
    known->releases = std::max(known->releases, seen.releases);
  }
}

void learn_all(Knowledge& knowledge, const Knowledge& more) {
  for (const Flag::Seen seen : more) learn(knowledge, seen);
}

}  // namespace

void BlockClock::restart(std::uint32_t first_thread, std::uint32_t threads) {
  first_thread_ = first_thread;
  threads_ = threads;
  cluster_.clear();
  forget();
}

void BlockClock::forget() {
  if (!glimpses_.empty()) glimpses_.clear();
  if (time_ == 0 && !warps_.empty() && fence_times_.empty() && thread_knowledge_.empty() &&
      block_knowledge_.empty()) {
    return;
  }
  time_ = barrier_time_ = 0;
  has_device_fence_ = fenced_before_sync_ = false;
  warps_.clear();
  warps_.resize((threads_ + kWarpSize - 1) / kWarpSize);
  fence_times_.clear();
  published_.clear();
  block_knowledge_.clear();
  thread_knowledge_.clear();
}

// Time that no access has used need not pass, which keeps the numbers small.
void BlockClock::tick() {
  if (is_used_) ++time_;
  is_used_ = false;
}

bool BlockClock::met_since(Moment earlier, std::uint32_t thread) const {
  const WarpClock& warp = warps_[thread / kWarpSize];
  const std::uint32_t other_lane = (earlier.thread - first_thread_) % kWarpSize;
  return earlier.time < warp.full_sync_time ||
         (warp.met && earlier.time < (*warp.met)[thread % kWarpSize][other_lane]);
}

void BlockClock::barrier() {
  tick();
  barrier_time_ = time_;
  fenced_before_sync_ = !fence_times_.empty();
  if (thread_knowledge_.empty()) return;
  for (const auto& [thread, knowledge] : thread_knowledge_) learn_all(block_knowledge_, knowledge);
  thread_knowledge_.clear();
}

void BlockClock::warp_sync(std::uint32_t warp, core::Mask lanes) {
  tick();
  fenced_before_sync_ = !fence_times_.empty();
  WarpClock& clock = warps_[warp];
  if (core::count_lanes(lanes) == std::min(threads_ - warp * kWarpSize, kWarpSize)) {
    clock.full_sync_time = time_;
  } else {
    if (!clock.met) clock.met = std::make_unique<core::PerLane<core::PerLane<std::uint32_t>>>();
    core::PerLane<std::uint32_t> pooled{};
    for (const unsigned lane : EachLane(lanes)) {
      for (unsigned other = 0; other < kWarpSize; ++other) {
        pooled[other] = std::max(pooled[other], (*clock.met)[lane][other]);
      }
      pooled[lane] = time_;
    }
    for (const unsigned lane : EachLane(lanes)) (*clock.met)[lane] = pooled;
  }
  if (thread_knowledge_.empty()) return;
  Knowledge pooled;
  for (const unsigned lane : EachLane(lanes))
    learn_all(pooled, thread_knowledge_[warp * kWarpSize + lane]);
  for (const unsigned lane : EachLane(lanes)) thread_knowledge_[warp * kWarpSize + lane] = pooled;
}

void BlockClock::fence(std::uint32_t warp, core::Mask lanes, bool reaches_only_block) {
  tick();
  has_device_fence_ = has_device_fence_ || !reaches_only_block;
  for (const unsigned lane : EachLane(lanes)) {
    const std::uint32_t thread = warp * kWarpSize + lane;
    fence_times_[thread] = time_;
    if (const auto seen = glimpses_.extract(thread))
      learn_all(thread_knowledge_[thread], seen.mapped());
  }
}

// The writers may fence, meet at a barrier, and leave it to one thread to raise the flag.
bool BlockClock::has_fenced(std::uint32_t thread) const {
  return !fence_times_.empty() && (fenced_before_sync_ || fence_times_.count(thread) != 0);
}

void BlockClock::release(Flag& flag, std::uint32_t thread) {
  const std::uint32_t serial = flag.releases++;
  const auto publish = [&](auto& releases, std::uint32_t first, std::uint32_t time) {
    if (time != 0) releases[first_thread_ + first].push_back({serial, time, !has_device_fence_});
  };
  const auto own_fence = fence_times_.find(thread);
  if (own_fence != fence_times_.end()) publish(flag.by_thread, thread, own_fence->second);
  const WarpClock& warp = warps_[thread / kWarpSize];
  const std::uint32_t warp_start = thread / kWarpSize * kWarpSize;
  publish(flag.by_warp, warp_start, warp.full_sync_time);
  for (unsigned lane = 0; warp.met && lane < kWarpSize; ++lane) {
    publish(flag.by_thread, warp_start + lane, (*warp.met)[thread % kWarpSize][lane]);
  }
  publish(flag.by_block, 0, barrier_time_);
  for (const Knowledge* knowledge : {&block_knowledge_, &thread_knowledge_[thread]}) {
    for (const Flag::Seen seen : *knowledge) {
      if (seen.flag != &flag) flag.passed_on.emplace_back(serial, seen);
    }
  }
}

void BlockClock::acquire(const Flag& flag, std::uint32_t thread, bool only_own_block) {
  learn(thread_knowledge_[thread], {&flag, flag.releases, only_own_block});
}

void BlockClock::glimpse(const Flag& flag, std::uint32_t thread) {
  learn(glimpses_[thread], {&flag, flag.releases});
}

bool BlockClock::was_published_to(Moment earlier, std::uint32_t thread) const {
  const std::uint64_t pair = std::uint64_t{thread} << 32 | earlier.thread;
  const auto known = published_.find(pair);
  if (known != published_.end() && earlier.time < known->second) return true;
  if (!search_flags(earlier, thread)) return false;
  published_[pair] = earlier.time + 1;
  return true;
}

bool BlockClock::search_flags(Moment earlier, std::uint32_t thread) const {
  Knowledge to_visit = block_knowledge_;
  if (const auto own = thread_knowledge_.find(thread); own != thread_knowledge_.end()) {
    to_visit.insert(to_visit.end(), own->second.begin(), own->second.end());
  }
  const std::uint32_t within_block = earlier.thread % threads_;
  const auto tells = [&](Flag::Seen seen) {
    const auto covers = [&](const auto& releases, std::uint32_t first) {
      const auto found = releases.find(first);
      return found != releases.end() &&
             std::any_of(found->second.rbegin(), found->second.rend(), [&](const Flag::Release& r) {
               return r.serial < seen.releases && earlier.time < r.time &&
                      (!(r.reaches_only_block || seen.only_own_block) || has(earlier.thread));
             });
    };
    return covers(seen.flag->by_thread, earlier.thread) ||
           covers(seen.flag->by_warp, earlier.thread - within_block % kWarpSize) ||
           covers(seen.flag->by_block, earlier.thread - within_block);
  };
  if (std::any_of(to_visit.begin(), to_visit.end(), tells)) return true;
  std::unordered_map<const Flag*, std::uint32_t> visited;
  for (std::size_t next = 0; next < to_visit.size(); ++next) {
    const Flag::Seen seen = to_visit[next];
    if (seen.releases <= visited[seen.flag]) continue;
    if (tells(seen)) return true;
    std::uint32_t& followed = visited[seen.flag];
    for (const auto& [serial, further] : seen.flag->passed_on) {
      if (serial >= followed && serial < seen.releases) to_visit.push_back(further);
    }
    followed = std::max(followed, seen.releases);
  }
  return false;
}

}  // namespace wbw::checks
