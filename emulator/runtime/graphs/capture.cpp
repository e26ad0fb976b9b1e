// Recording a stream's work as a graph, in place of doing it.
#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "runtime/graphs/nodes.hpp"

namespace wbw::runtime {
namespace {

cudaError_t spoil(Session& s, Capture& spoilt, cudaError_t error, const std::string& what,
                  const std::string& cure) {
  const SourceLocation begun = checks::line_of(spoilt.begun);
  Finding finding =
      checks::error("invalid-capture", text(s.current_call, " ", what),
                    {text("The capture began", checks::at(begun),
                          ". Until it ends, work is only recorded. This call returns ",
                          error_name(s, error), ", and the capture gives no graph."),
                     cure});
  checks::relate(finding, begun, "the capture began here");
  if (!std::exchange(spoilt.is_invalid, true))
    s.report(std::move(finding), s.records.launch_under_way.value_or(HostPlace::here()));
  return error;
}

cudaError_t spoil_by_waiting(Session& s, Capture& spoilt,
                             cudaError_t error = cudaErrorStreamCaptureUnsupported) {
  return spoil(
      s, spoilt, error, "waits for work that is being captured",
      "Take the wait out of the captured part. Wait for the stream after cudaGraphLaunch.");
}

Capture* capture_of(Session& s, StreamId stream) {
  const auto found = s.graphs.capturing.find(stream);
  return found != s.graphs.capturing.end() ? &s.graphs.captures.at(found->second.capture) : nullptr;
}

// The default stream waits for every other that was not made non-blocking.
std::vector<Capture*> captures_behind(Session& s, StreamId stream) {
  std::vector<Capture*> found;
  for (const auto& [id, point] : s.graphs.capturing) {
    const Stream& other = s.queue.streams[id];
    if (other.waits_for_default_stream && stream == static_cast<StreamId>(other.device))
      found.push_back(capture_of(s, id));
  }
  return found;
}

cudaError_t refuse_default_stream(Session& s, StreamId stream) {
  cudaError_t result = cudaSuccess;
  for (Capture* each : captures_behind(s, stream)) {
    result =
        spoil(s, *each, cudaErrorStreamCaptureImplicit, "uses the default stream during a capture",
              "Give every launch, copy and library handle the stream that is being captured, and "
              "use the Async forms of cudaMemcpy and cudaMemset.");
  }
  return result;
}

// For an event that was last recorded in a capture.
cudaError_t refuse_if_over(Session& s, const CapturePoint& point) {
  const auto found = s.graphs.captures.find(point.capture);
  if (found != s.graphs.captures.end())
    return found->second.is_invalid ? cudaErrorInvalidValue : cudaSuccess;
  return refuse_argument(s, "an event that was last recorded during a capture",
                         "There it only stood for an edge of the graph. Record it again, after "
                         "cudaGraphLaunch.");
}

bool has_joined(const Graph& graph, const CapturePoint& last) {
  std::set<NodeId> reached = last.nodes;
  for (auto node = graph.rbegin(); node != graph.rend() && node->first > last.capture; ++node) {
    if (reached.count(node->first) == 0) return false;
    reached.insert(node->second.needs.begin(), node->second.needs.end());
  }
  return true;
}

cudaError_t refuse_idle_stream(Session& s) {
  return refuse_argument(s, "a stream that is not capturing",
                         "Call cudaStreamBeginCapture on it first.", cudaErrorIllegalState);
}

cudaError_t end_capture(Session& s, StreamId stream, cudaGraph_t* graph) {
  give(graph, nullptr);
  Capture* ended = capture_of(s, stream);
  if (ended == nullptr) {
    if (const cudaError_t refusal = refuse_default_stream(s, stream)) return refusal;
    return refuse_idle_stream(s);
  }
  if (ended->origin != stream) {
    return spoil(
        s, *ended, cudaErrorStreamCaptureUnmatched,
        "is given another stream than the capture began in",
        "Have the first stream wait for this one through an event, and end the capture there.");
  }
  const CapturePoint last = s.graphs.capturing[stream];
  cudaError_t result = ended->is_invalid ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
  if (result == cudaSuccess && !has_joined(s.graphs.drafts[ended->graph], last)) {
    result =
        spoil(s, *ended, cudaErrorStreamCaptureUnjoined, "leaves another stream's work unjoined",
              "Record an event at the end of each stream that was forked, and have the first "
              "stream wait for it.");
  }
  if (result == cudaSuccess) {
    give(graph, pointer_to<cudaGraph_t>(ended->graph));
  } else {
    s.graphs.drafts.erase(last.capture);
  }
  s.graphs.captures.erase(last.capture);
  auto& points = s.graphs.capturing;
  for (auto point = points.begin(); point != points.end();)
    point = point->second.capture == last.capture ? points.erase(point) : std::next(point);
  return result;
}

cudaError_t describe_capture(Session& s, StreamId stream, cudaStreamCaptureStatus* status) {
  if (!captures_behind(s, stream).empty()) return cudaErrorStreamCaptureImplicit;
  const Capture* found = capture_of(s, stream);
  return give(status, found == nullptr    ? cudaStreamCaptureStatusNone
                      : found->is_invalid ? cudaStreamCaptureStatusInvalidated
                                          : cudaStreamCaptureStatusActive);
}

/// `graph` is 0 for a new one.
cudaError_t begin_capture(Session& s, StreamId stream, cudaStreamCaptureMode mode,
                          std::uint64_t graph) {
  if (mode > cudaStreamCaptureModeRelaxed)
    return refuse_argument(s, "an unknown mode", "The usual one is cudaStreamCaptureModeGlobal.");
  if (const cudaError_t refusal = refuse_default_stream(s, stream)) return refusal;
  if (stream < s.devices.size()) {
    s.report("invalid-capture", "the default stream cannot be captured",
             {"The call returns cudaErrorStreamCaptureUnsupported, and the work that follows "
              "runs at once.",
              "Make a stream with cudaStreamCreate, and give it to the launches and copies."});
    return cudaErrorStreamCaptureUnsupported;
  }
  if (capture_of(s, stream) != nullptr)
    return refuse_argument(s, "a stream that is already capturing", "End that capture first.",
                           cudaErrorIllegalState);
  const std::uint64_t id = s.new_handle();
  s.graphs.captures[id] = {stream, mode, &s.thread(), HostPlace::here(), graph != 0 ? graph : id};
  s.graphs.drafts.try_emplace(s.graphs.captures[id].graph);
  s.graphs.capturing[stream] = {id};
  return cudaSuccess;
}

cudaError_t add_needs(Session& s, StreamId stream, const cudaGraphNode_t* nodes, size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    if (find_node(s, s.graphs.drafts[capture_of(s, stream)->graph], nodes[i]) == nullptr)
      return cudaErrorInvalidValue;
    s.graphs.capturing[stream].nodes.insert(address_of(nodes[i]));
  }
  return cudaSuccess;
}

}  // namespace

