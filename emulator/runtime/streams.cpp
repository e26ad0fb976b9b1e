// The calls about streams and events.
#include <algorithm>
#include <utility>

#include "runtime/api.hpp"
#include "runtime/host/causes.hpp"

namespace wbw::runtime {
namespace {

/// Streams that belong to a thread are numbered from here, far above every handle.
constexpr StreamId kOwnStreams = StreamId{1} << 62;

bool is_default_stream_per_thread = false;

StreamId own_stream(Session& s) {
  ThreadState& thread = s.thread();
  if (thread.own_streams == 0) thread.own_streams = kOwnStreams + s.new_handle() * s.devices.size();
  const StreamId id = thread.own_streams + thread.device;
  s.queue.streams[id].device = thread.device;
  // A reset destroys it, and it is then made anew.
  s.queue.streams[id].is_destroyed = false;
  return id;
}

/// Whether the program made it, and so may name and destroy it.
bool is_created(const Session& s, StreamId id) {
  return id >= s.devices.size() && id < kOwnStreams;
}

}  // namespace

cudaError_t refuse_other_device(Session& s, const std::string& headline, const std::string& fact,
                                const HostPlace& created, const HostPlace& place) {
  Finding finding = checks::error(
      "wrong-device", headline,
      {fact + " The call fails with cudaErrorInvalidResourceHandle.",
       "A stream or an event belongs to the device that was current when it was created. Give each "
       "device its own: call cudaSetDevice, and create them afterwards."});
  checks::relate(finding, checks::line_of(created), "created here");
  s.report(std::move(finding), place);
  return cudaErrorInvalidResourceHandle;
}

std::optional<StreamId> find_stream(Session& s, cudaStream_t handle) {
  s.records.call_under_way.stream = handle;
  if (handle == cudaStreamPerThread || (handle == nullptr && is_default_stream_per_thread))
    return own_stream(s);
  if (handle == nullptr || handle == cudaStreamLegacy) return s.thread().device;
  const auto found = s.queue.streams.find(address_of(handle));
  if (found != s.queue.streams.end() && is_created(s, found->first) && !found->second.is_destroyed)
    return found->first;
  s.report_handle("a stream", "The stream was never created, or has been destroyed.");
  return std::nullopt;
}

Task task_of_record(cudaEvent_t event) {
  return {cudaGraphNodeTypeEventRecord, [event](Session& s, cudaStream_t stream) {
            return delegate(s, [&] { return cudaEventRecord(event, stream); });
          }};
}

Task task_of_wait(cudaEvent_t event) {
  return {cudaGraphNodeTypeWaitEvent, [event](Session& s, cudaStream_t stream) {
            return delegate(s, [&] { return cudaStreamWaitEvent(stream, event); });
          }};
}

cudaError_t on_stream(const char* call, cudaStream_t handle, Body<Session&, StreamId> body) {
  return api_call(call, [&](Session& s) {
    const std::optional<StreamId> stream = find_stream(s, handle);
    return stream ? body(s, *stream) : cudaErrorInvalidResourceHandle;
  });
}

namespace {

Event* find_event(Session& s, cudaEvent_t handle) {
  s.records.call_under_way.events.push_back(handle);
  const auto event = s.events.find(address_of(handle));
  if (event != s.events.end()) return &event->second;
  s.report_handle("an event",
                  "The event was never created with cudaEventCreate, or has been destroyed.");
  return nullptr;
}

cudaError_t on_event(const char* call, cudaEvent_t handle, Body<Session&, Event&> body) {
  return api_call(call, [&](Session& s) {
    Event* event = find_event(s, handle);
    return event != nullptr ? body(s, *event) : cudaErrorInvalidResourceHandle;
  });
}

// Unfinished work is busy the first time that the host asks, and done the next.
cudaError_t poll(Session& s, const Clock& clock, int device, bool& was_busy) {
  if (!s.queue.host.covers(clock) && !std::exchange(was_busy, true)) return cudaErrorNotReady;
  if (!s.host_functions.hurry(s, clock)) return cudaErrorNotReady;
  return s.wait_for(clock, s.devices[device], /*prints=*/false);
}

cudaError_t record_event(const char* call, cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return on_event(call, event, [&](Session& s, Event& found) {
    const std::optional<StreamId> id = find_stream(s, stream);
    if (!id) return cudaErrorInvalidResourceHandle;
    // The one flag matters only to graphs.
    if (flags > cudaEventRecordExternal) return refuse_flags(s, flags, "cudaEventRecordDefault");
    if (const int device = s.queue.streams[*id].device; device != found.device) {
      return refuse_other_device(s, "this event is recorded in a stream of another device",
                                 text("The event was created on device ", found.device,
                                      checks::at(checks::line_of(found.created)),
                                      ", but the stream is on device ", device, "."),
                                 found.created, HostPlace::here());
    }
    const auto captured = flags == cudaEventRecordExternal
                              ? capture(s, *id, [&] { return task_of_record(event); })
                              : capture_record(s, *id, event);
    if (captured == cudaSuccess) found.is_recorded = true;
    if (captured) return *captured;
    const auto stamp = [&s, event](auto& /*footprint*/) {
      const auto living = s.events.find(address_of(event));
      if (living != s.events.end() && living->second.is_timed)
        living->second.recorded_at = std::chrono::steady_clock::now();
    };
    s.queue.order_with_default_stream(*id);
    found.clock = s.queue.mark(*id);
    found.is_recorded = true;
    found.was_reported_busy = false;
    // A timed event also measures the host's own work, so it cannot be left until later.
    s.submit(*id, {{"the event"}, stamp, found.is_timed || found.is_shared, /*takes_time=*/false});
    return cudaSuccess;
  });
}

int greatest_priority(Session& s) {
  return s.device().properties.streamPrioritiesSupported != 0 ? -5 : 0;
}

cudaError_t create_stream(const char* call, cudaStream_t* stream, unsigned flags,
                          int priority = 0) {
  return api_call(call, [&](Session& s) {
    if (stream == nullptr) return cudaErrorInvalidValue;
    if (flags > cudaStreamNonBlocking)
      return refuse_flags(s, flags, "cudaStreamDefault or cudaStreamNonBlocking");
    const std::uint64_t handle = s.new_handle();
    s.queue.streams[handle] = {s.thread().device, flags != cudaStreamNonBlocking,
                               std::clamp(priority, greatest_priority(s), 0)};
    s.queue.streams[handle].created = HostPlace::here();
    return give(stream, pointer_to<cudaStream_t>(handle));
  });
}

cudaError_t create_event(const char* call, cudaEvent_t* event, unsigned flags) {
  return api_call(call, [&](Session& s) {
    if (event == nullptr) return cudaErrorInvalidValue;
    if (flags > (cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess) ||
        (flags & (cudaEventDisableTiming | cudaEventInterprocess)) == cudaEventInterprocess) {
      return refuse_flags(s, flags,
                          "made of cudaEventBlockingSync, cudaEventDisableTiming and "
                          "cudaEventInterprocess, and the last needs the second");
    }
    const std::uint64_t handle = s.new_handle();
    s.events[handle] = {s.thread().device, (flags & cudaEventDisableTiming) == 0};
    s.events[handle].is_shared = (flags & cudaEventInterprocess) != 0;
    s.events[handle].created = HostPlace::here();
    return give(event, pointer_to<cudaEvent_t>(handle));
  });
}

}  // namespace
}  // namespace wbw::runtime

