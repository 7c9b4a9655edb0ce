/// Finds the runs of ops that an engine may merge.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

/// How many nodes from `first` on form a chain, in which each output but the last is read once, and by the next node.
/// A reshape is in no chain but its own.
std::size_t chainLength(const Graph& graph, std::size_t first);

} // namespace layerbench
