/// The JSON key of each member of a graph's parts, and the names of their enums. Writing and reading both go by these.
#pragma once

#include "core/graph/graph.h"

#include <tuple>

namespace layerbench::graph_fields {

using namespace ops;
using std::tuple;

/// Keys and members in turn. The codec does not compile unless every member is named.
// clang-format off
template <typename Part> inline constexpr auto of = tuple();
template <> inline constexpr auto of<Graph> = tuple("tensors", &Graph::tensors, "nodes", &Graph::nodes,
    "inputs", &Graph::inputs, "weights", &Graph::weights, "constants", &Graph::constants, "outputs", &Graph::outputs,
    "is_model", &Graph::isModel, "training", &Graph::training, "random_sum", &Graph::randomSum,
    "drawing_steps", &Graph::drawingSteps, "omission", &Graph::omission);
template <> inline constexpr auto of<TensorInfo> = tuple("shape", &TensorInfo::shape, "role", &TensorInfo::role,
    "dtype", &TensorInfo::type, "distribution", &TensorInfo::distribution,
    "differentiable", &TensorInfo::differentiable, "per_example", &TensorInfo::perExample, "fixed", &TensorInfo::fixed,
    "is_by_diagonal", &TensorInfo::isByDiagonal, "rotary", &TensorInfo::rotary,
    "quantization", &TensorInfo::quantization);
template <> inline constexpr auto of<RotaryTable> = tuple("base", &RotaryTable::base,
    "first_position", &RotaryTable::firstPosition, "holds_sines", &RotaryTable::holdsSines);
template <> inline constexpr auto of<Quantization> = tuple("bits", &Quantization::bits,
    "group_size", &Quantization::groupSize);
template <> inline constexpr auto of<Distribution> = tuple("low", &Distribution::low, "high", &Distribution::high,
    "padded_row_size", &Distribution::paddedRowSize, "padding", &Distribution::padding,
    "is_zipf", &Distribution::isZipf);
template <> inline constexpr auto of<Node> = tuple("op", &Node::op, "inputs", &Node::inputs, "output", &Node::output,
    "name", &Node::name);
template <> inline constexpr auto of<Training> = tuple("optimizer", &Training::optimizer, "losses", &Training::losses);
template <> inline constexpr auto of<Moments> = tuple("mean", &Moments::mean, "deviation", &Moments::deviation);
template <> inline constexpr auto of<WindowAxis> = tuple("size", &WindowAxis::size, "stride", &WindowAxis::stride,
    "dilation", &WindowAxis::dilation, "pad_before", &WindowAxis::padBefore, "pad_after", &WindowAxis::padAfter);
template <> inline constexpr auto of<AxisRange> = tuple("first", &AxisRange::first, "count", &AxisRange::count);
template <> inline constexpr auto of<Recurrence> = tuple("activation", &Recurrence::activation,
    "gate_activation", &Recurrence::gateActivation, "return_sequences", &Recurrence::returnSequences,
    "reverse", &Recurrence::reverse, "keeps_order", &Recurrence::keepsOrder);
template <> inline constexpr auto of<Convolution> = tuple("window", &Convolution::window,
    "filters", &Convolution::filters, "groups", &Convolution::groups);
template <> inline constexpr auto of<TransposedConvolution> = tuple("window", &TransposedConvolution::window,
    "filters", &TransposedConvolution::filters);
template <> inline constexpr auto of<Linear> = tuple("contracted_axes", &Linear::contractedAxes);
template <> inline constexpr auto of<QuantizedLinear> = tuple("quantization", &QuantizedLinear::quantization);
template <> inline constexpr auto of<MatMul> = tuple("transposes_left", &MatMul::transposesLeft,
    "transposes_right", &MatMul::transposesRight);
template <> inline constexpr auto of<MaxPool> = tuple("window", &MaxPool::window);
template <> inline constexpr auto of<AveragePool> = tuple("window", &AveragePool::window);
template <> inline constexpr auto of<BatchNorm> = tuple("axis", &BatchNorm::axis, "epsilon", &BatchNorm::epsilon,
    "scale", &BatchNorm::scale, "center", &BatchNorm::center, "is_frozen", &BatchNorm::isFrozen);
template <> inline constexpr auto of<AxisNorm> = tuple("axes", &AxisNorm::axes, "epsilon", &AxisNorm::epsilon,
    "scale", &AxisNorm::scale, "center", &AxisNorm::center, "kind", &AxisNorm::kind);
template <> inline constexpr auto of<GroupNorm> = tuple("groups", &GroupNorm::groups, "epsilon", &GroupNorm::epsilon,
    "scale", &GroupNorm::scale, "center", &GroupNorm::center);
template <> inline constexpr auto of<Softmax> = tuple("axes", &Softmax::axes);
template <> inline constexpr auto of<Unary> = tuple("function", &Unary::function);
template <> inline constexpr auto of<Affine> = tuple("factor", &Affine::factor, "offset", &Affine::offset);
template <> inline constexpr auto of<Rectifier> = tuple("slope", &Rectifier::slope, "threshold", &Rectifier::threshold,
    "ceiling", &Rectifier::ceiling);
template <> inline constexpr auto of<Elu> = tuple("alpha", &Elu::alpha);
template <> inline constexpr auto of<Binary> = tuple("function", &Binary::function);
template <> inline constexpr auto of<Reduce> = tuple("reduction", &Reduce::reduction, "axes", &Reduce::axes);
template <> inline constexpr auto of<MaskRows> = tuple("value", &MaskRows::value);
template <> inline constexpr auto of<Recurrent> = tuple("cell", &Recurrent::cell);
template <> inline constexpr auto of<ConvolutionalLstm> = tuple("window", &ConvolutionalLstm::window);
template <> inline constexpr auto of<Attention> = tuple("causal", &Attention::causal, "scale", &Attention::scale);
template <> inline constexpr auto of<CachedAttention> = tuple("scale", &CachedAttention::scale);
template <> inline constexpr auto of<Upsample> = tuple("factors", &Upsample::factors,
    "interpolates", &Upsample::interpolates);
template <> inline constexpr auto of<RandomRotation> = tuple("lowest_angle", &RandomRotation::lowestAngle,
    "highest_angle", &RandomRotation::highestAngle, "fill", &RandomRotation::fill,
    "fill_value", &RandomRotation::fillValue);
template <> inline constexpr auto of<Noise> = tuple("kind", &Noise::kind, "draw_shape", &Noise::drawShape,
    "rate", &Noise::rate, "factor", &Noise::factor, "offset", &Noise::offset, "dropped", &Noise::dropped,
    "deviation", &Noise::deviation, "seed", &Noise::seed, "examples", &Noise::examples);
template <> inline constexpr auto of<Uniform> = tuple("shape", &Uniform::shape);
template <> inline constexpr auto of<Reshape> = tuple("shape", &Reshape::shape);
template <> inline constexpr auto of<Transpose> = tuple("axes", &Transpose::axes);
template <> inline constexpr auto of<Pad> = tuple("before", &Pad::before, "after", &Pad::after);
template <> inline constexpr auto of<Concatenate> = tuple("axis", &Concatenate::axis);
template <> inline constexpr auto of<Transfer> = tuple("to_host", &Transfer::toHost);

template <typename Enum> inline constexpr auto namesOf = nullptr;
template <> inline constexpr auto namesOf<DataType> = storageTypeNames;
template <> inline constexpr auto namesOf<Optimizer> = optimizerNames;
template <> inline constexpr auto namesOf<Loss> = lossNames;
template <> inline constexpr auto namesOf<UnaryFunction> = unaryFunctionNames;
template <> inline constexpr auto namesOf<BinaryFunction> = binaryFunctionNames;
template <> inline constexpr auto namesOf<Reduction> = reductionNames;
template <> inline constexpr auto namesOf<TensorRole> =
    enumNames<TensorRole>("input", "weight", "intermediate", "output");
template <> inline constexpr auto namesOf<AxisNorm::Kind> =
    enumNames<AxisNorm::Kind>("standard", "root_mean_square", "unit_length");
template <> inline constexpr auto namesOf<Recurrent::Cell> =
    enumNames<Recurrent::Cell>("lstm", "simple", "gru", "gru_reset_first");
template <> inline constexpr auto namesOf<RandomRotation::Fill> =
    enumNames<RandomRotation::Fill>("reflect", "constant", "wrap", "nearest");
template <> inline constexpr auto namesOf<Noise::Kind> =
    enumNames<Noise::Kind>("dropout", "gaussian_factor", "gaussian_addition");
// clang-format on

} // namespace layerbench::graph_fields
