/// What a graph's tensors add up to under each way of holding them, whoever runs it.
#pragma once

#include "core/graph/graph.h"
#include "core/graph/pass.h"

namespace layerbench {

/// In elements. A reshape is a view, and takes none.
struct MemoryDemand
{
    double fixedBytes = 0;   ///< in bytes: the given tensors that keep a type of their own, as ids do
    double given = 0;        ///< the other inputs, the weights and the upstream gradients
    double results = 0;      ///< the outputs, the gradients of inputs and weights, and the optimizer's state
    double largestGiven = 0; ///< of one tensor
    double largestResult = 0;

    double intermediates = 0; ///< all of them
    double largestIntermediate = 0;
    double gradients = 0; ///< of the intermediates, and the parts of each gradient that has to be summed
    /// The intermediates that are needed at one time, where each is freed after its last use. In a pass with
    /// gradients, the operands of products are needed until the end.
    double live = 0;
    double liveWhenFused = 0; ///< the same, where element-wise ops overwrite their operand

    bool reusesBuffers = false; ///< whether our executor does, outside `eager` mode
    double slices = 1;          ///< into which our executor cuts the batch in `fused` mode
};

MemoryDemand memoryDemandOf(const Graph& graph, Pass pass);

} // namespace layerbench
