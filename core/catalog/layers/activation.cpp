#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

TensorId lowerSoftmax(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    return graph.add(ops::Softmax{axesOf(arguments, graph.shape(inputs[0]))}, inputs);
}

Layer softmax()
{
    return {
        .name = "Softmax",
        .parameters = withKerasExtras({neighbouringAxes("axis")}),
        .lower = lowerSoftmax,
        .presets = {{
            {"Softmax@1x10"},
            {"Softmax@8x12x128x128", "BERT-base"},
            {"Softmax@1024x32000", "Llama 2 7B"},
        }},
    };
}

} // namespace

Family activationLayers()
{
    return {"activation", translate("Catalog", "Activation").text(), {softmax()}};
}

} // namespace layerbench
