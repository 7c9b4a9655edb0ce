#include "backends/runtime/rewriting/slicing.h"

#include "backends/runtime/rewriting/examples.h"
#include "core/graph/slice_size.h"

namespace layerbench {

std::optional<Graph> sliceOf(const Graph& whole)
{
    const Index slices = sliceCountOf(whole);
    if (slices == 1)
        return std::nullopt;
    return withExamples(whole, whole.tensors[whole.inputs[0]].shape[0] / slices);
}

} // namespace layerbench
