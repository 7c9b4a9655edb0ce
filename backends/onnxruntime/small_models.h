/// Small models, with which the worker asks the runtime what it can do, and has it read memory.
#pragma once

#include "core/graph/shape.h"

#include <onnx/onnx_pb.h>

namespace layerbench::ort {

inline constexpr auto smallModelInput = "x";

/// Sums each row of a matrix of floats.
onnx::ModelProto rowSumModel();

/// So many additions in a row, each of the input to the sum before.
onnx::ModelProto additionsModel(int count);

/// Of the standard operators. The library tells neither of these, except by refusing a model.
Index newestOpset();
Index newestIrVersion();

} // namespace layerbench::ort