std::optional<cudaError_t> capture(Session& s, StreamId stream, const std::function<Task()>& task) {
  if (const cudaError_t refusal = refusal_of_stream(s, stream)) return refusal;
  Capture* found = capture_of(s, stream);
  if (found == nullptr) return std::nullopt;
  const NodeId node = s.new_handle();
  s.graphs.drafts[found->graph][node] = {task(),
                                         std::exchange(s.graphs.capturing[stream].nodes, {node})};
  return cudaSuccess;
}

cudaError_t refusal_of_stream(Session& s, StreamId stream) {
  const Capture* found = capture_of(s, stream);
  if (found == nullptr) return refuse_default_stream(s, stream);
  return found->is_invalid ? cudaErrorStreamCaptureInvalidated : cudaSuccess;
}

cudaError_t refuse_to_capture(Session& s, StreamId stream) {
  Capture* found = capture_of(s, stream);
  if (found == nullptr) return refuse_default_stream(s, stream);
  return spoil(s, *found, cudaErrorStreamCaptureUnsupported, "cannot be captured",
               "Make this call before the capture begins.");
}

cudaError_t fail_capture(Session& s, StreamId stream, cudaError_t error) {
  if (Capture* found = capture_of(s, stream)) found->is_invalid = true;
  return error;
}

cudaError_t refuse_unsafe_call(Session& s) {
  cudaError_t result = cudaSuccess;
  for (auto& [id, each] : s.graphs.captures) {
    if (each.mode == cudaStreamCaptureModeRelaxed) continue;
    if (each.mode == cudaStreamCaptureModeThreadLocal && each.thread != &s.thread()) continue;
    result = spoil(s, each, cudaErrorStreamCaptureUnsupported, "is called during a capture",
                   "A graph cannot repeat it. Allocate and wait before the capture or after it, or "
                   "use cudaMallocAsync and cudaFreeAsync.");
  }
  return result;
}

cudaError_t refuse_wait_in_capture(Session& s) {
  cudaError_t result = cudaSuccess;
  for (auto& [id, each] : s.graphs.captures) result = spoil_by_waiting(s, each);
  return result;
}

cudaError_t refuse_wait_in_capture(Session& s, StreamId stream) {
  if (Capture* found = capture_of(s, stream)) return spoil_by_waiting(s, *found);
  const cudaError_t refusal = refuse_default_stream(s, stream);
  return refusal != cudaSuccess ? refusal : refuse_unsafe_call(s);
}

