/// Scales the seeded weights of a deep graph, so that its activations neither fade nor grow on the way.
#pragma once

#include "core/graph/graph.h"

namespace layerbench {

/// Follows an estimate of each tensor's mean square through the graph, and scales each product's kernel to give 1.
/// Offsets shrink, or they would drown what comes from the input, and an early error would never reach the output.
void scaleWeights(Graph& graph);

/// Whether nothing squashes the state, as with a ReLU for the activation or the gates.
bool hasUnboundedState(const ops::Recurrence& recurrence);

/// Of the seeded kernel that multiplies the state, with so many terms in each sum. It is weak enough that the state
/// neither blows up nor turns chaotic.
Distribution recurrentKernelDistribution(const ops::Recurrent& op, Index fanIn);

} // namespace layerbench
