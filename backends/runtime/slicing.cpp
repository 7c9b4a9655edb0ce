#include "backends/runtime/slicing.h"

#include "core/catalog/batch.h"

namespace layerbench {
namespace {

/// Each slice reads all weights again, and has to start each kernel. So it must move twice as much data as
/// there are weights, and enough to make those starts negligible.
Index examplesPerSlice(const Graph& graph, Index batch)
{
    constexpr Index activationsPerWeight = 2;
    constexpr Index fewestPerOp = 1 << 18;
    Index weights = 0;
    Index activations = 0;
    for (const TensorInfo& tensor : graph.tensors)
        (tensor.role == TensorRole::Weight ? weights : activations) += elementCount(tensor.shape);
    const Index fewest = std::max(activationsPerWeight * weights, fewestPerOp * std::ssize(graph.nodes));
    for (Index examples = 1; examples <= batch / 2; ++examples) {
        if (batch % examples == 0 && activations / batch * examples >= fewest)
            return examples;
    }
    return batch;
}

} // namespace

std::optional<Graph> sliceOf(const Case& model, const Graph& whole)
{
    const TensorInfo& input = whole.tensors[whole.inputs[0]];
    if (!whole.isModel || !input.perExample)
        return std::nullopt;
    const Index examples = examplesPerSlice(whole, input.shape[0]);
    if (examples == input.shape[0])
        return std::nullopt;
    Graph slice = lower(withBatch(model, examples));
    const bool isAlike = slice.tensors.size() == whole.tensors.size() &&
                         slice.shapesOf(slice.weights) == whole.shapesOf(whole.weights) &&
                         slice.shapesOf(slice.constants) == whole.shapesOf(whole.constants);
    return isAlike ? std::optional(std::move(slice)) : std::nullopt;
}

} // namespace layerbench
