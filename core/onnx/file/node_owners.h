/// The user's name for each node of an ONNX graph.
#pragma once

#include <onnx/onnx_pb.h>

#include <map>

namespace layerbench {

/// Notes the layer that a node was written for, in its doc string. The PyTorch worker's export notes modules alike.
void setOwner(onnx::NodeProto& node, const std::string& owner);

/// The nodes of the graph itself that only quantise, dequantise, or rescale an integer product.
std::vector<const onnx::NodeProto*> quantisingNodesOf(const onnx::GraphProto& graph);

/// For each node of the graph itself: its owners if they are noted, a line each, else its name, else its kind and first
/// output. What ONNX Runtime's quantiser has made of a product has the name of that product, as in the original file.
std::map<const onnx::NodeProto*, std::string> ownersOf(const onnx::GraphProto& graph);

} // namespace layerbench
