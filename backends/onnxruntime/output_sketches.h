/// Turns the outputs of a user's model, whatever their types, into sketches that can be compared.
#pragma once

#include "backends/onnxruntime/session.h"

namespace layerbench::ort {

bool areFinite(const OutputTensors& outputs);

/// All tensors of an output, one after the other. A text becomes a number by its hash. `plain` is the same output from
/// the unoptimised runtime, or empty: where both hold the same infinity or NaN, a finite number stands in for it.
std::vector<double> comparableNumbers(const std::vector<OnnxTensor>& output, const std::vector<OnnxTensor>& plain);

/// As `output_N`.
TensorSketch sketchInOrder(std::size_t output, const std::vector<double>& numbers);
/// As `quantiles_N`. These stay when the order changes, and move little when an element comes or goes.
TensorSketch sketchOfQuantiles(std::size_t output, std::vector<double> numbers);

/// Each output in order, and each ranked one by its quantiles too. `plain` may be empty.
std::vector<TensorSketch> sketchesOf(const OutputTensors& outputs, const std::vector<bool>& ranked,
                                     const OutputTensors& plain);

Terminals terminalsOf(const onnx::GraphProto& graph, const NamedTensors& inputs);

} // namespace layerbench::ort
