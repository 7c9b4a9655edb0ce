/// Finds out which nodes the runtime's optimisations leave of a model.
#pragma once

#include "backends/onnxruntime/api/model_source.h"
#include "backends/onnxruntime/session.h"

namespace layerbench::ort {

/// A line for each node, which starts with its kind. A model whose graph cannot be had has none.
std::vector<std::string> optimisedNodesOf(const ModelSource& source, const SessionSettings& settings);

/// "NCHWc:Conv x53, Gemm": the commonest first.
std::string kindsOfNodes(const std::vector<std::string>& nodes);

} // namespace layerbench::ort
