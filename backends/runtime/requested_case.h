/// The case that a `prepare` request names, and its graph.
#pragma once

#include "core/catalog/case.h"
#include "core/protocol/messages.h"

namespace layerbench {

inline Case caseOf(const PrepareRequest& request)
{
    return parseCase(request.caseText, request.model.empty() ? Models() : Models{parseModel(request.model, "request")});
}

/// Throws unsupported() where there is nothing to train.
inline Graph graphToRun(const Case& layerCase, Pass pass)
{
    Graph graph = lower(layerCase, pass);
    if (graph.training && graph.trainableWeights().empty())
        throw unsupported("It has no weights to train.");
    return graph;
}

} // namespace layerbench