cudaError_t refuse_captured_event(Session& s, cudaEvent_t event) {
  const auto found = s.graphs.events.find(address_of(event));
  if (found == s.graphs.events.end()) return cudaSuccess;
  if (const cudaError_t refusal = refuse_if_over(s, found->second)) return refusal;
  return spoil_by_waiting(s, s.graphs.captures.at(found->second.capture), cudaErrorCapturedEvent);
}

cudaError_t refuse_wait_in_capture(Session& s, cudaEvent_t event) {
  const cudaError_t refusal = refuse_captured_event(s, event);
  return refusal != cudaSuccess ? refusal : refuse_unsafe_call(s);
}

std::optional<cudaError_t> capture_record(Session& s, StreamId stream, cudaEvent_t event) {
  if (const cudaError_t refusal = refusal_of_stream(s, stream)) return refusal;
  s.graphs.events.erase(address_of(event));
  if (capture_of(s, stream) == nullptr) return std::nullopt;
  s.graphs.events[address_of(event)] = s.graphs.capturing[stream];
  return cudaSuccess;
}

std::optional<cudaError_t> capture_wait(Session& s, StreamId stream, cudaEvent_t event) {
  Capture* own = capture_of(s, stream);
  const auto recorded = s.graphs.events.find(address_of(event));
  if (recorded == s.graphs.events.end()) {
    if (own == nullptr || !s.events.at(address_of(event)).is_recorded) return std::nullopt;
    return spoil(s, *own, cudaErrorStreamCaptureIsolation,
                 "waits for an event from outside the capture",
                 "Wait for that event before the capture begins, or before cudaGraphLaunch.");
  }
  const CapturePoint& point = recorded->second;
  if (const cudaError_t refusal = refuse_if_over(s, point)) return fail_capture(s, stream, refusal);
  if (stream < s.devices.size())
    return spoil_by_waiting(s, s.graphs.captures.at(point.capture), cudaErrorStreamCaptureImplicit);
  CapturePoint& joined = s.graphs.capturing.try_emplace(stream, point).first->second;
  if (joined.capture != point.capture) {
    return spoil(s, s.graphs.captures.at(joined.capture), cudaErrorStreamCaptureMerge,
                 "would join two captures",
                 "Begin the capture in one stream only. Others become part of it by waiting for "
                 "its events.");
  }
  joined.nodes.insert(point.nodes.begin(), point.nodes.end());
  return cudaSuccess;
}

}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
  return on_stream(__func__, handle,
                   [&](Session& s, StreamId stream) { return begin_capture(s, stream, mode, 0); });
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* graph) {
  return on_stream(__func__, handle,
                   [&](Session& s, StreamId stream) { return end_capture(s, stream, graph); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t handle, cudaGraph_t graph,
                                          const cudaGraphNode_t* needs,
                                          const cudaGraphEdgeData* /*kinds*/, size_t count,
                                          cudaStreamCaptureMode mode) {
  return on_graph(__func__, graph, [&](Session& s, Graph& /*found*/) {
    const std::optional<StreamId> stream = find_stream(s, handle);
    if (!stream) return cudaErrorInvalidResourceHandle;
    const cudaError_t result = begin_capture(s, *stream, mode, address_of(graph));
    return result != cudaSuccess ? result : add_needs(s, *stream, needs, count);
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t handle, cudaGraphNode_t* needs,
                                                const cudaGraphEdgeData* /*kinds*/, size_t count,
                                                unsigned flags) {
  return on_stream(__func__, handle, [&](Session& s, StreamId stream) {
    if (capture_of(s, stream) == nullptr) return refuse_idle_stream(s);
    if (flags == cudaStreamSetCaptureDependencies) s.graphs.capturing[stream].nodes.clear();
    return add_needs(s, stream, needs, count);
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, cudaStreamCaptureStatus* status) {
  return on_stream(__func__, handle, [&](Session& s, StreamId stream) {
    return describe_capture(s, stream, status);
  });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** needs, const cudaGraphEdgeData** kinds,
                                     size_t* count) {
  return on_stream(__func__, handle, [&](Session& s, StreamId stream) {
    if (const Capture* found = capture_of(s, stream)) {
      CapturePoint& point = s.graphs.capturing[stream];
      point.listed.clear();
      for (const NodeId node : point.nodes)
        point.listed.push_back(pointer_to<cudaGraphNode_t>(node));
      give(id, point.capture);
      give(graph, pointer_to<cudaGraph_t>(found->graph));
      give(needs, point.listed.data());
      give(kinds, nullptr);
      give(count, point.listed.size());
    }
    return describe_capture(s, stream, status);
  });
}
