/// Gives the variants of a race the same inputs, through a folder of input_0.npy, input_1.npy and so on.
#pragma once

#include "core/onnx/file/model_values.h"
#include "core/protocol/onnx_case.h"

namespace layerbench {

/// Saves the inputs if the folder has none. Otherwise takes those in the folder if all of them suit the model, except
/// where the user has given a file. `values` are those of the graph. Throws InputError.
void shareInputs(std::map<std::string, OnnxTensor>& inputs, const onnx::GraphProto& graph, const OnnxValues& values,
                 const OnnxCase& onnx, const std::string& folder);

} // namespace layerbench
