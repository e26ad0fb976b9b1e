// Nodes that branch and loop. A condition is a word of device memory, and its handle is its
// address.
#include <cstring>

#include "runtime/graphs/nodes.hpp"
#include "runtime/memory.hpp"

namespace wbw::runtime {

std::optional<Task> task_of_condition(Session& s, cudaConditionalNodeParams& given) {
  const unsigned most = given.type == cudaGraphCondTypeIf      ? 2
                        : given.type == cudaGraphCondTypeWhile ? 1
                                                               : 1024;
  const auto found = s.graphs.conditions.find(given.handle);
  if (found == s.graphs.conditions.end() || given.size == 0 || given.size > most) return {};
  std::vector<cudaGraph_t>& bodies = found->second.bodies;
  bodies.resize(given.size);
  for (cudaGraph_t& body : bodies) delegate(s, [&] { return cudaGraphCreate(&body, 0); });
  given.phGraph_out = bodies.data();

  const auto run = [bodies, type = given.type, word = s.memory.at(given.handle)](
                       Session& later, cudaStream_t stream) {
    for (;;) {
      later.finish_queue();
      if (later.device().fault != cudaSuccess) return cudaSuccess;
      unsigned value = 0;
      std::memcpy(&value, word->data, sizeof value);
      const unsigned choice = type == cudaGraphCondTypeSwitch ? value : value == 0 ? 1 : 0;
      if (choice >= bodies.size()) return cudaSuccess;
      const cudaError_t result =
          task_of_graph(later.graphs.drafts[address_of(bodies[choice])]).issue(later, stream);
      if (result != cudaSuccess || type != cudaGraphCondTypeWhile) return result;
    }
  };
  return Task{cudaGraphNodeTypeConditional, run, {}, false, given.handle};
}

void reset_conditions(Session& s, const Graph& graph) {
  for (const auto& [id, node] : graph) {
    if (node.task.condition == 0) continue;
    const Condition& condition = s.graphs.conditions[node.task.condition];
    s.finish_queue();
    if (condition.start)
      std::memcpy(s.memory.at(node.task.condition)->data, &*condition.start, sizeof(unsigned));
    for (cudaGraph_t body : condition.bodies)
      reset_conditions(s, s.graphs.drafts[address_of(body)]);
  }
}

}  // namespace wbw::runtime

using namespace wbw::runtime;

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle* handle, cudaGraph_t graph,
                                             unsigned start, unsigned flags) {
  return on_graph(__func__, graph, [&](Session& s, Graph& /*found*/) {
    if (flags > cudaGraphCondAssignDefault)
      return refuse_flags(s, flags, "0 or cudaGraphCondAssignDefault");
    const Region* word = s.memory.allocate(Region::Kind::Variable, sizeof start, s.thread().device);
    if (word == nullptr) return cudaErrorMemoryAllocation;
    s.graphs.conditions[word->address].start = flags != 0 ? std::optional(start) : std::nullopt;
    return give(handle, word->address);
  });
}
