/// Works out in which layout the inputs of a model should come, so that its first ops need no Transpose.
#pragma once

#include "core/graph/graph.h"
#include "core/onnx/writing/layout.h"

namespace layerbench::writing {

/// ONNX's recurrent ops take [steps, batch, features].
inline const Layout stepsFirst{1, 0, 2};

/// A mean or a maximum over all axes between the batch and the channels.
bool isGlobalPooling(const ops::Reduce& op, std::size_t rank);

/// For each tensor, the layout that the first of its readers to have a preference wants. Without one, it is ours.
std::vector<Layout> wantedLayouts(const Graph& graph);

} // namespace layerbench::writing
