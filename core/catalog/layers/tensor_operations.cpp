#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

namespace layerbench {
namespace {

using namespace parameters;

TensorId lowerMatMul(GraphBuilder& graph, const Arguments& /*arguments*/, const std::vector<TensorId>& inputs)
{
    const TensorId output = graph.add(ops::MatMul{}, inputs);
    const Shape outputShape = graph.shape(output);
    for (const TensorId input : inputs) {
        // The rows of a plain right-hand matrix are summed over, so they are no examples.
        const Shape shape = graph.shape(input);
        if (shape.size() == outputShape.size() && shape[0] == outputShape[0] &&
            (input == inputs[0] || shape.size() > 2))
            graph.markPerExample(input);
    }
    return output;
}

TensorId lowerUnary(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const UnaryFunction function = unaryFunctionOf(arguments, "op");
    const bool needsPositive = function == UnaryFunction::Log || function == UnaryFunction::Sqrt;
    // Wide enough to reach every piece of the piecewise functions.
    graph.setDistribution(inputs[0], needsPositive ? Distribution{0.125, 8} : Distribution{-7, 7});
    return graph.add(ops::Unary{function}, inputs);
}

TensorId lowerBinary(GraphBuilder& graph, const Arguments& arguments, const std::vector<TensorId>& inputs)
{
    const BinaryFunction function = binaryFunctionNames.parse(arguments.word("op"), Message("%1"));
    if (function == BinaryFunction::Divide)
        graph.setDistribution(inputs[1], positiveValues);
    return graph.add(ops::Binary{function}, inputs);
}

Layer matMul()
{
    return {
        .name = "MatMul",
        .parameters = {fixed("transpose_a", false), fixed("transpose_b", false)},
        .inputs = {.fewest = 2, .most = 2, .lowestRank = 2},
        .lower = lowerMatMul,
        .presets = {{
            {"MatMul@16x16,16x16"},
            {"MatMul@96x128x64,96x64x128", "BERT-base"},
            {"MatMul@256x4096,4096x4096", "Llama 2 7B"},
        }},
    };
}

Layer unary()
{
    return {
        .name = "Unary",
        .parameters = {unaryOp()},
        .lower = lowerUnary,
        .presets = {{
            {"Unary(op=tanh)@1x64"},
            {"Unary(op=gelu)@4x128x3072", "BERT-base"},
            {"Unary(op=silu)@2x2048x11008", "Llama 2 7B"},
        }},
    };
}

Layer binary()
{
    const std::map<std::string, std::string> aliases{
        {"sub", "subtract"}, {"mul", "multiply"}, {"div", "divide"}, {"max", "maximum"}, {"min", "minimum"}};
    return {
        .name = "Binary",
        .parameters = {choice("op", binaryFunctionNames.all(), aliases)},
        .inputs = {.fewest = 2, .most = 2},
        .lower = lowerBinary,
        .presets = {{
            {"Binary(op=add)@1x64,1x64"},
            {"Binary(op=add)@4x56x56x256,4x56x56x256", "ResNet-50"},
            {"Binary(op=multiply)@2x2048x11008,2x2048x11008", "Llama 2 7B"},
        }},
    };
}

} // namespace

Family tensorOperations()
{
    return {"tensor", translate("Catalog", "Tensor operations").text(), {matMul(), unary(), binary()}};
}

} // namespace layerbench
