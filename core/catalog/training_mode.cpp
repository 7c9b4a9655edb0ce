#include "core/catalog/training_mode.h"

#include "core/catalog/layers/catalog.h"
#include "core/catalog/layers/shared_lowering.h"
#include "core/graph/seeded_draws.h"

#include <set>
#include <utility>

namespace layerbench {
namespace {

const Call* wrappedCallOf(const Call& call)
{
    for (const Argument& argument : call.arguments) {
        if (const auto* wrapped = argument.value.as<Call>(); wrapped && argument.name != "activation")
            return wrapped;
    }
    return nullptr;
}

bool anyArgument(const Call& call, bool (*matches)(const Argument&))
{
    const Call* wrapped = wrappedCallOf(call);
    return std::ranges::any_of(call.arguments, matches) || (wrapped && anyArgument(*wrapped, matches));
}

bool isDropoutRate(const Argument& argument)
{
    return argument.name == "dropout" || argument.name == "recurrent_dropout";
}

bool hasDropoutArgument(const Call& call)
{
    return anyArgument(
        call, [](const Argument& argument) { return isDropoutRate(argument) && valueText(argument.value) != "0"; });
}

TensorId lowerChannelsFirst(GraphBuilder& builder, const Case& layerCase, TensorId input)
{
    const std::size_t rank = builder.shape(input).size();
    if (rank < 3)
        return layerCase.layer->lower(builder, layerCase.arguments, {input});
    const TensorId channelsLast = addTranspose(builder, input, axesMoving(rank, 1, rank - 1));
    const TensorId output = layerCase.layer->lower(builder, layerCase.arguments, {channelsLast});
    if (std::exchange(builder.graph().tensors[channelsLast].perExample, false))
        builder.markPerExample(input);
    return builder.shape(output).size() == rank ? addTranspose(builder, output, axesMoving(rank, rank - 1, 1)) : output;
}

} // namespace

bool isNoiseLayer(const Call& call)
{
    static const std::set<std::string> names{"Dropout",      "SpatialDropout1D", "SpatialDropout2D", "SpatialDropout3D",
                                             "AlphaDropout", "GaussianDropout",  "GaussianNoise"};
    const Call* wrapped = wrappedCallOf(call);
    return wrapped ? isNoiseLayer(*wrapped) : names.contains(call.name);
}

bool isFrozen(const Call& call)
{
    return anyArgument(call, [](const Argument& argument) {
        return argument.name == "trainable" && valueText(argument.value) == "False";
    });
}

bool mayHaveWeights(const Call& call)
{
    if (const Call* wrapped = wrappedCallOf(call))
        return call.name == "RNN" || mayHaveWeights(*wrapped);
    const auto isInitializer = [](const Parameter& parameter) { return parameter.name.ends_with("_initializer"); };
    return call.name == "RMSNormalization" || call.name.ends_with("Attention") ||
           std::ranges::any_of(findLayer(call.name).parameters, isInitializer);
}

Call withoutArguments(Call call, const std::set<std::string>& names)
{
    std::erase_if(call.arguments, [&](const Argument& argument) { return names.contains(argument.name); });
    for (Argument& argument : call.arguments) {
        if (const auto* wrapped = argument.value.as<Call>())
            argument.value = withoutArguments(*wrapped, names);
    }
    return call;
}

Call forInference(Call call)
{
    return withoutArguments(std::move(call), {"trainable", "dropout", "recurrent_dropout"});
}

Model forInference(Model model)
{
    removeSteps(model, [](const ModelStep& step, std::size_t) { return isNoiseLayer(step.call); });
    for (ModelStep& step : model.steps)
        step.call = forInference(std::move(step.call));
    return model;
}

TensorId lowerStep(GraphBuilder& builder, const Case& layerCase, const Inputs& inputs, std::size_t step, bool isSeeded)
{
    Graph& graph = builder.graph();
    const Call call = callOf(layerCase);
    const std::size_t firstNode = graph.nodes.size();
    builder.setFrozen(isFrozen(call));
    const TensorId output = findArgument(call.arguments, "data_format")
                                ? lowerChannelsFirst(builder, layerCase, inputs[0])
                                : layerCase.layer->lower(builder, layerCase.arguments, inputs);
    builder.setFrozen(false);

    std::size_t count = 0;
    for (Node& node : std::span(graph.nodes).subspan(firstNode)) {
        if (auto* noise = std::get_if<ops::Noise>(&node.op); noise && isSeeded)
            noise->seed = drawSeedOf(step, count++);
    }
    if (count > 0 || (builder.isTraining() && hasDropoutArgument(call)))
        graph.drawingSteps.push_back(step);
    return output;
}

Call callOf(const Case& layerCase)
{
    return {layerCase.layer->name, layerCase.arguments.canonical()};
}

} // namespace layerbench
