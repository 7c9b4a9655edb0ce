#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

TensorId lowerLstm(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const Index features = graph.shape(inputs[0]).back();
    const Index units = arguments.integer("units");
    const TensorId kernel = graph.addWeight({features, 4 * units}, scaledByFanIn(features));
    const TensorId recurrentKernel = graph.addWeight({units, 4 * units}, scaledByFanIn(units));
    const ops::Recurrent op{{.activation = unaryFunctionOf(arguments, "activation"),
                             .gateActivation = unaryFunctionOf(arguments, "recurrent_activation"),
                             .returnSequences = arguments.flag("return_sequences"),
                             .reverse = arguments.flag("go_backwards")}};
    graph.markPerExample(inputs[0]);
    return graph.add(op, withBias(graph, arguments, {inputs[0], kernel, recurrentKernel}, {4 * units}));
}

Layer lstm()
{
    return {
        .name = "LSTM",
        .parameters = withKerasExtras({count("units"), elementActivation("activation", "tanh"),
                                       elementActivation("recurrent_activation", "sigmoid"), flag("use_bias", true),
                                       fixed("unit_forget_bias", true).endingPositions(), fixed("dropout", 0),
                                       fixed("recurrent_dropout", 0), refused("seed"), flag("return_sequences", false),
                                       fixed("return_state", false), flag("go_backwards", false),
                                       fixed("stateful", false), fixed("unroll", false), fixed("use_cudnn", "auto")},
                                      {"kernel", "recurrent", "bias"}),
        .inputs = {.lowestRank = 3, .highestRank = 3},
        .lower = lowerLstm,
        .presets = {{
            {"LSTM(units=4)@1x4x8"},
            {"LSTM(units=64, return_sequences=True)@16x200x128", "Keras's IMDB example"},
            {"LSTM(units=1024, return_sequences=True)@16x25x1024", "GNMT"},
        }},
    };
}

} // namespace

Family recurrentLayers()
{
    return {"recurrent", translate("Catalog", "Recurrent").text(), {lstm()}};
}

} // namespace layerbench
