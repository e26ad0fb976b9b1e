// Graphs. A node remembers a call, and makes it again at each launch, with all its checks.
#pragma once

#include <functional>
#include <memory>
#include <set>

#include "cuda_runtime_api.h"
#include "runtime/queue.hpp"

namespace wbw::runtime {

class Session;

/// A kernel's launch, with its own copy of the arguments.
struct KernelCall {
  cudaKernelNodeParams parameters{};
  std::vector<std::vector<char>> arguments;
  std::vector<void*> addresses;
};

struct Task {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  std::function<cudaError_t(Session&, cudaStream_t)> issue{};
  std::shared_ptr<KernelCall> kernel{};
  bool is_faulty = false;  ///< Its graph cannot be instantiated.
  cudaGraphConditionalHandle condition = 0;
};

using NodeId = std::uint64_t;

struct Node {
  Task task;
  std::set<NodeId> needs{};
  bool is_enabled = true;
};

/// In the order of their making.
using Graph = std::map<NodeId, Node>;

struct Capture {
  StreamId origin = 0;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  const void* thread = nullptr;
  os::HostPlace begun{};
  std::uint64_t graph = 0;  ///< Among the drafts.
  bool is_invalid = false;
};

/// Where a capturing stream has got to, or had when it recorded an event.
struct CapturePoint {
  std::uint64_t capture = 0;
  std::set<NodeId> nodes{};
  std::vector<cudaGraphNode_t> listed{};  ///< As the program was last told of them.
};

struct Condition {
  std::optional<unsigned> start;  ///< Its value at each launch.
  std::vector<cudaGraph_t> bodies;
};

struct Graphs {
  std::map<std::uint64_t, Graph> drafts;
  std::map<std::uint64_t, Graph> executables;
  std::map<std::uint64_t, Capture> captures;
  std::map<StreamId, CapturePoint> capturing;
  std::map<std::uint64_t, CapturePoint> events;
  std::map<cudaGraphConditionalHandle, Condition> conditions;
  /// For the branches of graphs, by device and by the stream in which they are launched.
  std::map<StreamId, std::vector<StreamId>> side_streams;
};

// capture.cpp
/// The result of the call under way if a capture takes its work, or forbids it. Otherwise nothing.
std::optional<cudaError_t> capture(Session& s, StreamId stream, const std::function<Task()>& task);
/// cudaSuccess, unless the stream's capture is spoilt, or it is the default stream during one.
cudaError_t refusal_of_stream(Session& s, StreamId stream);
/// The same, but the call under way cannot be captured either.
cudaError_t refuse_to_capture(Session& s, StreamId stream);
/// Spoils the stream's capture, if it has one, and returns `error`.
cudaError_t fail_capture(Session& s, StreamId stream, cudaError_t error);
/// cudaSuccess, unless a capture that is not relaxed watches this thread.
cudaError_t refuse_unsafe_call(Session& s);
/// cudaSuccess, unless the event was last recorded in a capture.
cudaError_t refuse_captured_event(Session& s, cudaEvent_t event);
/// The same for a call that waits for the device, this stream or this event, or asks about it.
cudaError_t refuse_wait_in_capture(Session& s);
cudaError_t refuse_wait_in_capture(Session& s, StreamId stream);
cudaError_t refuse_wait_in_capture(Session& s, cudaEvent_t event);
std::optional<cudaError_t> capture_record(Session& s, StreamId stream, cudaEvent_t event);
std::optional<cudaError_t> capture_wait(Session& s, StreamId stream, cudaEvent_t event);

/// Makes another call of the API as a part of the one under way.
cudaError_t delegate(Session& s, const std::function<cudaError_t()>& call);

}  // namespace wbw::runtime
