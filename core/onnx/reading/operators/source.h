/// What a model is read from.
#pragma once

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

} // namespace layerbench
