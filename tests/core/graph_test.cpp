/// The shapes, weights and costs of lowered cases.
#include "backends/conformance/case_samples.h"
#include "core/catalog/case.h"
#include "core/graph/cost.h"
#include "core/graph/shape_inference.h"

#include <QTest>

using namespace layerbench;

namespace {

std::string outputOf(const std::string& caseText)
{
    const Graph graph = lower(parseCase(caseText));
    return shapeText(graph.tensors[graph.outputs[0]].shape);
}

std::string weightsOf(const std::string& caseText)
{
    const Graph graph = lower(parseCase(caseText));
    std::string text;
    for (const Shape& shape : graph.shapesOf(graph.weights))
        text += (text.empty() ? "" : " ") + shapeText(shape);
    return text;
}

Cost cost(const std::string& caseText, Pass pass = Pass::Forward)
{
    return costOf(lower(parseCase(caseText)), pass);
}

/// Every small window, on every small input.
std::vector<std::pair<WindowAxis, Index>> smallWindows()
{
    std::vector<std::pair<WindowAxis, Index>> windows;
    for (Index size = 1; size <= 6; ++size) {
        for (Index stride = 1; stride <= 4; ++stride) {
            for (Index dilation = 1; dilation <= 3; ++dilation) {
                for (Index input = 1; input <= 12; ++input)
                    windows.push_back({{size, stride, dilation}, input});
            }
        }
    }
    return windows;
}

struct Slide
{
    Index placements = 0;
    Index tapsInside = 0;
};

/// Moves the window until it sticks out of the padded input.
Slide slide(const WindowAxis& axis, Index input)
{
    Slide result;
    const Index reach = (axis.size - 1) * axis.dilation;
    for (Index start = -axis.padBefore; start + reach < input + axis.padAfter; start += axis.stride) {
        ++result.placements;
        for (Index position = start; position <= start + reach; position += axis.dilation)
            result.tapsInside += position >= 0 && position < input ? 1 : 0;
    }
    return result;
}

} // namespace

class GraphTest : public QObject
{
    Q_OBJECT

private slots:
    void outputsHaveTheShapesOfKnownNetworks()
    {
        // The stem of ResNet-50, the first layers of AlexNet, and BERT-base.
        QCOMPARE(outputOf("Conv2D(64, 7, 2, same)@1x224x224x3"), "1x112x112x64");
        QCOMPARE(outputOf("MaxPooling2D(3, 2, same)@1x112x112x64"), "1x56x56x64");
        QCOMPARE(outputOf("Conv2D(96, 11, 4)@1x227x227x3"), "1x55x55x96");
        QCOMPARE(outputOf("MaxPooling2D(3, 2)@1x55x55x96"), "1x27x27x96");
        QCOMPARE(outputOf("Embedding(30522, 768)@2x128"), "2x128x768");
        QCOMPARE(outputOf("Dense(3072)@2x128x768"), "2x128x3072");
        QCOMPARE(outputOf("MatMul@2x12x128x64,2x12x64x128"), "2x12x128x128");
    }

    void argumentsShapeTheOutput()
    {
        QCOMPARE(outputOf("DepthwiseConv2D(3, depth_multiplier=2)@1x5x6x4"), "1x3x4x8");
        QCOMPARE(outputOf("LSTM(7)@2x5x3"), "2x7");
        QCOMPARE(outputOf("LSTM(7, return_sequences=True)@2x5x3"), "2x5x7");
        QCOMPARE(outputOf("MultiHeadAttention(2, 3)@2x5x4,2x9x6"), "2x5x4");
        QCOMPARE(outputOf("MultiHeadAttention(2, 3, output_shape=(7, 8))@2x5x4"), "2x5x7x8");
        QCOMPARE(outputOf("MatMul@2x1x3x4,5x4x6"), "2x5x3x6");
        // An example of NumPy's guide to broadcasting.
        QCOMPARE(outputOf("Binary(add)@8x1x6x1,7x1x5"), "8x7x6x5");
    }

    void weightsHaveKerasOrderAndLayout()
    {
        QCOMPARE(weightsOf("Dense(3)@2x4x5"), "5x3 3");
        QCOMPARE(weightsOf("Conv2D(8, (2, 3), groups=2)@1x5x5x6"), "2x3x3x8 8");
        QCOMPARE(weightsOf("DepthwiseConv2D(3, depth_multiplier=2)@1x5x5x4"), "3x3x4x2 8");
        QCOMPARE(weightsOf("BatchNormalization(axis=1, center=False)@2x5x3"), "5 5 5");
        QCOMPARE(weightsOf("LayerNormalization(axis=(1, 2))@2x5x3"), "5x3 5x3");
        QCOMPARE(weightsOf("LSTM(7)@2x5x3"), "3x28 7x28 28");
        QCOMPARE(weightsOf("MultiHeadAttention(2, 3, 5)@1x9x4,1x9x6,1x9x7"), "4x2x3 2x3 7x2x3 2x3 6x2x5 2x5 2x5x4 4");
    }

    void windowsGiveOneOutputForEachPlacement()
    {
        for (const auto& [axis, input] : smallWindows()) {
            const ops::MaxPool pool{{axis}};
            const std::vector<Shape> inputs{{2, input, 3}};
            if (const Index placements = slide(axis, input).placements)
                QCOMPARE(inferShape(pool, inputs), (Shape{2, placements, 3}));
            else
                QVERIFY_THROWS_EXCEPTION(InputError, inferShape(pool, inputs));
        }
    }

