/// Chooses how many examples of a model's inference go through all layers together. A few at a time need less memory
/// than the whole batch, and a layer finds what the one before it wrote in the caches.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

/// The graph of a slice, whose tensors have the same ids as those of `whole`. None where the batch should stay whole.
std::optional<Graph> sliceOf(const Graph& whole);

} // namespace layerbench
