#include "core/catalog/layers/shared_lowering.h"

#include "core/catalog/layers/catalog.h"
#include "core/catalog/layers/composed_activations.h"
#include "core/graph/shape_inference.h"
#include "core/text/strings.h"

#include <numeric>
#include <utility>

namespace layerbench {

std::string withRank(const std::string& name, std::size_t rank)
{
    return name + std::to_string(rank) + 'D';
}

InputRule inputOfRank(std::size_t rank)
{
    return {.lowestRank = rank, .highestRank = rank};
}

Presets presetsOf(const std::string& name, Presets presets)
{
    for (Preset& preset : presets)
        preset.text.insert(0, name);
    return presets;
}

Presets featureMapPresets(const std::string& call, std::size_t rank)
{
    const std::array<Presets, 3> byRank{{
        {{{"@1x8x4"}, {"@4x2000x128", "M5"}, {"@192x2000x128", "M5"}}},
        {{{"@1x8x8x4"}, {"@2x56x56x256", "ResNet-50"}, {"@64x56x56x256", "ResNet-50"}}},
        {{{"@1x4x4x4x4"}, {"@1x8x28x28x256", "C3D"}, {"@8x16x56x56x128", "C3D"}}},
    }};
    return presetsOf(call, byRank.at(rank - 1));
}

WrappedLayer unwrap(const Value& value, LayerFinder find, std::size_t inputRank)
{
    const Call call = value.as<Call>() ? *value.as<Call>() : Call{valueText(value)};
    const Layer& layer = find(call.name);
    try {
        if (inputRank < layer.inputs.lowestRank || inputRank > layer.inputs.highestRank)
            throw InputError(translate("Catalog", "It cannot take an input with %1 axes.").arg(inputRank));
        return {&layer, Arguments(layer.parameters, call.arguments, inputRank)};
    } catch (const InputError& error) {
        throw InputError(layer.name + ": " + error.what());
    }
}

namespace {

const Layer& findActivationLayer(std::string_view name)
{
    const std::vector<std::string> names{"Activation", "ELU", "LeakyReLU", "ReLU", "Softmax"};
    return findLayer(names[findName(name, names, translate("Catalog", "'activation' cannot be the layer '%1'."))]);
}

} // namespace

namespace parameters {
namespace {

const std::map<std::string, std::string> functionAliases{
    {"none", "linear"}, {"swish", "silu"}, {"hard_swish", "hard_silu"}, {"exponential", "exp"}};

/// The others need inputs from a limited range, which a layer's output is not.
std::vector<std::string> functionsOfAnyNumber()
{
    std::vector<std::string> names = unaryFunctionNames.all();
    std::erase(names, "log");
    std::erase(names, "sqrt");
    return names;
}

} // namespace

Parameter wrappedLayer(const std::string& name, LayerFinder find, std::size_t droppedAxes)
{
    return {name, [=](const Value& value, std::size_t rank) -> Value {
                const WrappedLayer wrapped = unwrap(value, find, rank - droppedAxes);
                return Call{wrapped.layer->name, wrapped.arguments.canonical()};
            }};
}

Parameter unaryOp(const std::string& name)
{
    return choice(name, unaryFunctionNames.all(), functionAliases);
}

Parameter elementActivation(const std::string& name, const std::string& fallback)
{
    return choice(name, functionsOfAnyNumber(), functionAliases).byDefault(fallback);
}

Parameter activation()
{
    std::vector<std::string> names = functionsOfAnyNumber();
    for (const auto& [name, add] : composedActivations())
        names.push_back(name);
    Parameter parameter = choice("activation", names, functionAliases).byDefault("linear");
    parameter.normalize = [byName = parameter.normalize](const Value& value, std::size_t rank) {
        if (!value.as<Call>() && valueText(value) != "LeakyReLU")
            return byName(value, rank);
        const WrappedLayer layer = unwrap(value, findActivationLayer, rank);
        if (layer.layer->name == "Activation")
            return layer.arguments.value("activation");
        Call call{layer.layer->name, layer.arguments.canonical()};
        std::erase_if(call.arguments, [](const Argument& each) { return each.name == "trainable"; });
        return call.arguments.empty() && call.name != "LeakyReLU" ? Value(lowerCase(call.name)) : Value(call);
    };
    return parameter;
}

Parameter initializer(const std::string& weight)
{
    return ignored(weight + "_initializer");
}

Parameter dropoutRate(const std::string& name)
{
    return real(name, 0, 0, 0.99);
}

Parameter padding()
{
    return choice("padding", {"valid", "same"}).byDefault("valid");
}

Parameter paddingOrMargins(std::size_t rank, const Parameter& byName)
{
    Parameter parameter = byName;
    parameter.normalize = [=](const Value& value, std::size_t inputRank) {
        if (!value.as<Index>() && !value.as<Tuple>())
            return byName.normalize(value, inputRank);
        const Value numbers = margins("padding", rank).normalize(value, inputRank);
        return valueText(numbers) == "0" ? Value("valid") : numbers;
    };
    return parameter;
}

Parameter dataFormat()
{
    return choice("data_format", {"channels_last", "channels_first"}, {{"none", "channels_last"}})
        .byDefault("channels_last");
}

Parameter quantization()
{
    return choice("quantization", {"int8", "int4"}).orNone().endingPositions();
}

Parameter groupSize()
{
    Parameter parameter = count("group_size").byDefault(Index{32}).endingPositions();
    parameter.normalize = [asCount = parameter.normalize](const Value& value, std::size_t rank) {
        Value size = asCount(value, rank);
        if (std::ranges::count(std::array<Index, 5>{16, 32, 64, 128, 256}, std::get<Index>(size)) == 0) {
            throw InputError(
                translate("Catalog", "'group_size' must be 16, 32, 64, 128 or 256, not %1.").arg(valueText(value)));
        }
        return size;
    };
    return parameter.onlyWith({"quantization", std::string("int4")});
}

std::vector<Parameter> withKerasExtras(std::vector<Parameter> parameters, const std::vector<std::string>& weights)
{
    for (const std::string& weight : weights) {
        for (const char* suffix : {"_initializer", "_regularizer", "_constraint"})
            parameters.push_back(ignored(weight + suffix).endingPositions());
    }
    for (const char* name : {"activity_regularizer", "name", "autocast"})
        parameters.push_back(ignored(name).endingPositions());
    parameters.push_back(dataType());
    parameters.push_back(flag("trainable", true));
    return parameters;
}

} // namespace parameters

UnaryFunction unaryFunctionOf(const Arguments& arguments, const std::string& name)
{
    return unaryFunctionNames.parse(arguments.word(name), Message("%1"));
}

ops::AxisRange axesOf(const Arguments& arguments, const Shape& input)
{
    const std::vector<Index> axes = arguments.integers("axis");
    return {axes.front() < 0 ? input.size() - 1 : static_cast<std::size_t>(axes.front()), axes.size()};
}

Window windowOf(const Arguments& arguments, const std::string& sizeName, const Shape& input,
                const std::vector<Index>& dilations)
{
    const std::vector<Index> sizes = arguments.integers(sizeName, dilations.size());
    const std::vector<Index> strides = arguments.integers("strides", dilations.size());
    Window window;
    for (std::size_t i = 0; i < dilations.size(); ++i) {
        const WindowAxis axis{.size = sizes[i], .stride = strides[i], .dilation = dilations[i]};
        if (axis.extent() > maximumElementCount)
            throw InputError(translate("Catalog", "The dilated kernel is too large.").text());
        window.push_back(valueText(arguments.value("padding")) == "same" ? withSamePadding(axis, input[i + 1]) : axis);
        if (valueText(arguments.value("padding")) == "causal")
            window.back().padBefore = axis.extent() - 1;
        if (!arguments.value("padding").as<std::string>()) {
            const auto [before, after] = marginsOf(arguments.value("padding"), dilations.size())[i];
            window.back().padBefore = before;
            window.back().padAfter = after;
        }
    }
    return window;
}

bool hasTapsOnInput(const Window& window)
{
    return std::ranges::all_of(
        window, [](const WindowAxis& axis) { return std::max(axis.padBefore, axis.padAfter) < axis.extent(); });
}

TensorId addPaddingOf(GraphBuilder& graph, Window& window, TensorId input)
{
    ops::Pad op{Shape(window.size() + 2), Shape(window.size() + 2)};
    for (std::size_t i = 0; i < window.size(); ++i) {
        op.before[i + 1] = std::exchange(window[i].padBefore, 0);
        op.after[i + 1] = std::exchange(window[i].padAfter, 0);
    }
    return graph.add(op, {input});
}

std::vector<TensorId> withBias(GraphBuilder& graph, const Arguments& arguments, std::vector<TensorId> inputs,
                               const Shape& shape)
{
    if (arguments.flag("use_bias"))
        inputs.push_back(graph.addWeight(shape, biasValues));
    return inputs;
}

TensorId addProjection(GraphBuilder& graph, const Arguments& arguments, TensorId input, std::size_t contractedAxes,
                       const Shape& outputs)
{
    Shape shape = graph.shape(input);
    shape.erase(shape.begin(), shape.end() - static_cast<std::ptrdiff_t>(contractedAxes));
    const Index fanIn = elementCount(shape);
    shape.insert(shape.end(), outputs.begin(), outputs.end());
    const TensorId kernel = graph.addWeight(shape, scaledByFanIn(fanIn));
    return graph.add(ops::Linear{contractedAxes}, withBias(graph, arguments, {input, kernel}, outputs));
}

TensorId addDense(GraphBuilder& graph, const Arguments& arguments, TensorId input, Index units, bool hasBias)
{
    const Index depth = graph.shape(input).back();
    Inputs operands{input, graph.addWeight({depth, units}, scaledByFanIn(depth))};
    if (hasBias)
        operands.push_back(graph.addWeight({units}, biasValues));
    if (arguments.value("quantization").isNone())
        return graph.add(ops::Linear{}, operands);
    const bool isInt8 = arguments.word("quantization") == "int8";
    const Quantization way = isInt8 ? Quantization{} : Quantization{4, arguments.integer("group_size")};
    graph.graph().tensors[operands[1]].quantization = way;
    return graph.add(ops::QuantizedLinear{way}, operands);
}

void requireEvenGroupsOfHeads(const Arguments& arguments)
{
    const Index heads = arguments.integer("num_query_heads");
    if (const Index keyHeads = arguments.integer("num_key_value_heads"); heads % keyHeads != 0) {
        throw InputError(translate("Catalog", "'num_key_value_heads' (%1) must divide 'num_query_heads' (%2).")
                             .arg(keyHeads, heads));
    }
}

TensorId addKernel(GraphBuilder& graph, const Arguments& arguments, std::size_t rank, const Shape& channelAxes,
                   Index filters)
{
    Shape shape = arguments.integers("kernel_size", rank);
    shape.insert(shape.end(), channelAxes.begin(), channelAxes.end());
    // The fan-in is worked out only once the builder has accepted the size, so that it cannot overflow.
    const TensorId kernel = graph.addWeight(shape, {});
    graph.setDistribution(kernel, scaledByFanIn(elementCount(shape) / filters));
    return kernel;
}

void requireStridesOrDilation(const Arguments& arguments)
{
    if (std::ranges::max(arguments.integers("strides")) > 1 &&
        std::ranges::max(arguments.integers("dilation_rate")) > 1)
        throw InputError(
            translate("Catalog", "As in Keras, 'strides' and 'dilation_rate' cannot both exceed 1.").text());
}

TensorId addActivation(GraphBuilder& graph, const Arguments& arguments, TensorId input)
{
    if (const Value& given = arguments.value("activation"); given.as<Call>()) {
        const WrappedLayer layer = unwrap(given, findActivationLayer, graph.shape(input).size());
        const bool wasMarked = graph.isPerExample(input);
        const TensorId output = layer.layer->lower(graph, layer.arguments, {input});
        if (!graph.isPerExample(input))
            throw InputError(translate("Catalog", "'axis' cannot be that of the batch.").text());
        graph.graph().tensors[input].perExample = wasMarked;
        return output;
    }
    if (const auto composed = composedActivations().find(arguments.word("activation"));
        composed != composedActivations().end())
        return composed->second({graph, input}).id;
    const UnaryFunction function = unaryFunctionOf(arguments, "activation");
    return function == UnaryFunction::Identity ? input : graph.add(ops::Unary{function}, {input});
}

TensorId addUnary(GraphBuilder& graph, UnaryFunction function, TensorId input)
{
    const bool needsPositive = function == UnaryFunction::Log || function == UnaryFunction::Sqrt;
    graph.setDistribution(input, needsPositive ? Distribution{0.125, 8} : wideValues);
    graph.markPerExample(input);
    return graph.add(ops::Unary{function}, {input});
}

TensorId addInnerDropout(GraphBuilder& graph, const Arguments& arguments, TensorId input, const Shape& drawShape)
{
    const double rate = arguments.real("dropout");
    if (!graph.isTraining() || rate == 0)
        return input;
    return graph.add(ops::Noise{.drawShape = drawShape, .rate = rate, .factor = 1 / (1 - rate)}, {input});
}

TensorId addUnitLength(GraphBuilder& graph, ops::AxisRange axes, TensorId input)
{
    constexpr double leastSquares = 1e-24; // Keras only keeps the length from being zero
    return graph.add(ops::AxisNorm{axes, leastSquares, false, false, ops::AxisNorm::Kind::UnitLength}, {input});
}

void markPerExampleOutside(GraphBuilder& graph, ops::AxisRange axes, TensorId input)
{
    if (axes.first > 0)
        graph.markPerExample(input);
}

TensorId addReshape(GraphBuilder& graph, TensorId input, const Shape& shape)
{
    return graph.shape(input) == shape ? input : graph.add(ops::Reshape{shape}, {input});
}

TensorId addTranspose(GraphBuilder& graph, TensorId input, const std::vector<std::size_t>& axes)
{
    return std::ranges::is_sorted(axes) ? input : graph.add(ops::Transpose{axes}, {input});
}

TensorId addStepsAsExamples(GraphBuilder& graph, TensorId input)
{
    Shape shape = graph.shape(input);
    shape[1] *= shape[0];
    return addReshape(graph, input, {shape.begin() + 1, shape.end()});
}

TensorId addExamplesAsSteps(GraphBuilder& graph, TensorId input, Index batch)
{
    Shape shape = graph.shape(input);
    shape[0] /= batch;
    shape.insert(shape.begin(), batch);
    return addReshape(graph, input, shape);
}

TensorId addLastStep(GraphBuilder& graph, TensorId sequence)
{
    Shape shape = graph.shape(sequence);
    ops::Pad op{Shape(shape.size()), Shape(shape.size())};
    op.before[1] = 1 - shape[1];
    const TensorId last = shape[1] == 1 ? sequence : graph.add(op, {sequence});
    shape.erase(shape.begin() + 1);
    return addReshape(graph, last, shape);
}

std::vector<std::size_t> axesMoving(std::size_t rank, std::size_t from, std::size_t to)
{
    std::vector<std::size_t> axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    std::erase(axes, from);
    axes.insert(axes.begin() + static_cast<std::ptrdiff_t>(to), from);
    return axes;
}

TensorId addReduction(GraphBuilder& graph, ops::Reduce op, TensorId input, bool keepsAxes)
{
    const TensorId reduced = graph.add(op, {input});
    Shape shape = graph.shape(reduced);
    if (!keepsAxes) {
        const auto first = shape.begin() + static_cast<std::ptrdiff_t>(op.axes.first);
        shape.erase(first, first + static_cast<std::ptrdiff_t>(op.axes.count));
    }
    return addReshape(graph, reduced, shape.empty() ? Shape{1} : shape);
}

} // namespace layerbench
