/// What one op needs of one of its operands.
#pragma once

#include "core/onnx/file/input_needs.h"

namespace layerbench {

/// Nothing is set for an operand that may hold any values.
InputNeeds needsOfOperand(const OnnxValues& values, const OnnxValues::Reader& reader);

} // namespace layerbench
