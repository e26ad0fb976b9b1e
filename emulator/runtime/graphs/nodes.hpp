// What the calls about graphs share.
#pragma once

#include "runtime/api.hpp"

namespace wbw::runtime {

cudaError_t on_graph(const char* call, cudaGraph_t handle, Body<Session&, Graph&> body);
cudaError_t on_graph(const char* call, cudaGraphExec_t handle, Body<Session&, Graph&> body);
/// Null, after a finding, if it is not in this graph.
Node* find_node(Session& s, Graph& graph, cudaGraphNode_t handle);
Task task_of_graph(const Graph& graph);
/// Makes the bodies, and names them in `given`.
std::optional<Task> task_of_condition(Session& s, cudaConditionalNodeParams& given);
void reset_conditions(Session& s, const Graph& graph);

}  // namespace wbw::runtime
