#include "backends/runtime/rewriting/slicing.h"

#include "core/catalog/batch.h"
#include "core/graph/slice_size.h"

namespace layerbench {

std::optional<Graph> sliceOf(const Case& model, const Graph& whole)
{
    const Index slices = sliceCountOf(whole);
    if (slices == 1)
        return std::nullopt;
    Graph slice = lower(withBatch(model, whole.tensors[whole.inputs[0]].shape[0] / slices));
    const bool isAlike = slice.tensors.size() == whole.tensors.size() &&
                         slice.shapesOf(slice.weights) == whole.shapesOf(whole.weights) &&
                         slice.shapesOf(slice.constants) == whole.shapesOf(whole.constants);
    return isAlike ? std::optional(std::move(slice)) : std::nullopt;
}

} // namespace layerbench
