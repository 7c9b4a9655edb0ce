/// How much arithmetic and memory traffic one call of a graph needs at the least.
#pragma once

#include "core/graph/graph.h"
#include "core/graph/pass.h"

namespace layerbench {

struct Cost
{
    double flops = 0;      ///< a multiply-add counts as two; a function of one element, however costly, as one
    double bytes = 0;      ///< each input, weight, output and gradient read or written once
    double fixedBytes = 0; ///< the part of those that is as wide in every data type: ids and quantised weights
};

/// In f32.
Cost costOf(const Graph& graph, Pass pass);
/// That cost in another type.
Cost costIn(DataType type, Cost inF32);

} // namespace layerbench
