// Making a graph by hand, and changing its nodes.
#include "runtime/graphs/nodes.hpp"

#include "runtime/launch.hpp"
#include "runtime/memory.hpp"

namespace wbw::runtime {
namespace {

using MadeTask = std::optional<Task>;
using Maker = std::function<MadeTask(Session&)>;

Maker kernel_task(const cudaKernelNodeParams* given) {
  return [given](Session& s) -> MadeTask {
    const core::Kernel* kernel = given != nullptr ? find_kernel(s, given->func) : nullptr;
    if (kernel == nullptr ||
        (given->kernelParams == nullptr && !kernel->source->parameters.empty()))
      return {};
    LaunchRequest request{given->gridDim, given->blockDim, given->sharedMemBytes, nullptr,
                          HostPlace::here()};
    request.stub = given->func;
    return task_of_launch(*kernel, request, given->kernelParams);
  };
}

/// For work that one call of the API can do, with a copy of its parameters.
template <class Parameters, class Call>
Maker task_by_call(cudaGraphNodeType type, const Parameters* given, Call call) {
  return [=](Session& /*s*/) -> MadeTask {
    if (given == nullptr) return {};
    return Task{type, [call, kept = *given](Session& s, cudaStream_t stream) {
                  return delegate(s, [&] { return call(s, kept, stream); });
                }};
  };
}

Maker copy_task(const cudaMemcpy3DParms* given) {
  return task_by_call(cudaGraphNodeTypeMemcpy, given,
                      [](Session&, const auto& box, cudaStream_t stream) {
                        return cudaMemcpy3DAsync(&box, stream);
                      });
}

Maker copy_task(const Transfer& transfer) {
  return [transfer](Session& /*s*/) { return task_of_copy(transfer); };
}

Maker fill_task(const cudaMemsetParams* given) {
  return [given](Session& /*s*/) -> MadeTask {
    const unsigned size = given != nullptr ? given->elementSize : 0;
    if (size != 1 && size != 2 && size != 4) return {};
    return task_of_fill(
        {{address_of(given->dst), given->pitch}, {}, {given->width * size, given->height, 1}},
        given->value, size);
  };
}

Maker host_task(const cudaHostNodeParams* given) {
  return task_by_call(cudaGraphNodeTypeHost, given,
                      [](Session&, const auto& host, cudaStream_t stream) {
                        return cudaLaunchHostFunc(stream, host.fn, host.userData);
                      });
}

cudaError_t refuse_parameters(Session& s) {
  return refuse_argument(s, "parameters that do not describe this kind of node",
                         "Start from a struct of zeros, and set each of its members.");
}

cudaError_t add_node(const char* call, cudaGraphNode_t* node, cudaGraph_t handle,
                     const cudaGraphNode_t* needs, std::size_t count, const Maker& make) {
  return on_graph(call, handle, [&](Session& s, Graph& graph) {
    if (node == nullptr || (needs == nullptr && count != 0)) return cudaErrorInvalidValue;
    const MadeTask task = make(s);
    if (!task) return refuse_parameters(s);
    Node made{*task};
    for (std::size_t i = 0; i < count; ++i) {
      if (find_node(s, graph, needs[i]) == nullptr) return cudaErrorInvalidValue;
      made.needs.insert(address_of(needs[i]));
    }
    const NodeId id = s.new_handle();
    graph[id] = std::move(made);
    return give(node, pointer_to<cudaGraphNode_t>(id));
  });
}

cudaError_t replace_task(Session& s, Node* node, const Maker& make) {
  if (node == nullptr) return cudaErrorInvalidValue;
  const MadeTask task = make(s);
  return task && task->type == node->task.type ? give(&node->task, *task) : refuse_parameters(s);
}

cudaError_t on_node(const char* call, cudaGraphNode_t handle, Body<Session&, Node&> body) {
  return api_call(call, [&](Session& s) {
    for (auto& [id, graph] : s.graphs.drafts) {
      if (graph.count(address_of(handle)) != 0) return body(s, graph[address_of(handle)]);
    }
    s.report_handle("a node of a graph",
                    "The node was never added, or its graph has been destroyed.");
    return cudaErrorInvalidValue;
  });
}

cudaError_t set_task(const char* call, cudaGraphNode_t handle, const Maker& make) {
  return on_node(call, handle,
                 [&](Session& s, Node& node) { return replace_task(s, &node, make); });
}

cudaError_t set_task(const char* call, cudaGraphExec_t handle, cudaGraphNode_t node,
                     const Maker& make) {
  return on_graph(call, handle, [&](Session& s, Graph& graph) {
    return replace_task(s, find_node(s, graph, node), make);
  });
}

}  // namespace
}  // namespace wbw::runtime

