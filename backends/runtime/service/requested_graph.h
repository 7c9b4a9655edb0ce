/// The graph of a `prepare` request, checked before any kernel relies on it.
#pragma once

#include "core/protocol/messages.h"

namespace layerbench {

/// Throws InputError where there is none, where an op reads a tensor that is not there, or where an op's axes, window
/// or output do not fit its operands. As in inferShape(), the sizes of weights are taken to fit.
const Graph& graphOf(const PrepareRequest& request);

/// Throws unsupported() where there is nothing to train, or where the graph is not all of the case.
void requireRunnable(const Graph& graph, Pass pass);

} // namespace layerbench
