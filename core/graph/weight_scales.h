/// Scales the seeded weights of a deep graph, so that its activations neither fade nor grow on the way.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

/// Follows an estimate of each tensor's mean square through the graph, and scales each product's kernel to give 1.
/// Offsets shrink, or they would drown what comes from the input, and an early error would never reach the output.
void scaleWeights(Graph& graph);

} // namespace layerbench