    void samePaddingIsTheLeastThatKeepsEveryStride()
    {
        for (const auto& [axis, input] : smallWindows()) {
            WindowAxis padded = withSamePadding(axis, input);
            const Index placements = slide(padded, input).placements;
            QVERIFY((placements - 1) * axis.stride < input && input <= placements * axis.stride);
            QVERIFY(padded.padAfter == padded.padBefore || padded.padAfter == padded.padBefore + 1);
            if (padded.padAfter-- > 0)
                QCOMPARE(slide(padded, input).placements, placements - 1);
        }
    }

    void everyTensorIsMadeOnceAndBeforeItsUse()
    {
        for (const std::string& text : conformance::randomCases(12, 6)) {
            const Graph graph = lower(parseCase(text));
            std::vector<int> made(graph.tensors.size());
            for (const auto& given : {graph.inputs, graph.weights, graph.constants})
                std::ranges::for_each(given, [&](TensorId id) { ++made[id]; });
            for (const Node& node : graph.nodes) {
                QVERIFY2(std::ranges::all_of(node.inputs, [&](TensorId id) { return made[id] == 1; }), text.c_str());
                ++made[node.output];
            }
            QVERIFY2(std::ranges::count(made, 1) == std::ssize(made), text.c_str());
            QVERIFY2(graph.nodes.back().output == graph.outputs[0], text.c_str());
        }
    }

    void productsCostTwoOperationsForEachMultiplyAdd()
    {
        QCOMPARE(cost("Dense(5)@2x3x4").flops, 2.0 * 6 * 4 * 5);
        QCOMPARE(cost("MatMul@7x2x3,3x4").flops, 2.0 * 7 * 2 * 3 * 4);
        // 55 * 55 * 96 outputs of 11 * 11 * 3 terms: the 105 million multiply-adds of AlexNet's first layer.
        QCOMPARE(cost("Conv2D(96, 11, 4)@1x227x227x3").flops, 2.0 * 105415200);
        // 2 * 2 * 6 outputs, each of 9 taps on the 2 channels of its group.
        QCOMPARE(cost("Conv2D(6, 3, groups=2)@1x4x4x4").flops, 2.0 * 24 * 18);
        // 2 examples of 20 gates: 3 steps on 4 features, and all but the first step on 5 units.
        QCOMPARE(cost("LSTM(5)@2x3x4").flops, 2.0 * 2 * 20 * (3 * 4 + 2 * 5));
        // Four projections of 4 * 5 * 6, and for 2 heads 16 scores of 3 + 3 terms; a mask leaves 10 of the scores.
        QCOMPARE(cost("MultiHeadAttention(2, 3)@1x4x5").flops, 2.0 * (480 + 2 * 16 * 6));
        QCOMPARE(cost("MultiHeadAttention(2, 3, use_causal_mask=True)@1x4x5").flops, 2.0 * (480 + 2 * 10 * 6));
    }

    void gradientsTripleTheCostOfAProduct()
    {
        QCOMPARE(cost("MatMul@2x3,3x4", Pass::Backward).flops, 3 * 48.0);
        // The activation adds one operation for each of the 8 outputs, in either direction.
        QCOMPARE(cost("Dense(4, relu)@2x3", Pass::Backward).flops, 3 * 48.0 + 16);
    }

    void tapsOnPaddingCostNothing()
    {
        // Along either axis the three placements have 2, 3 and 2 taps inside.
        QCOMPARE(cost("Conv2D(1, 3, padding=same)@1x3x3x1").flops, 2.0 * 7 * 7);
        for (const auto& [axis, input] : smallWindows()) {
            const std::string text = Message("DepthwiseConv2D((%1, 1), %2, same, dilation_rate=%3)@1x%4x1x1")
                                         .arg(axis.size, axis.stride, axis.dilation, input);
            const auto taps = static_cast<double>(slide(withSamePadding(axis, input), input).tapsInside);
            QVERIFY2(std::abs(cost(text).flops - 2 * taps) < 1e-9, text.c_str());
        }
    }

    void bytesCountWhatMustBeReadAndWritten()
    {
        // Input, kernel, bias and output, but not the sums before the activation. Each has a gradient of its size.
        QCOMPARE(cost("Dense(4, relu)@2x3").bytes, 4.0 * (6 + 12 + 4 + 8));
        QCOMPARE(cost("Dense(4, relu)@2x3", Pass::Backward).bytes, 8.0 * (6 + 12 + 4 + 8));
        // 3 ids fetch 3 of the rows. The table's gradient is dense, and ids have none.
        QCOMPARE(cost("Embedding(1000, 8)@3").bytes, 4.0 * (3 + 24 + 24));
        QCOMPARE(cost("Embedding(1000, 8)@3", Pass::Backward).bytes, 4.0 * (3 + 24 + 24 + 8000 + 24));
        // The stride reads 16 of the 64 pixels.
        QCOMPARE(cost("MaxPooling2D(1, 2)@1x8x8x1").bytes, 4.0 * (16 + 16));
    }
};

QTEST_GUILESS_MAIN(GraphTest)
#include "graph_test.moc"
