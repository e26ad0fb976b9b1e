#include "checks/timeline.hpp"

#include <algorithm>

namespace wbw::checks {
namespace {

using core::AccessKind;
using Pending = Timeline::Pending;

SourceLocation place_of(const Pending& work) {
  return work.kernel_line.line != 0 ? work.kernel_line : line_of(work.place);
}

/// "the copy at sum.cu:12 reads"
std::string deed(const Pending& work) {
  return text(work.name, at(line_of(work.place)),
              work.kind == AccessKind::Read ? " reads" : " writes");
}

Finding stream_race(const Pending& earlier, const Pending& later, std::uint64_t address) {
  const bool is_graph = earlier.is_in_graph && later.is_in_graph;
  // A library's call goes by its own name.
  const std::string first = starts_with(later.name, "cu") ? deed(later) : capitalised(deed(later));
  Finding finding = error(
      "race",
      text(is_graph ? "two nodes of graphs" : "two streams", " race on ",
           memory_name(*later.region)),
      {text(first, " byte ", address - later.region->address, " of ", description(*later.region),
            is_graph ? ". With no edge between them, " : ". In another stream, ", deed(earlier),
            " it, and may not have finished."),
       is_graph
           ? "Only edges order the nodes of a graph. Make one node depend on the other: by hand, "
             "with cudaGraphAddDependencies, or in a capture, with one stream or an event."
           : "Only work in the same stream runs in order. Put both in one stream, or record an "
             "event "
             "after the first and call cudaStreamWaitEvent before the second."},
      "stream-race");
  finding.where = place_of(later);
  relate(finding, place_of(earlier), "the other access");
  if (later.kernel_line.line != 0) relate(finding, line_of(later.place), "launched here");
  if (earlier.kernel_line.line != 0) relate(finding, line_of(earlier.place), "the other launch");
  return finding;
}

Finding early_use(const Pending& work) {
  Finding finding = error(
      "race", "memory is used before its stream may have allocated it",
      {text(capitalised(deed(work)), " ", description(*work.region),
            ". That allocation is queued in another stream, which this one has not waited for."),
       "Until then the pool may have lent the bytes to other work. Allocate them in the stream "
       "that uses them first, or make this stream wait for that one through an event."},
      "async-free");
  finding.where = line_of(work.place);
  return finding;
}

}  // namespace

bool Clock::covers(const Clock& other) const {
  return std::all_of(other.begin(), other.end(),
                     [&](const auto& entry) { return time_of(entry.first) >= entry.second; });
}

void join(Clock& clock, const Clock& other) {
  for (const auto& [stream, time] : other) clock[stream] = std::max(clock[stream], time);
}

std::vector<Timeline::Race> Timeline::add(const Work& work, const Footprint& footprint,
                                          const core::Program* program) {
  const std::uint64_t time = work.clock.time_of(work.stream);
  std::vector<Race> races;
  for (const auto& [part, bytes] : footprint.parts()) {
    const auto [region, line, kind] = part;
    const auto [entry, is_new] = pending_.try_emplace(
        {region->id, work.stream, time, work.place.hash(), line, kind},
        Pending{work.stream, time, region, kind, work.name, work.place, {}, {}, work.is_in_graph});
    Pending& later = entry->second;
    if (is_new && line != core::kCallersLine) later.kernel_line = program->location(line);
    later.bytes.add(bytes);
    if (const auto made = allocations_.find(region);
        made != allocations_.end() && !work.clock.covers(made->second))
      races.push_back({early_use(later), region->address});
    auto other = pending_.lower_bound({region->id, 0, 0, 0, 0, {}});
    while (other != pending_.end() && other->second.region == region) {
      const Pending& earlier = other++->second;
      const std::uint64_t awaited = work.clock.time_of(earlier.stream);
      if (earlier.time <= awaited) {
        other = pending_.lower_bound({region->id, earlier.stream, awaited + 1, 0, 0, {}});
      } else if (earlier.kind != kind || kind == AccessKind::Write) {
        const auto address = bytes.lowest_shared_with(earlier.bytes);
        if (!address) continue;
        races.push_back({stream_race(earlier, later, *address), *address});
        other = pending_.lower_bound({region->id, earlier.stream + 1, 0, 0, 0, {}});
      }
    }
  }
  return races;
}

void Timeline::add_allocation(const core::Region& region, StreamId stream, const Clock& clock) {
  allocations_[&region][stream] = clock.time_of(stream);
}

void Timeline::forget_up_to(const Clock& clock) {
  for (auto entry = pending_.begin(); entry != pending_.end();) {
    const bool is_done = entry->second.time <= clock.time_of(entry->second.stream);
    entry = is_done ? pending_.erase(entry) : std::next(entry);
  }
}

void Timeline::forget(const core::Region& region) {
  allocations_.erase(&region);
  pending_.erase(pending_.lower_bound({region.id, 0, 0, 0, 0, {}}),
                 pending_.lower_bound({region.id + 1, 0, 0, 0, 0, {}}));
}

std::optional<Finding> Timeline::check_free(const core::Region& region, const Clock& clock) const {
  for (const auto& [key, work] : pending_) {
    if (work.region != &region || work.time <= clock.time_of(work.stream)) continue;
    Finding finding = error(
        "race", "memory is freed while another stream may still be using it",
        {text("This call frees ", description(region), ". In another stream, ", deed(work),
              " it, and may not have finished."),
         "The pool may hand these bytes out again as soon as this stream gets here. Free them in "
         "the stream that uses them last, or make this stream wait for that one through an event."},
        "async-free");
    relate(finding, line_of(work.place), "the work that was not waited for");
    return finding;
  }
  return std::nullopt;
}

std::optional<Finding> Timeline::check_host_access(std::uint64_t address, bool writes) const {
  for (const auto& [key, work] : pending_) {
    if ((!writes && work.kind == AccessKind::Read) || !work.bytes.contains(address)) continue;
    Finding finding = error(
        "missing-sync",
        text("the host ", writes ? "writes " : "reads ", memory_name(*work.region),
             " that the device may still be using"),
        {text("This is byte ", address - work.region->address, " of ", description(*work.region),
              ". ", capitalised(deed(work)),
              " it, and the host has not waited for that to finish."),
         "Launches and asynchronous copies return at once. Call cudaDeviceSynchronize(), or wait "
         "for the stream or an event, before this line."},
        work.region->kind == core::Region::Kind::Managed ? "managed-too-soon" : "pinned-too-soon");
    relate(finding, line_of(work.place), "the work that was not waited for");
    return finding;
  }
  return std::nullopt;
}

}  // namespace wbw::checks
