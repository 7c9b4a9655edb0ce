/// The same graph for fewer examples: a slice of a model's batch, or the subset that the reference can afford.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

/// Each input that is per example gets a first axis of this size, and all that follows from them shrinks with it.
/// The tensors keep their ids. Their data are still to be seeded from the whole graph.
Graph withExamples(const Graph& whole, Index count);

} // namespace layerbench
