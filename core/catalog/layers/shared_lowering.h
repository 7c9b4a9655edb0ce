/// Arguments that several layer families take, and the ops that those arguments stand for.
#pragma once

#include "core/catalog/layers/layer.h"

namespace layerbench {

inline constexpr Distribution biasValues{-0.5, 0.5};
/// Wide enough to reach every piece of the piecewise functions.
inline constexpr Distribution wideValues{-7, 7};
/// The origin of the shapes of layers that no well-known network has.
inline constexpr auto kerasBenchmarks = "Keras's layer benchmarks";

/// "Conv2D" for "Conv" and 2.
std::string withRank(const std::string& name, std::size_t rank);
InputRule inputOfRank(std::size_t rank);
/// Puts the layer's name before each text.
Presets presetsOf(const std::string& name, Presets presets);

/// Sizes of feature maps with one to three spatial axes.
Presets featureMapPresets(const std::string& call, std::size_t rank);

/// The layer and the arguments of a value that wrappedLayer() has accepted.
struct WrappedLayer
{
    const Layer* layer = nullptr;
    Arguments arguments;
};
/// Finds what a name stands for, or throws InputError.
using LayerFinder = const Layer& (*)(std::string_view name);
WrappedLayer unwrap(const Value& value, LayerFinder find, std::size_t inputRank);

namespace parameters {

/// A layer as an argument. Its input has `droppedAxes` fewer axes than the wrapper's.
Parameter wrappedLayer(const std::string& name, LayerFinder find, std::size_t droppedAxes = 0);

Parameter unaryOp(const std::string& name);
/// An activation that works on each element alone.
Parameter elementActivation(const std::string& name, const std::string& fallback);
/// That, a composed one, or a layer without weights such as LeakyReLU(0.1). None by default.
Parameter activation();
/// Weights are seeded, so it is ignored.
Parameter initializer(const std::string& weight);
Parameter dropoutRate(const std::string& name = "dropout");
Parameter padding();
/// Or else the margins of each spatial axis, as PyTorch has them.
Parameter paddingOrMargins(std::size_t rank, const Parameter& byName = padding());
/// A layer's lowering sees only channels-last tensors, since lowerStep() transposes around it.
Parameter dataFormat();

/// Of a layer's kernels: None, int8 or int4.
Parameter quantization();
/// The input features that share a scale in int4. It follows quantization().
Parameter groupSize();

/// Appends the initializer, regularizer and constraint of each weight, and what every Keras layer takes. They are
/// ignored: weights are seeded, and no penalty is added to a loss.
std::vector<Parameter> withKerasExtras(std::vector<Parameter> parameters, const std::vector<std::string>& weights = {});

} // namespace parameters

UnaryFunction unaryFunctionOf(const Arguments& arguments, const std::string& name);
ops::AxisRange axesOf(const Arguments& arguments, const Shape& input);

/// The window that `sizeName`, `strides`, `padding` and the given dilations describe on a channels-last input.
Window windowOf(const Arguments& arguments, const std::string& sizeName, const Shape& input,
                const std::vector<Index>& dilations);

/// Whether no placement of the window lies wholly on padding.
bool hasTapsOnInput(const Window& window);
/// Takes the padding out of the window, and adds those zeros to the input.
TensorId addPaddingOf(GraphBuilder& graph, Window& window, TensorId input);

/// Appends a new bias to an op's inputs, if `use_bias` says so.
std::vector<TensorId> withBias(GraphBuilder& graph, const Arguments& arguments, std::vector<TensorId> inputs,
                               const Shape& shape);

/// A linear op from the last `contractedAxes` axes of `input` to `outputs`, with a new kernel and bias.
TensorId addProjection(GraphBuilder& graph, const Arguments& arguments, TensorId input, std::size_t contractedAxes,
                       const Shape& outputs);

/// The same from the last axis to `units`, with a kernel that is quantised if `quantization` says so.
TensorId addDense(GraphBuilder& graph, const Arguments& arguments, TensorId input, Index units, bool hasBias);

/// A new convolution kernel of `kernel_size` and then `channelAxes`, each of whose `filters` sums as many terms.
TensorId addKernel(GraphBuilder& graph, const Arguments& arguments, std::size_t rank, const Shape& channelAxes,
                   Index filters);
/// Throws InputError where Keras does.
void requireStridesOrDilation(const Arguments& arguments);
/// Throws InputError unless each key head has as many query heads.
void requireEvenGroupsOfHeads(const Arguments& arguments);

TensorId addActivation(GraphBuilder& graph, const Arguments& arguments, TensorId input);
/// Keeps the input within the function's domain.
TensorId addUnary(GraphBuilder& graph, UnaryFunction function, TensorId input);
TensorId addUnitLength(GraphBuilder& graph, ops::AxisRange axes, TensorId input);
/// Declares the examples independent, unless the first axis is among these.
void markPerExampleOutside(GraphBuilder& graph, ops::AxisRange axes, TensorId input);

/// That of the layer's `dropout` argument, which only training has.
TensorId addInnerDropout(GraphBuilder& graph, const Arguments& arguments, TensorId input, const Shape& drawShape);

// These two add nothing where nothing would change.
TensorId addReshape(GraphBuilder& graph, TensorId input, const Shape& shape);
TensorId addTranspose(GraphBuilder& graph, TensorId input, const std::vector<std::size_t>& axes);
/// [batch, steps, ...] as [batch * steps, ...], and back.
TensorId addStepsAsExamples(GraphBuilder& graph, TensorId input);
TensorId addExamplesAsSteps(GraphBuilder& graph, TensorId input, Index batch);
/// Of [batch, steps, ...].
TensorId addLastStep(GraphBuilder& graph, TensorId sequence);
/// The order of axes in which axis `from` has moved to `to`.
std::vector<std::size_t> axesMoving(std::size_t rank, std::size_t from, std::size_t to);
TensorId addReduction(GraphBuilder& graph, ops::Reduce op, TensorId input, bool keepsAxes);

} // namespace layerbench
