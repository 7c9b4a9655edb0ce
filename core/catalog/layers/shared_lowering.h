/// Arguments that several layer families take, and the ops that those arguments stand for.
#pragma once

#include "core/catalog/layer.h"

namespace layerbench {

inline constexpr Distribution biasValues{-0.5, 0.5};

namespace parameters {

Parameter unaryOp();
/// An activation that works on each element alone.
Parameter elementActivation(const std::string& name, const std::string& fallback);
/// That, or softmax; none by default.
Parameter activation();
Parameter padding();
Parameter dataFormat();

/// Appends the initializer, regularizer and constraint of each weight, and what every Keras layer takes. All are
/// refused by name: weights are seeded, and no loss is computed.
std::vector<Parameter> withKerasExtras(std::vector<Parameter> parameters, const std::vector<std::string>& weights = {});

} // namespace parameters

UnaryFunction unaryFunctionOf(const Arguments& arguments, const std::string& name);
ops::AxisRange axesOf(const Arguments& arguments, const Shape& input);

/// The window that `sizeName`, `strides`, `padding` and the given dilations describe on a channels-last input.
Window windowOf(const Arguments& arguments, const std::string& sizeName, const Shape& input,
                const std::vector<Index>& dilations);

/// Appends a new bias to an op's inputs, if `use_bias` says so.
std::vector<TensorId> withBias(GraphBuilder& graph, const Arguments& arguments, std::vector<TensorId> inputs,
                               const Shape& shape);

/// A linear op from the last `contractedAxes` axes of `input` to `outputs`, with a new kernel and bias.
TensorId addProjection(GraphBuilder& graph, const Arguments& arguments, TensorId input, std::size_t contractedAxes,
                       const Shape& outputs);

TensorId addActivation(GraphBuilder& graph, const Arguments& arguments, TensorId input);

} // namespace layerbench
