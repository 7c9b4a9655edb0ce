/// Copies tensors into the runtime's values in ordinary memory, and out of them.
#pragma once

#include "backends/onnxruntime/api/library.h"
#include "core/onnx/file/onnx_tensor.h"

namespace layerbench::ort {

/// ONNX and the runtime number their types alike, except for the latest ones. Throws unsupported() for those.
ONNXTensorElementDataType sharedType(int type);

Ort::Value valueOf(const OnnxTensor& tensor);

/// One for a tensor, those of a sequence, the values of a map in the order of its keys, and none for an empty optional.
std::vector<OnnxTensor> tensorsOf(const Ort::Value& value);

/// Of a tensor that holds no text.
std::size_t byteCountOf(const Ort::Value& value);

} // namespace layerbench::ort
