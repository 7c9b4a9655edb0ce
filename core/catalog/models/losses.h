/// Turns the outputs of a graph into the terms of a loss, against seeded targets.
#pragma once

#include "core/graph/graph_builder.h"

namespace layerbench {

/// An output of a sigmoid or a softmax gets a cross-entropy, and any other the squared error. Gives the new outputs.
std::vector<TensorId> addLosses(GraphBuilder& builder, const std::vector<TensorId>& outputs, Optimizer optimizer);

} // namespace layerbench
