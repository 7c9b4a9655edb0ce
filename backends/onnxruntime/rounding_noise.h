/// Makes a model add errors like those of rounding to its own values, so that their growth can be measured.
#pragma once

#include "core/graph/data_type.h"
#include "core/onnx/file/model_values.h"

namespace layerbench::ort {

/// The relative size of the errors before a quantisation.
/// A fused kernel rounds a few values to the next step. Each such step makes the next layer round more of them the
/// other way, until all roundings differ. So the errors must be a good part of a step, which is 1/255 of the range.
inline constexpr double quantisedNoise = 0x1p-7;

struct RoundingNoise
{
    bool isAdded = false;   ///< false for a model that neither sums nor quantises
    bool isStepped = false; ///< it quantises, so its outputs move in steps
    /// The coarsest type that the file itself computes in.
    DataType fileType = DataType::F32;
};

/// Each call of the model then draws other errors. The values are of the model as it was, and are of no use afterwards.
RoundingNoise addRoundingNoise(onnx::ModelProto& model, const OnnxValues& values, DataType judged);

} // namespace layerbench::ort
