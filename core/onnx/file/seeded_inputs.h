/// Makes the inputs of a model: those that the user gave as files, and valid seeded ones for the rest.
#pragma once

#include "core/onnx/file/model_file.h"
#include "core/onnx/file/onnx_tensor.h"
#include "core/protocol/onnx_case.h"

namespace layerbench {

/// By name, and the same on every call. It changes the model as OnnxValues does. Throws InputError.
/// With a folder, they are shared with the rivals in a race.
std::map<std::string, OnnxTensor> inputTensorsOf(OnnxFile& file, const OnnxCase& onnx,
                                                 const std::string& sharedFolder = {});

} // namespace layerbench
