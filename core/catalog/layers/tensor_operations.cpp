#include "core/catalog/layers/families.h"
#include "core/catalog/layers/shared_lowering.h"

#include <cmath>
#include <numbers>

namespace layerbench {
namespace {

using namespace parameters;

TensorId lowerMatMul(GraphBuilder& graph, const Arguments& /*arguments*/, const Inputs& inputs)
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

TensorId lowerUnary(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    return addUnary(graph, unaryFunctionOf(arguments, "op"), inputs[0]);
}

TensorId lowerBinary(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const BinaryFunction function = binaryFunctionNames.parse(arguments.word("op"), Message("%1"));
    if (function == BinaryFunction::Divide)
        graph.setDistribution(inputs[1], positiveValues);
    return graph.add(ops::Binary{function}, inputs);
}

TensorId lowerReduce(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const Shape shape = graph.shape(inputs[0]);
    const ops::AxisRange axes =
        arguments.value("axis").isNone() ? ops::AxisRange{0, shape.size()} : axesOf(arguments, shape);
    markPerExampleOutside(graph, axes, inputs[0]);
    return addReduction(graph, {reductionNames.parse(arguments.word("op"), Message("%1")), axes}, inputs[0],
                        arguments.flag("keepdims"));
}

template <bool ToHost>
TensorId lowerTransfer(GraphBuilder& graph, const Arguments& /*arguments*/, const Inputs& inputs)
{
    return graph.add(ops::Transfer{ToHost}, inputs);
}

/// x (erf(x / sqrt(2)) + 1) / 2, op by op.
TensorId lowerComposedGelu(GraphBuilder& graph, const Arguments& /*arguments*/, const Inputs& inputs)
{
    graph.setDistribution(inputs[0], wideValues);
    graph.markPerExample(inputs[0]);
    const TensorId erf =
        graph.add(ops::Unary{UnaryFunction::Erf}, {graph.add(ops::Affine{1 / std::numbers::sqrt2}, inputs)});
    const TensorId product =
        graph.add(ops::Binary{BinaryFunction::Multiply}, {graph.add(ops::Affine{1, 1}, {erf}), inputs[0]});
    return graph.add(ops::Affine{0.5}, {product});
}

TensorId lowerDilatedMaxPooling(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    const Shape shape = graph.shape(inputs[0]);
    Window window = windowOf(arguments, "pool_size", shape, arguments.integers("dilation_rate", 2));
    for (std::size_t i = 0; i < window.size(); ++i) {
        WindowAxis& axis = window[i];
        axis.padBefore = axis.padAfter = arguments.integers("padding", 2)[i];
        if (2 * axis.padBefore > axis.extent() || axis.dilation > shape[i + 1]) {
            throw InputError(translate("Catalog",
                                       "So that no window lies wholly on padding, 'padding' may be at most half "
                                       "the window, and 'dilation_rate' at most the input's size.")
                                 .text());
        }
    }
    graph.markPerExample(inputs[0]);
    return graph.add(ops::MaxPool{window}, inputs);
}

/// The input is the total to begin with.
TensorId lowerRandomMatMulSum(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs)
{
    constexpr Index mostIterations = 1000; // each has tensors of its own
    const Index size = arguments.integer("size");
    const Index iterations = arguments.integer("inner_iters");
    if (iterations > mostIterations)
        throw InputError(translate("Catalog", "'inner_iters' may be at most %1.").arg(mostIterations));
    if (graph.shape(inputs[0]) != Shape{1})
        throw InputError(translate("Catalog", "The input is the total to begin with, so its shape must be 1.").text());

    TensorId total = inputs[0];
    for (Index i = 0; i < iterations; ++i) {
        const TensorId matrix = graph.add(ops::Uniform{{size, size}}, {});
        const TensorId sum =
            addReduction(graph, {Reduction::Sum, {0, 2}}, graph.add(ops::MatMul{}, {matrix, matrix}), false);
        total = graph.add(ops::Binary{}, {total, sum});
    }
    // One sum is that of column k's sum times row k's, and each element has the mean 1/2 and the variance 1/12.
    const auto n = static_cast<double>(size);
    const auto terms = static_cast<double>(iterations);
    graph.setRandomSum({terms * (n * n * n / 4 + n / 12), std::sqrt(terms * (n * n * n * n / 12 + n * n * n / 144))});
    return total;
}

template <bool ToHost>
Layer transfer(const std::string& name)
{
    return {
        .name = name,
        .lower = lowerTransfer<ToHost>,
        .presets = presetsOf(name, {{{"@1x64"}, {"@8x224x224x3", "ResNet-50"}, {"@256x224x224x3", "ResNet-50"}}}),
    };
}

} // namespace

Family tensorOperations()
{
    const Layer matMul{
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
    const Layer unary{
        .name = "Unary",
        .parameters = {unaryOp("op")},
        .lower = lowerUnary,
        .presets = {{
            {"Unary(op=tanh)@1x64"},
            {"Unary(op=gelu)@4x128x3072", "BERT-base"},
            {"Unary(op=silu)@2x2048x11008", "Llama 2 7B"},
        }},
    };
    const std::map<std::string, std::string> aliases{
        {"sub", "subtract"}, {"mul", "multiply"}, {"div", "divide"}, {"max", "maximum"}, {"min", "minimum"}};
    const Layer binary{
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
    const Layer reduce{
        .name = "Reduce",
        .parameters = {choice("op", reductionNames.all(), {{"maximum", "max"}, {"minimum", "min"}}),
                       neighbouringAxes("axis").orNone(), flag("keepdims", false)},
        .lower = lowerReduce,
        .presets = {{
            {"Reduce(op=sum)@1x64"},
            {"Reduce(op=mean, axis=-1)@16x128x768", "BERT-base"},
            {"Reduce(op=max, axis=-1)@2048x32000", "Llama 2 7B"},
        }},
    };
    const Layer composedGelu{
        .name = "ComposedGelu",
        .lower = lowerComposedGelu,
        .presets =
            presetsOf("ComposedGelu", {{{"@1x64"}, {"@4x128x3072", "BERT-base"}, {"@16x512x3072", "BERT-base"}}}),
    };
    const Layer dilatedMaxPooling{
        .name = "DilatedMaxPooling2D",
        .parameters = {counts("pool_size", 2), counts("strides", 2).byDefaultLike("pool_size"),
                       counts("padding", 2, 0).byDefault(0), counts("dilation_rate", 2).byDefault(1)},
        .inputs = inputOfRank(4),
        .lower = lowerDilatedMaxPooling,
        .presets =
            presetsOf("DilatedMaxPooling2D(pool_size=5, strides=2, padding=2, dilation_rate=2)",
                      {{{"@1x8x8x4"}, {"@1x256x256x32", "Burn's benchmarks"}, {"@4x512x512x32", "Burn's benchmarks"}}}),
    };
    const Layer randomMatMulSum{
        .name = "RandomMatMulSum",
        .parameters = {count("size"), count("inner_iters")},
        .lower = lowerRandomMatMulSum,
        .presets = {{
            {"RandomMatMulSum(size=8, inner_iters=2)@1"},
            {"RandomMatMulSum(size=100, inner_iters=10)@1", "TensorFlow Probability's example"},
            {"RandomMatMulSum(size=1000, inner_iters=2)@1", "TensorFlow Probability's example"},
        }},
        .columns = {"size", "inner_iters"},
    };
    return {"tensor",
            QT_TRANSLATE_NOOP("Catalog", "Tensor operations"),
            {matMul, unary, binary, reduce, transfer<true>("ToData"), transfer<false>("FromData"), composedGelu,
             dilatedMaxPooling, randomMatMulSum}};
}

} // namespace layerbench
