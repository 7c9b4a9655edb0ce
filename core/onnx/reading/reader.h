/// Reads an ONNX model as our op graph, with the file's own weights.
#pragma once

#include "core/graph/graph.h"
#include "core/onnx/file/onnx_tensor.h"

#include <functional>
#include <map>

namespace layerbench {

/// Runs a model that has no inputs, and gives its outputs. It works out what depends only on shapes and constants.
using OnnxEvaluator = std::function<std::vector<OnnxTensor>(const onnx::ModelProto&)>;

struct OnnxSource
{
    const onnx::ModelProto& model;
    std::string modelFolder;                         ///< holds its external data
    const std::map<std::string, OnnxTensor>& inputs; ///< by name; they settle the open sizes
    OnnxEvaluator evaluate;
};

/// The graph's outputs are the model's, in its order and layout. Its inputs and weights are written into the folder,
/// which becomes its tensor folder. Throws unsupported(), which names every kind of op that our graph lacks.
Graph readOnnx(const OnnxSource& source, const std::string& tensorFolder);

} // namespace layerbench
