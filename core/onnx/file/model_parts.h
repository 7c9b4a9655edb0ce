/// Walks through a model, into the graphs of its control flow and into its functions.
#pragma once

#include "core/graph/shape.h"

#include <onnx/onnx_pb.h>

#include <functional>
#include <set>

namespace layerbench {

using OnnxNodeTest = std::function<bool(const onnx::NodeProto&)>;

/// Those of its attributes, such as the branches of an If.
std::vector<const onnx::GraphProto*> subgraphsOf(const onnx::NodeProto& node);
/// The graph itself, and all that are nested in it.
std::vector<const onnx::GraphProto*> graphsWithin(const onnx::GraphProto& graph);
/// Every tensor that it stores, wherever that is.
std::vector<const onnx::TensorProto*> storedTensorsOf(const onnx::ModelProto& model);

/// Null where the node has none of that name.
const onnx::AttributeProto* nodeAttribute(const onnx::NodeProto& node, std::string_view name);
/// Of the standard operators; zero where it imports none.
Index standardOpsetOf(const onnx::ModelProto& model);

/// The values that come from a node that passes the test, directly or through other nodes.
std::set<std::string> valuesAfter(const onnx::GraphProto& graph, const OnnxNodeTest& test);

} // namespace layerbench