using namespace wbw::runtime;

void __wbwUsePerThreadDefaultStream() { is_default_stream_per_thread = true; }

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return create_stream(__func__, stream, 0); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return create_stream(__func__, stream, flags);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return create_stream(__func__, stream, flags, priority);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return api_call(__func__, [&](Session& s) {
    give(least, 0);
    give(greatest, greatest_priority(s));
    return cudaSuccess;
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return on_stream(__func__, stream, [&](Session& s, StreamId id) {
    if (const cudaError_t refusal = refuse_to_capture(s, id)) return refusal;
    return give(flags, s.queue.streams[id].waits_for_default_stream ? 0 : cudaStreamNonBlocking);
  });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return on_stream(__func__, stream, [&](Session& s, StreamId id) {
    if (const cudaError_t refusal = refusal_of_stream(s, id)) return refusal;
    return give(priority, s.queue.streams[id].priority);
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return on_stream(__func__, stream, [](Session& s, StreamId id) {
    if (!is_created(s, id)) return cudaErrorInvalidResourceHandle;
    s.queue.streams[id].is_destroyed = true;
    for (const StreamId side : s.graphs.side_streams[id]) s.queue.streams[side].is_destroyed = true;
    s.graphs.side_streams.erase(id);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return on_stream(__func__, stream, [](Session& s, StreamId id) {
    if (const cudaError_t refusal = refuse_wait_in_capture(s, id)) return refusal;
    return s.wait_for_stream(id);
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return on_stream(__func__, stream, [](Session& s, StreamId id) {
    if (const cudaError_t refusal = refuse_wait_in_capture(s, id)) return refusal;
    return poll(s, s.queue.mark(id), s.queue.streams[id].device,
                s.queue.streams[id].was_reported_busy);
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return on_stream(__func__, stream, [&](Session& s, StreamId id) {
    if (const cudaError_t refusal = refusal_of_stream(s, id)) return refusal;
    if (flags > cudaEventWaitExternal) return refuse_flags(s, flags, "0");
    const Event* awaited = find_event(s, event);
    if (awaited == nullptr) return cudaErrorInvalidResourceHandle;
    const auto captured = flags == cudaEventWaitExternal
                              ? capture(s, id, [&] { return task_of_wait(event); })
                              : capture_wait(s, id, event);
    if (captured) return *captured;
    s.queue.add_dependency(id, awaited->clock);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return create_event(__func__, event, 0); }

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return create_event(__func__, event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return on_event(__func__, event, [&](Session& s, Event& /*found*/) {
    s.events.erase(address_of(event));
    s.graphs.events.erase(address_of(event));
    return cudaSuccess;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return record_event(__func__, event, stream, 0);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  return record_event(__func__, event, stream, flags);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return on_event(__func__, event, [&](Session& s, Event& found) {
    if (const cudaError_t refusal = refuse_wait_in_capture(s, event)) return refusal;
    return s.wait_for(Clock(found.clock), s.devices[found.device]);
  });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return on_event(__func__, event, [&](Session& s, Event& found) {
    if (const cudaError_t refusal = refuse_wait_in_capture(s, event)) return refusal;
    return poll(s, Clock(found.clock), found.device, found.was_reported_busy);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return on_event(__func__, start, [&](Session& s, const Event& first) {
    const Event* last = find_event(s, stop);
    if (last == nullptr) return cudaErrorInvalidResourceHandle;
    for (cudaEvent_t event : {start, stop}) {
      if (!s.events[address_of(event)].can_be_timed()) return cudaErrorInvalidResourceHandle;
      if (const cudaError_t refusal = refuse_captured_event(s, event)) return refusal;
    }
    if (first.device != last->device) {
      return refuse_other_device(s, "the time is asked between events of two devices",
                                 text("The first event is on device ", first.device,
                                      " and the second on device ", last->device, "."),
                                 last->created, HostPlace::here());
    }
    if (!s.queue.host.covers(first.clock) || !s.queue.host.covers(last->clock)) {
      s.report(wbw::checks::error(
                   "missing-sync", "the time is read before the events have happened",
                   {"Recording an event only puts it in the queue, so this call returns "
                    "cudaErrorNotReady. Call cudaEventSynchronize on the second event first."},
                   "event-timing"),
               HostPlace::here());
      return cudaErrorNotReady;
    }
    const std::chrono::duration<float, std::milli> elapsed = last->recorded_at - first.recorded_at;
    say_that_times_are_not_a_gpus(s);
    s.records.call_under_way.milliseconds = elapsed.count();
    return give(milliseconds, elapsed.count());
  });
}
