/// What a result will cost in memory and in time, before anything of it has run.
#pragma once

#include "core/graph/graph.h"
#include "core/report/report.h"

namespace layerbench {

using Seconds = std::chrono::duration<double>;

/// The bytes that one worker needs for a case: its tensors and their gradients, and a copy of the largest for
/// filling and checking it. A library's own buffers come on top.
double memoryEstimate(const Graph& graph, Pass pass);

/// Of starting the contender's worker, which every round does once.
Seconds startEstimate(const Contender& contender);

/// Of the result's next round, with its check if that is still to come. It is rough until a round has been measured.
Seconds roundEstimate(const Result& result);

/// Of all that is left to do.
Seconds runEstimate(const Report& report);

} // namespace layerbench
