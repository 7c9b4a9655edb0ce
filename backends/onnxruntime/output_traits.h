/// What the ops on the way to a model's outputs mean for binding and comparing them.
#pragma once

#include "backends/onnxruntime/session.h"
#include "core/onnx/file/model_values.h"

namespace layerbench::ort {

/// Those whose shape depends on the data.
std::set<std::string> outputsOfVaryingShape(const onnx::GraphProto& graph);

/// For each output, whether its elements were ranked or picked, as a detector's are. Rounding can then change their
/// order and their number.
std::vector<bool> rankedOutputs(const onnx::GraphProto& graph);

/// Throws unsupported() where an output depends on random numbers.
void requireOneRightAnswer(const onnx::GraphProto& graph, const OnnxValues& values, const NamedTensors& inputs);

} // namespace layerbench::ort
