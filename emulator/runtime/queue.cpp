// The queue, when its commands run, and the ways in which the host waits for them.
#include "runtime/queue.hpp"

#include <algorithm>
#include <utility>

#include "os/threads.hpp"
#include "runtime/room.hpp"
#include "runtime/trace.hpp"

namespace wbw::runtime {

void Queue::push(StreamId id, Command command) {
  order_with_default_stream(id);
  Stream& stream = streams[id];
  if (command.host_function) {
    ++host_functions_;
    stream.is_marked = true;
  }
  if (command.takes_time) {
    add_dependency(id, host);
    if (std::exchange(stream.is_marked, false)) ++stream.clock[id];
    stream.was_reported_busy = false;
  }
  command.work.stream = id;
  command.work.is_in_graph = graphs_being_launched > 0;
  command.work.clock = stream.clock;
  commands_.push_back(std::move(command));
}

Command Queue::take(const std::deque<Command>::iterator& place) {
  Command taken = std::move(*place);
  commands_.erase(place);
  if (taken.host_function) --host_functions_;
  return taken;
}

Command Queue::pop() { return take(commands_.begin()); }

std::optional<Command> Queue::take_ready() {
  Clock passed_over;  // For each stream, the time of the first such command.
  auto slow = commands_.end();
  for (auto command = commands_.begin(); command != commands_.end(); ++command) {
    const checks::Work& work = command->work;
    const auto is_awaited = [&](const auto& entry) {
      return work.clock.time_of(entry.first) >= entry.second;
    };
    if (std::any_of(passed_over.begin(), passed_over.end(), is_awaited)) continue;
    if (!command->host_function && !command->is_slow) return take(command);
    if (command->is_slow && slow == commands_.end()) slow = command;
    passed_over[work.stream] = work.clock.time_of(work.stream);
  }
  return slow != commands_.end() ? std::optional(take(slow)) : std::nullopt;
}

const Command* Queue::first_host_function(const Clock& point) const {
  if (!has_host_function()) return nullptr;
  const auto found = std::find_if(commands_.begin(), commands_.end(), [&](const Command& command) {
    const StreamId id = command.work.stream;
    return command.host_function && point.time_of(id) >= command.work.clock.time_of(id);
  });
  return found != commands_.end() ? &*found : nullptr;
}

void Queue::remove_host_function(StreamId id) {
  const auto found = std::find_if(commands_.begin(), commands_.end(), [&](const Command& command) {
    return command.host_function && command.work.stream == id;
  });
  if (found != commands_.end()) take(found);
}

Clock Queue::mark(StreamId id) {
  streams[id].is_marked = true;
  return streams[id].clock;
}

Clock Queue::mark_anew(StreamId id) {
  order_with_default_stream(id);
  ++streams[id].clock[id];
  return mark(id);
}

Clock Queue::mark_all() {
  Clock all;
  for (const auto& [id, stream] : streams) join(all, mark(id));
  return all;
}

void Queue::add_dependency(StreamId id, const Clock& point) { join(streams[id].clock, point); }

void Queue::order_with_default_stream(StreamId id) {
  const Stream& own = streams[id];
  const auto default_stream = static_cast<StreamId>(own.device);
  if (id != default_stream) {
    if (own.waits_for_default_stream) add_dependency(id, mark(default_stream));
    return;
  }
  for (const auto& [other_id, other] : streams) {
    if (other_id != id && other.device == own.device && other.waits_for_default_stream)
      add_dependency(id, mark(other_id));
  }
}

// A non-blocking stream that is yet to be made will not wait for what has been issued before it.
bool Session::streams_may_race() const {
  static const bool may_make_such_a_stream = os::program_imports("cudaStreamCreateWith") ||
                                             os::program_imports("cuStreamCreate") ||
                                             os::program_imports("cudaGraphLaunch");
  return may_make_such_a_stream || queue.streams.size() > devices.size();
}

void Session::submit(StreamId stream, Command command) {
  // A GPU's queue holds about as many before a call blocks.
  constexpr std::size_t kMostCommands = 1024;
  const bool is_host_function = static_cast<bool>(command.host_function);
  const bool is_visible = command.is_visible_to_host;
  const bool uses_memory = command.takes_time;
  thread().slept = os::time_slept();
  queue.push(stream, std::move(command));
  if (is_host_function) host_functions.expect(*this);
  if (queue.size() >= kMostCommands) {
    finish_queue();
  } else if (is_visible && uses_memory) {
    catch_up(stream);
  } else if (is_visible || is_tracing()) {
    // A trace shows each command with its call.
    run_queue();
  }
}

void Session::run_queue() {
  while (const std::optional<Command> ready = queue.take_ready()) {
    const Command& command = *ready;
    const core::Program* code = device_of(command.work.stream).program;
    checks::Footprint footprint(streams_may_race());
    command.run(footprint);
    for (auto& [finding, address] : timeline.add(command.work, footprint, code))
      records.add(std::move(finding), address);
    check_growth(*this);
  }
}

void Session::finish_queue() {
  run_queue();
  if (queue.has_host_function()) host_functions.finish(*this, queue.mark_all());
}

bool Session::catch_up(StreamId stream) {
  run_queue();
  if (!queue.has_host_function()) return true;
  queue.order_with_default_stream(stream);
  return host_functions.hurry(*this, queue.mark(stream));
}

// A sleep is no wait, so it excuses no use of memory. But a GPU would have got through its work.
void Session::notice_sleep() {
  run_queue();
  for (auto& [id, stream] : queue.streams) stream.was_reported_busy = true;
  for (auto& [handle, event] : events) event.was_reported_busy = true;
  for (Device& each : devices) each.host_knows_fault = each.fault != cudaSuccess;
}

void Session::learn(const Clock& point) {
  join(queue.host, point);
  timeline.forget_up_to(queue.host);
}

// Other commands run too, since a GPU may well have finished more than those awaited.
cudaError_t Session::wait_for(const Clock& point, Device& waited, bool prints) {
  host_functions.finish(*this, point);
  ++records.host_counters["synchronisations"];
  learn(point);
  if (prints) waited.print_output();
  waited.is_output_due = !waited.output.empty();
  waited.host_knows_fault = waited.fault != cudaSuccess;
  return waited.fault;
}

cudaError_t Session::wait_for_stream(StreamId stream) {
  queue.order_with_default_stream(stream);
  return wait_for(queue.mark(stream), device_of(stream));
}

cudaError_t Session::wait_for_device(int number) {
  Clock everything;
  std::vector<StreamId> destroyed;
  for (const auto& [id, stream] : queue.streams) {
    if (stream.device != number) continue;
    join(everything, queue.mark(id));
    if (stream.is_destroyed) destroyed.push_back(id);
  }
  const cudaError_t fault = wait_for(everything, devices[number]);
  // Or a program that makes a stream in each round would get ever slower.
  for (const StreamId id : destroyed) {
    queue.streams.erase(id);
    queue.host.erase(id);
    for (auto& [other_id, other] : queue.streams) other.clock.erase(id);
    for (auto& [handle, event] : events) event.clock.erase(id);
  }
  return fault;
}

}  // namespace wbw::runtime
