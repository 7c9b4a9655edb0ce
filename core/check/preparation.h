/// The `prepare` requests, which spell out what to build for a worker that shares no code with us.
#pragma once

#include "core/catalog/case.h"
#include "core/protocol/messages.h"

namespace layerbench {

inline constexpr auto noQuantizedKernels = "It has no kernel for quantised weights.";

PrepareRequest prepareRequestFor(const Case& layerCase, Pass pass);
/// For one who has lowered the case for this pass already.
PrepareRequest prepareRequestFor(const Case& layerCase, Pass pass, Graph graph);

/// Throws unsupported() where a worker has not said that it can do this graph's training. It would do other work.
void requireAbility(const Description& worker, const Graph& graph, Index copies = 1);

} // namespace layerbench
