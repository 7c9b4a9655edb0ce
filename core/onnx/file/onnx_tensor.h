/// A dense tensor of any of ONNX's element types.
#pragma once

#include "core/graph/shape.h"

#include <onnx/onnx_pb.h>

namespace layerbench {

struct OnnxTensor
{
    onnx::TensorProto::DataType type = onnx::TensorProto::FLOAT;
    Shape shape;
    std::vector<std::byte> bytes;     ///< row-major, as in a file's raw data
    std::vector<std::string> strings; ///< in place of the bytes, for the type STRING

    /// Throws unsupported() for a type that holds no real numbers.
    std::vector<double> numbers() const;
};

/// Rounds to the type.
OnnxTensor onnxTensorOf(onnx::TensorProto::DataType type, Shape shape, std::span<const double> numbers);
/// External data is read from the model's folder. Throws InputError.
OnnxTensor onnxTensorOf(const onnx::TensorProto& stored, const std::string& modelFolder);

/// Throws InputError, which names the tensor, for a negative size or more elements than any memory holds.
Index checkedElementCount(std::span<const Index> shape, const std::string& name);

} // namespace layerbench
