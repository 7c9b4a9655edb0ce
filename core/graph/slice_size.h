/// How many examples of a model's inference go through all layers together, where an executor slices the batch.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

/// The number of equal slices. It is 1 where the batch should stay whole.
Index sliceCountOf(const Graph& graph);

} // namespace layerbench
