/// Finds out which nodes the runtime's optimisations leave of a model.
#pragma once

#include "backends/onnxruntime/api/model_source.h"
#include "backends/onnxruntime/session.h"

namespace layerbench::ort {

/// Of the nodes that work on the runtime's blocked layout, NCHWc.
inline constexpr std::string_view blockedDomain = "com.microsoft.nchwc";

/// The other providers compile, which is slow and cannot be saved.
bool canSaveGraph(const SessionSettings& settings);
/// Has a session with these options save its optimised graph, without the weights.
void saveGraphIn(const std::string& folder, Ort::SessionOptions& options);
/// Empty where none was saved.
onnx::GraphProto graphSavedIn(const std::string& folder);

/// "NCHWc:Conv+Relu".
std::string kindOfNode(const onnx::NodeProto& node);

/// A line for each node, which starts with its kind. A model whose graph cannot be had has none.
std::vector<std::string> optimisedNodesOf(const ModelSource& source, const SessionSettings& settings);

/// "NCHWc:Conv x53, Gemm": the commonest first.
std::string kindsOfNodes(const std::vector<std::string>& nodes);

} // namespace layerbench::ort
