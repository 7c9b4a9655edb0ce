/// What the ops that read a model's input need of its values, so that seeded ones are valid.
#pragma once

#include "core/onnx/file/model_values.h"

namespace layerbench {

struct InputNeeds
{
    std::optional<double> low;
    std::optional<double> high; ///< which is allowed too
    bool isIndex = false;
    bool countsUp = false; ///< along the last axis
    bool isMask = false;
    std::vector<double> fixed;      ///< the tensor repeats these, if there are any
    std::vector<std::string> texts; ///< that a reader knows
};

/// Follows the input to its readers, through the ops that only move its values or change them by a constant.
InputNeeds needsOfInput(const OnnxValues& values, const std::string& name);

} // namespace layerbench
