/// ONNX's element types: what each is called, and how it stores a number.
#pragma once

#include "core/graph/shape.h"

#include <onnx/onnx_pb.h>

namespace layerbench {

struct OnnxElementType
{
    enum class Kind { Floating, Signed, Unsigned, Boolean, Complex, Text };

    onnx::TensorProto::DataType code = onnx::TensorProto::UNDEFINED;
    std::string_view name; ///< NumPy's
    Kind kind = Kind::Floating;
    int bits = 0;
    std::string_view npyCode; ///< without the byte order; empty where NumPy lacks the type
    /// Between a number and its bits, for the types that hold real numbers.
    double (*valueOf)(std::uint64_t bits) = nullptr;
    std::uint64_t (*bitsOf)(double value) = nullptr;

    bool isInteger() const { return kind == Kind::Signed || kind == Kind::Unsigned; }
    std::size_t bytesOf(Index count) const { return (static_cast<std::size_t>(count) * bits + 7) / 8; }
};

std::span<const OnnxElementType> onnxElementTypes();
/// Null for a type that is newer than this table.
const OnnxElementType* findOnnxElementType(int code);
/// Throws unsupported() for those.
const OnnxElementType& onnxElementType(int code);

} // namespace layerbench
