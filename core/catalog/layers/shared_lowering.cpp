#include "core/catalog/layers/shared_lowering.h"

#include "core/graph/shape_inference.h"

namespace layerbench {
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

Parameter unaryOp()
{
    return choice("op", unaryFunctionNames.all(), functionAliases);
}

Parameter elementActivation(const std::string& name, const std::string& fallback)
{
    return choice(name, functionsOfAnyNumber(), functionAliases).byDefault(fallback);
}

Parameter activation()
{
    std::vector<std::string> names = functionsOfAnyNumber();
    names.emplace_back("softmax");
    return choice("activation", names, functionAliases).byDefault("linear");
}

Parameter padding()
{
    return choice("padding", {"valid", "same"}).byDefault("valid");
}

Parameter dataFormat()
{
    return fixed("data_format", "channels_last");
}

std::vector<Parameter> withKerasExtras(std::vector<Parameter> parameters, const std::vector<std::string>& weights)
{
    for (const std::string& weight : weights) {
        for (const char* suffix : {"_initializer", "_regularizer", "_constraint"})
            parameters.push_back(refused(weight + suffix).endingPositions());
    }
    for (const char* name : {"activity_regularizer", "name", "input_shape"})
        parameters.push_back(refused(name).endingPositions());
    parameters.push_back(fixed("dtype", "float32"));
    parameters.push_back(fixed("trainable", true));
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
        window.push_back(arguments.word("padding") == "same" ? withSamePadding(axis, input[i + 1]) : axis);
    }
    return window;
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

TensorId addActivation(GraphBuilder& graph, const Arguments& arguments, TensorId input)
{
    if (arguments.word("activation") == "softmax")
        return graph.add(ops::Softmax{{.first = graph.shape(input).size() - 1}}, {input});
    const UnaryFunction function = unaryFunctionOf(arguments, "activation");
    return function == UnaryFunction::Identity ? input : graph.add(ops::Unary{function}, {input});
}

} // namespace layerbench
