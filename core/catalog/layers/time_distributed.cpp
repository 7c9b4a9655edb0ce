#include "core/catalog/layers/catalog.h"
#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

const Layer& findStepLayer(std::string_view name)
{
    const Layer& layer = findLayer(name);
    if (!isKerasLayer(layer) || layer.inputs.most > 1)
        throw InputError(translate("Catalog", "'layer' must be a Keras layer with one input, not %1.").arg(layer.name));
    return layer;
}

TensorId lowerTimeDistributed(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const Shape shape = graph.shape(inputs[0]);
    const WrappedLayer wrapped = unwrap(arguments.value("layer"), findStepLayer, shape.size() - 1);
    const TensorId examples = addStepsAsExamples(graph, inputs[0]);
    const TensorId output = wrapped.layer->lower(graph, wrapped.arguments, {examples});
    // Keras calls the layer step by step, which is the same only if examples do not affect each other.
    if (!graph.isPerExample(examples)) {
        throw InputError(
            translate("Catalog", "This %1 is not supported inside it, since it couples the examples of a batch.")
                .arg(wrapped.layer->name));
    }
    graph.markPerExample(inputs[0]);
    return addExamplesAsSteps(graph, output, shape[0]);
}

} // namespace

Layer timeDistributed()
{
    return {
        .name = "TimeDistributed",
        .parameters = withKerasExtras({wrappedLayer("layer", findStepLayer, 1)}),
        .inputs = {.lowestRank = 3},
        .lower = lowerTimeDistributed,
        .presets =
            presetsOf("TimeDistributed",
                      {{
                          {"(layer=Dense(units=8))@1x4x16"},
                          {"(layer=Conv2D(filters=256, kernel_size=3, padding=same))@1x2x14x14x256", "Mask R-CNN"},
                          {"(layer=Conv2D(filters=256, kernel_size=3, padding=same))@1x16x14x14x256", "Mask R-CNN"},
                      }}),
    };
}

} // namespace layerbench
