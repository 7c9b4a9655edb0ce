#include "core/run/memory_estimate.h"

#include <algorithm>

namespace layerbench {

double memoryEstimate(const Graph& graph, Pass pass, const Contender& /*contender*/)
{
    double total = 0;
    double largest = 0;
    for (const TensorInfo& tensor : graph.tensors) {
        const double bytes = static_cast<double>(elementCount(tensor.shape)) * sizeof(float);
        const bool hasMoments = graph.training && tensor.role == TensorRole::Weight;
        total += bytes * (pass == Pass::Forward || !tensor.differentiable ? 1 : hasMoments ? 4 : 2);
        largest = std::max(largest, bytes);
    }
    return total + largest;
}

} // namespace layerbench
