/// Traces the nodes of the runtime's optimised graph back to those of the user's.
#pragma once

#include "core/protocol/profile.h"

#include <onnx/onnx_pb.h>

#include <map>

namespace layerbench::ort {

/// What has to be kept of a node of the user's graph.
struct UsersNode
{
    std::string owner;
    std::string op;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
};

/// Renames each node to a tag with its number, which can be found again in the names that the runtime derives from it.
std::vector<UsersNode> tagNodes(onnx::GraphProto& graph);

/// A row without a time for each optimised node, by its name. `inputs` are those that the caller gives.
std::map<std::string, ProfileNode> rowsOfNodes(const onnx::GraphProto& optimised, const std::vector<UsersNode>& users,
                                               const std::vector<std::string>& inputs);

} // namespace layerbench::ort
