/// How much arithmetic and memory traffic one call of a graph needs at the least.
#pragma once

#include "core/graph/graph.h"
#include "core/graph/pass.h"

namespace layerbench {

struct Cost
{
    double flops = 0; ///< a multiply-add counts as two; a function of one element, however costly, as one
    double bytes = 0; ///< each input, weight, output and gradient read or written once
};

Cost costOf(const Graph& graph, Pass pass);

} // namespace layerbench