using namespace wbw::runtime;

#define WBW_WHERE \
  cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *needs, size_t count
#define WBW_ADD(maker) return add_node(__func__, node, graph, needs, count, maker)
#define WBW_KIND_OF_NODE(Kind, suffix, maker, ...)                                            \
  cudaError_t cudaGraphAdd##Kind##Node##suffix(WBW_WHERE, __VA_ARGS__) { WBW_ADD(maker); }    \
  cudaError_t cudaGraph##Kind##NodeSetParams##suffix(cudaGraphNode_t node, __VA_ARGS__) {     \
    return set_task(__func__, node, maker);                                                   \
  }                                                                                           \
  cudaError_t cudaGraphExec##Kind##NodeSetParams##suffix(cudaGraphExec_t graph,               \
                                                         cudaGraphNode_t node, __VA_ARGS__) { \
    return set_task(__func__, graph, node, maker);                                            \
  }
WBW_KIND_OF_NODE(Kernel, , kernel_task(given), const cudaKernelNodeParams* given)
WBW_KIND_OF_NODE(Memcpy, , copy_task(given), const cudaMemcpy3DParms* given)
WBW_KIND_OF_NODE(Memcpy, 1D, copy_task(linear_transfer(to, from, bytes, kind)), void* to,
                 const void* from, size_t bytes, cudaMemcpyKind kind)
WBW_KIND_OF_NODE(Memset, , fill_task(given), const cudaMemsetParams* given)
WBW_KIND_OF_NODE(Host, , host_task(given), const cudaHostNodeParams* given)

cudaError_t cudaGraphAddMemAllocNode(WBW_WHERE, cudaMemAllocNodeParams* what) {
  WBW_ADD([=](Session& s) -> MadeTask {
    if (what == nullptr || what->bytesize == 0 ||
        allocate(s, &what->dptr, Region::Kind::Device, what->bytesize) != cudaSuccess)
      return {};
    s.memory.at(address_of(what->dptr))->allocation->belongs_to_graph = true;
    return Task{cudaGraphNodeTypeMemAlloc};
  });
}

cudaError_t cudaGraphAddMemFreeNode(WBW_WHERE, void* pointer) {
  WBW_ADD([=](Session& s) { return task_of_free(s, pointer); });
}

cudaError_t cudaGraphAddEmptyNode(WBW_WHERE) {
  WBW_ADD([](Session& /*s*/) { return Task{}; });
}

cudaError_t cudaGraphAddChildGraphNode(WBW_WHERE, cudaGraph_t child) {
  WBW_ADD([&](Session& s) {
    const auto found = s.graphs.drafts.find(address_of(child));
    return found != s.graphs.drafts.end() ? MadeTask(task_of_graph(found->second)) : std::nullopt;
  });
}

cudaError_t cudaGraphAddEventRecordNode(WBW_WHERE, cudaEvent_t event) {
  WBW_ADD([=](Session& /*s*/) { return task_of_record(event); });
}

cudaError_t cudaGraphAddEventWaitNode(WBW_WHERE, cudaEvent_t event) {
  WBW_ADD([=](Session& /*s*/) { return task_of_wait(event); });
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* needs,
                             const cudaGraphEdgeData* /*kinds*/, size_t count,
                             cudaGraphNodeParams* given) {
  WBW_ADD([=](Session& s) -> MadeTask {
    if (given == nullptr) return {};
    switch (given->type) {
      case cudaGraphNodeTypeKernel: return kernel_task(&given->kernel)(s);
      case cudaGraphNodeTypeMemcpy: return copy_task(&given->memcpy.copyParams)(s);
      case cudaGraphNodeTypeMemset: return fill_task(&given->memset)(s);
      case cudaGraphNodeTypeHost: return host_task(&given->host)(s);
      case cudaGraphNodeTypeEmpty: return Task{};
      case cudaGraphNodeTypeConditional: return task_of_condition(s, given->conditional);
      default: return {};
    }
  });
}

#undef WBW_KIND_OF_NODE
#undef WBW_ADD
#undef WBW_WHERE

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return on_node(__func__, node,
                 [&](Session& /*s*/, Node& found) { return give(type, found.task.type); });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* parameters) {
  return on_node(__func__, node, [&](Session& /*s*/, Node& found) {
    return found.task.kernel ? give(parameters, found.task.kernel->parameters)
                             : cudaErrorInvalidValue;
  });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t handle, cudaGraphNode_t node,
                                    unsigned is_enabled) {
  return on_graph(__func__, handle, [&](Session& s, Graph& graph) {
    Node* found = find_node(s, graph, node);
    return found != nullptr ? give(&found->is_enabled, is_enabled != 0) : cudaErrorInvalidValue;
  });
}
