// The calls about whole graphs. A launch spreads the nodes over streams, so that the check of
// streams finds a missing edge as a race.
#include <algorithm>
#include <fstream>

#include "runtime/graphs/nodes.hpp"

namespace wbw::runtime {
namespace {

/// Each node comes after those that it needs. A cycle leaves some out.
std::vector<NodeId> in_order(const Graph& graph) {
  std::vector<NodeId> order;
  std::set<NodeId> placed;
  for (std::size_t before = 1; before != order.size();) {
    before = order.size();
    for (const auto& [id, node] : graph) {
      const auto is_placed = [&](NodeId needed) { return placed.count(needed) != 0; };
      if (std::all_of(node.needs.begin(), node.needs.end(), is_placed) && placed.insert(id).second)
        order.push_back(id);
    }
  }
  return order;
}

StreamId side_stream(Session& s, StreamId main, std::size_t number) {
  std::vector<StreamId>& sides = s.graphs.side_streams[main];
  if (number == sides.size()) sides.push_back(s.new_handle());
  Stream& side = s.queue.streams[sides[number]];
  side.device = s.queue.streams[main].device;
  side.waits_for_default_stream = side.is_destroyed = false;
  return sides[number];
}

cudaError_t issue(Session& s, const Graph& graph, cudaStream_t handle) {
  const std::optional<StreamId> main = find_stream(s, handle);
  if (!main) return cudaErrorInvalidResourceHandle;
  if (const auto result = capture(s, *main, [&] { return task_of_graph(graph); })) return *result;
  s.queue.order_with_default_stream(*main);
  const Clock start = s.queue.mark(*main);
  std::map<NodeId, Clock> ends;
  std::map<NodeId, StreamId> tails;  // The nodes that are the last in their streams so far.
  std::size_t branches = 0;
  cudaError_t result = cudaSuccess;
  ++s.queue.graphs_being_launched;
  for (const NodeId id : in_order(graph)) {
    const Node& node = graph.at(id);
    const auto tail = std::find_if(node.needs.begin(), node.needs.end(),
                                   [&](NodeId needed) { return tails.count(needed) != 0; });
    const StreamId stream = tail != node.needs.end() ? tails.extract(*tail).mapped()
                            : ends.empty()           ? *main
                                                     : side_stream(s, *main, branches++);
    s.queue.add_dependency(stream, start);
    for (const NodeId needed : node.needs) s.queue.add_dependency(stream, ends[needed]);
    if (node.is_enabled && node.task.issue && result == cudaSuccess)
      result = node.task.issue(s, stream == *main ? handle : pointer_to<cudaStream_t>(stream));
    ends[id] = s.queue.mark(stream);
    tails[id] = stream;
  }
  --s.queue.graphs_being_launched;
  for (const auto& [id, stream] : tails) s.queue.add_dependency(*main, ends[id]);
  return result;
}

cudaError_t on_any_graph(const char* call, std::map<std::uint64_t, Graph> Graphs::*kind,
                         const void* handle, Body<Session&, Graph&> body) {
  return api_call(call, [&](Session& s) {
    const auto found = (s.graphs.*kind).find(address_of(handle));
    if (found != (s.graphs.*kind).end()) return body(s, found->second);
    const bool is_draft = kind == &Graphs::drafts;
    s.report_handle(is_draft ? "a graph" : "an executable graph",
                    is_draft
                        ? "Its capture failed, or it was never created, or it has been destroyed."
                        : "It did not come from cudaGraphInstantiate, or has been destroyed.");
    return cudaErrorInvalidValue;
  });
}

/// Fills as much of `list` as `count` allows. Without a list it only counts.
cudaError_t give_nodes(const std::vector<NodeId>& ids, cudaGraphNode_t* list, std::size_t* count) {
  if (count == nullptr || list == nullptr) return give(count, ids.size());
  for (std::size_t i = 0; i < *count; ++i)
    list[i] = pointer_to<cudaGraphNode_t>(i < ids.size() ? ids[i] : 0);
  return give(count, std::min(*count, ids.size()));
}

cudaError_t list_nodes(const char* call, cudaGraph_t handle, bool only_roots, cudaGraphNode_t* list,
                       std::size_t* count) {
  return on_graph(call, handle, [&](Session& /*s*/, Graph& graph) {
    std::vector<NodeId> ids;
    for (const auto& [id, node] : graph) {
      if (!only_roots || node.needs.empty()) ids.push_back(id);
    }
    return give_nodes(ids, list, count);
  });
}

/// The graph with other numbers for its nodes, in the same order.
template <class Number>
Graph renumbered(const Graph& graph, Number next) {
  std::map<NodeId, NodeId> numbers;
  for (const auto& [id, node] : graph) numbers[id] = next();
  Graph copy;
  for (const auto& [id, node] : graph) {
    Node& twin = copy[numbers[id]] = {node.task};
    for (const NodeId needed : node.needs) twin.needs.insert(numbers[needed]);
  }
  return copy;
}

cudaGraphExecUpdateResult update(Graph& executable, const Graph& draft) {
  if (executable.size() != draft.size()) return cudaGraphExecUpdateErrorTopologyChanged;
  Graph next = renumbered(draft, [node = executable.begin()]() mutable { return node++->first; });
  for (auto& [id, node] : next) {
    if (node.needs != executable[id].needs) return cudaGraphExecUpdateErrorTopologyChanged;
    if (node.task.type != executable[id].task.type) return cudaGraphExecUpdateErrorNodeTypeChanged;
    node.is_enabled = executable[id].is_enabled;
  }
  executable = std::move(next);
  return cudaGraphExecUpdateSuccess;
}

cudaError_t instantiate(const char* call, cudaGraphExec_t* executable, cudaGraph_t handle) {
  return on_graph(call, handle, [&](Session& s, Graph& graph) {
    if (in_order(graph).size() != graph.size())
      return refuse_argument(
          s, "a graph with a cycle",
          "Some of its nodes depend on each other, so none of them could start.");
    const auto is_faulty = [](const auto& node) { return node.second.task.is_faulty; };
    if (std::any_of(graph.begin(), graph.end(), is_faulty)) return cudaErrorInvalidValue;
    const std::uint64_t id = s.new_handle();
    s.graphs.executables[id] = graph;
    return give(executable, pointer_to<cudaGraphExec_t>(id));
  });
}

cudaError_t add_draft(Session& s, cudaGraph_t* handle, Graph graph) {
  const std::uint64_t id = s.new_handle();
  s.graphs.drafts[id] = std::move(graph);
  return give(handle, pointer_to<cudaGraph_t>(id));
}

}  // namespace

cudaError_t on_graph(const char* call, cudaGraph_t handle, Body<Session&, Graph&> body) {
  return on_any_graph(call, &Graphs::drafts, handle, body);
}

cudaError_t on_graph(const char* call, cudaGraphExec_t handle, Body<Session&, Graph&> body) {
  return on_any_graph(call, &Graphs::executables, handle, body);
}

Node* find_node(Session& s, Graph& graph, cudaGraphNode_t handle) {
  const auto found = graph.find(address_of(handle));
  if (found != graph.end()) return &found->second;
  s.report_handle("a node of this graph", "The node was never added, or belongs to another graph.");
  return nullptr;
}

Task task_of_graph(const Graph& graph) {
  return {cudaGraphNodeTypeGraph,
          [graph](Session& s, cudaStream_t stream) { return issue(s, graph, stream); }};
}

}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return api_call(__func__, [&](Session& s) {
    return flags != 0 ? refuse_flags(s, flags, "0") : add_draft(s, graph, {});
  });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t original) {
  return on_graph(__func__, original, [&](Session& s, Graph& graph) {
    return add_draft(s, clone, renumbered(graph, [&] { return s.new_handle(); }));
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t handle) {
  return on_graph(__func__, handle, [&](Session& s, Graph& /*graph*/) {
    s.graphs.drafts.erase(address_of(handle));
    return cudaSuccess;
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t handle, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, const cudaGraphEdgeData* /*kinds*/,
                                     size_t count) {
  return on_graph(__func__, handle, [&](Session& s, Graph& graph) {
    if (count != 0 && (from == nullptr || to == nullptr)) return cudaErrorInvalidValue;
    for (std::size_t i = 0; i < count; ++i) {
      Node* later = find_node(s, graph, to[i]);
      if (later == nullptr || find_node(s, graph, from[i]) == nullptr) return cudaErrorInvalidValue;
      later->needs.insert(address_of(from[i]));
    }
    return cudaSuccess;
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return list_nodes(__func__, graph, false, nodes, count);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return list_nodes(__func__, graph, true, nodes, count);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t handle, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              cudaGraphEdgeData* /*kinds*/, size_t* count) {
  return on_graph(__func__, handle, [&](Session& /*s*/, Graph& graph) {
    std::vector<NodeId> earlier;
    std::vector<NodeId> later;
    for (const auto& [id, node] : graph) {
      earlier.insert(earlier.end(), node.needs.begin(), node.needs.end());
      later.resize(earlier.size(), id);
    }
    if (from != nullptr) give_nodes(earlier, from, count);
    return give_nodes(later, to, count);
  });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t handle, const char* path, unsigned /*flags*/) {
  return on_graph(__func__, handle, [&](Session& /*s*/, Graph& graph) {
    constexpr std::array kNames{"kernel",   "copy", "memset", "host",     "graph",
                                "empty",    "wait", "record", "",         "",
                                "allocate", "free", "",       "condition"};
    std::ofstream file(path != nullptr ? path : "");
    file << "digraph {\n";
    for (const auto& [id, node] : graph) {
      file << "  " << id << " [label=" << kNames.at(node.task.type) << "]\n";
      for (const NodeId needed : node.needs) file << "  " << needed << " -> " << id << "\n";
    }
    return file << "}\n" << std::flush ? cudaSuccess : cudaErrorOperatingSystem;
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* executable, cudaGraph_t graph,
                                 unsigned long long /*flags*/) {
  return instantiate(__func__, executable, graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* executable, cudaGraph_t graph,
                                          unsigned long long /*flags*/) {
  return instantiate(__func__, executable, graph);
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t handle, cudaGraph_t newer,
                                cudaGraphExecUpdateResultInfo* outcome) {
  return on_graph(__func__, handle, [&](Session& s, Graph& executable) {
    const auto draft = s.graphs.drafts.find(address_of(newer));
    if (draft == s.graphs.drafts.end() || outcome == nullptr) return cudaErrorInvalidValue;
    // Programs try this and instantiate anew if it fails, so that is no finding.
    *outcome = {update(executable, draft->second), nullptr, nullptr};
    return outcome->result == cudaGraphExecUpdateSuccess ? cudaSuccess
                                                         : cudaErrorGraphExecUpdateFailure;
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t handle, cudaStream_t stream) {
  return on_graph(__func__, handle, [&](Session& s, Graph& /*graph*/) {
    return find_stream(s, stream) ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t stream) {
  return on_graph(__func__, handle, [&](Session& s, Graph& graph) {
    reset_conditions(s, graph);
    return issue(s, graph, stream);
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t handle) {
  return on_graph(__func__, handle, [&](Session& s, Graph& /*graph*/) {
    s.graphs.executables.erase(address_of(handle));
    return cudaSuccess;
  });
}

// A graph's memory is there from the making of its node, so the four attributes agree.
cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType /*attribute*/,
                                           void* bytes) {
  return api_call(__func__, [&](Session& s) {
    std::uint64_t total = 0;
    for (const auto& [id, region] : s.memory.live()) {
      if (region->device == device && region->allocation != nullptr &&
          region->allocation->belongs_to_graph)
        total += region->bytes;
    }
    return s.has_device(device) ? give(static_cast<std::uint64_t*>(bytes), total)
                                : cudaErrorInvalidDevice;
  });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return api_call(__func__, [&](Session& s) {
    return s.has_device(device) ? cudaSuccess : cudaErrorInvalidDevice;
  });
}
