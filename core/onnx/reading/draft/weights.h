/// The arithmetic that turns a file's weights into those that our ops take.
#pragma once

#include "core/graph/ops.h"

#include <functional>

namespace layerbench::onnx_reading {

/// What makes the op's output of these operands. Null for an op that is not worked out ahead.
std::function<std::vector<float>()> foldedNumbers(const Op& op, const std::vector<Shape>& shapes,
                                                  const std::vector<std::function<std::vector<float>()>>& operands);

} // namespace layerbench::onnx_reading
