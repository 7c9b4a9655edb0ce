/// How much memory a contender needs for a case, before anything of it has run.
#pragma once

#include "core/graph/graph.h"
#include "core/graph/pass.h"
#include "core/protocol/contender.h"

namespace layerbench {

/// The bytes that one worker needs for a case: its tensors and their gradients, and a copy of the largest for
/// filling and checking it. A library's own buffers come on top.
double memoryEstimate(const Graph& graph, Pass pass, const Contender& contender);

} // namespace layerbench
