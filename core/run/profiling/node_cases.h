/// An op of a user's model as a case of the catalogue, so that it can be raced alone.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

/// The canonical text of a case that does the same work on tensors of the same sizes. Empty where there is none.
std::string caseTextOf(const Graph& graph, const Node& node);

} // namespace layerbench
