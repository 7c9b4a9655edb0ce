/// The case that a `prepare` request names, and its graph.
#pragma once

#include "core/catalog/case.h"
#include "core/protocol/messages.h"

namespace layerbench {

inline Case caseOf(const PrepareRequest& request)
{
    // Only a model from a file has a hash. It is taken on trust, since inference is sent only the steps that it runs.
    const bool isFromFile = !request.model.empty() && request.caseText.find('#') != std::string::npos;
    return parseCase(request.caseText, isFromFile ? Models{parseModel(request.model, "")} : Models());
}

/// Throws unsupported() where there is nothing to train, or where the graph is not all of the case.
inline Graph graphToRun(const Case& layerCase, Pass pass)
{
    Graph graph = lower(layerCase, pass);
    if (const std::optional<std::string> why = pass == Pass::Forward ? std::nullopt : graph.whyNoGradients())
        throw unsupported(*why);
    if (!graph.omission.empty())
        throw unsupported(graph.omission);
    return graph;
}

} // namespace layerbench
