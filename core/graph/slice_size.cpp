#include "core/graph/slice_size.h"

namespace layerbench {

/// Each slice reads all weights again, and has to start each kernel. So it must move twice as much data as
/// there are weights, and enough to make those starts negligible.
Index sliceCountOf(const Graph& graph)
{
    if (!graph.isModel || !graph.tensors[graph.inputs[0]].perExample)
        return 1;
    constexpr Index activationsPerWeight = 2;
    constexpr Index fewestPerOp = 1 << 18;
    Index weights = 0;
    Index activations = 0;
    for (const TensorInfo& tensor : graph.tensors)
        (tensor.role == TensorRole::Weight ? weights : activations) += elementCount(tensor.shape);
    const Index fewest = std::max(activationsPerWeight * weights, fewestPerOp * std::ssize(graph.nodes));
    const Index batch = graph.tensors[graph.inputs[0]].shape[0];
    Index most = 1;
    for (Index divisor = 1; divisor <= batch / divisor; ++divisor) {
        for (const Index examples : {divisor, batch / divisor}) {
            if (batch % divisor == 0 && activations / batch * examples >= fewest)
                most = std::max(most, batch / examples);
        }
    }
    return most;
}

} // namespace layerbench
