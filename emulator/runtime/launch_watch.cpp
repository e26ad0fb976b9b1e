#include "runtime/launch_watch.hpp"

#include <algorithm>

#include "os/room.hpp"
#include "runtime/room.hpp"

namespace wbw::runtime {

// A byte of data, one of shadow, and two of the race check's if its records do not pack.
constexpr std::uint64_t kCostOfAByte = 4;

LaunchWatch::LaunchWatch(const Session& s, const core::LaunchShape& shape)
    : session_(s), shape_(shape), progress_(stderr, shape.kernel->name, core::volume(shape.grid)) {}

void LaunchWatch::restart() {
  progress_.erase();
  // One core keeps no journal, so it may fit where several did not.
  if (now_.need != 0) os::return_freed_memory();
  now_ = Attempt();
}

void LaunchWatch::pulse(std::uint64_t newly_finished_blocks) {
  const std::lock_guard lock(mutex_);
  now_.blocks = std::min(now_.blocks + newly_finished_blocks, core::volume(shape_.grid));
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - now_.start;
  if (time.count() < now_.next_look) return;
  now_.next_look = time.count() + 0.02;
  progress_.show(time.count(), now_.blocks);
  check_memory();
}

// No one can tell beforehand what a kernel will touch. But once it has taken a good deal, the rate
// at which its later blocks took it shows where it will end.
void LaunchWatch::check_memory() {
  const Sample latest{os::resident_bytes(), now_.blocks};
  if (!now_.first) {
    now_.first = latest;
    now_.room = room_left(session_);
  }
  const std::uint64_t growth = latest.resident - std::min(latest.resident, now_.first->resident);
  const std::uint64_t plenty = std::clamp<std::uint64_t>(now_.room / 4, kLargeWork, 512 << 20);
  if (!now_.halfway && growth >= plenty / 2) now_.halfway = latest;
  if (growth < plenty) return;
  std::uint64_t need = growth;
  const Sample halfway = now_.halfway.value_or(latest);
  if (latest.blocks > halfway.blocks && latest.resident > halfway.resident) {
    const std::uint64_t remaining = core::volume(shape_.grid) - latest.blocks;
    const double more = static_cast<double>(latest.resident - halfway.resident) /
                        static_cast<double>(latest.blocks - halfway.blocks) *
                        static_cast<double>(remaining);
    // Blocks that share their data take less and less, and none can touch more than there is.
    const std::uint64_t most = kCostOfAByte * bytes_allocated(session_);
    need = std::max(growth, static_cast<std::uint64_t>(std::min(static_cast<double>(growth) + more,
                                                                static_cast<double>(most))));
  }
  // Long blocks give no rate. They may not go far if even the data would not fit.
  const bool is_hopeless = latest.blocks == halfway.blocks &&
                           bytes_allocated(session_) > now_.room &&
                           growth >= std::min(now_.room / 2, 4 * plenty);
  if (need <= now_.room && !is_hopeless) return;
  now_.need = need;
  now_.is_need_estimated = need > growth;
  throw std::bad_alloc();
}

Finding LaunchWatch::explain_lack_of_memory() const {
  // The estimate itself varies from run to run, and a report must not.
  const std::string allocated =
      text("The program has allocated ", rounded_size(bytes_allocated(session_)), ". ");
  Finding finding = out_of_memory(
      session_, "the launch of " + shape_.kernel->name,
      text(allocated, "What the kernel touches of that, with the checks' records of it, ",
           now_.is_need_estimated
               ? "could take up to " + rounded_size(kCostOfAByte * bytes_allocated(session_))
               : "goes on growing"),
      now_.room);
  if (now_.need == 0) {
    finding.explanation.front() =
        allocated + "The system refused the emulator more for its checks. Is `ulimit -v` set?";
  }
  return finding;
}

}  // namespace wbw::runtime
