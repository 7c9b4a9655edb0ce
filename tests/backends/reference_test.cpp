/// Judges the judge: against known values, and against finite differences of its own forward pass.
#include "backends/conformance/case_samples.h"
#include "backends/conformance/conformance.h"
#include "backends/reference/scalar_functions.h"
#include "core/check/draws.h"
#include "tests/backends/seeded_evaluation.h"

#include <QElapsedTimer>
#include <QTest>

#include <cmath>
#include <numeric>

using namespace layerbench;
using reference::Evaluation;
using reference::Numbers;
using Tensors = std::vector<Numbers>;

namespace {

const double ln2 = std::log(2.0);
const double ln3 = std::log(3.0);

/// `given` holds the inputs, then the weights in Keras's order.
Evaluation evaluated(const std::string& caseText, const Tensors& given, Pass pass = Pass::Forward)
{
    Evaluation evaluation(lower(parseCase(caseText)), pass);
    const std::vector<SeededTensor> tensors = seededTensors(evaluation.graph());
    if (tensors.size() != given.size())
        throw std::logic_error("The number of tensors differs: " + caseText);
    for (std::size_t i = 0; i < tensors.size(); ++i) {
        if (std::ssize(given[i]) != elementCount(evaluation.graph().tensors[tensors[i].tensor].shape))
            throw std::logic_error("The size of a tensor differs: " + caseText);
        evaluation.value(tensors[i].tensor) = given[i];
    }
    evaluation.forward();
    return evaluation;
}

void expectOutput(const std::string& caseText, const Tensors& given, const Numbers& expected, Pass pass = Pass::Forward)
{
    Evaluation evaluation = evaluated(caseText, given, pass);
    const Numbers& output = evaluation.value(evaluation.graph().outputs[0]);
    QVERIFY2(output.size() == expected.size(), caseText.c_str());
    for (std::size_t i = 0; i < output.size(); ++i) {
        QVERIFY2(std::abs(output[i] - expected[i]) < 1e-9,
                 qPrintable(QString("%1: element %2 is %3").arg(caseText.c_str()).arg(i).arg(output[i], 0, 'g', 12)));
    }
}

Numbers oneTo(int last)
{
    Numbers numbers(last);
    std::iota(numbers.begin(), numbers.end(), 1);
    return numbers;
}

std::vector<Index> outputsOnKinks(const std::string& caseText, const Tensors& given)
{
    std::vector<Index> positions;
    for (const ElementRange& range : evaluated(caseText, given, Pass::Backward).outputsOnKinks()) {
        for (Index i = 0; i < range.count; ++i)
            positions.push_back(range.first + i);
    }
    return positions;
}

double dot(const Numbers& left, const Numbers& right)
{
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

/// Holds each gradient, along a seeded direction, against the central difference of dot(upstream, output). A wrong
/// element anywhere shifts the slope, and the step is too short to reach a kink from an output that is not silenced.
void expectGradientsOfTheForwardPass(const std::string& caseText)
{
    const double step = reference::kinkMargin() / 20;
    Evaluation evaluation = testing::seededEvaluation(caseText, Pass::Backward);
    const Graph& graph = evaluation.graph();
    Numbers upstream = testing::seededUpstream(graph);
    silence(std::span(upstream), evaluation.outputsOnKinks());
    evaluation.backward({upstream});

    for (const AnswerPart& part : answerParts(graph, Pass::Backward)) {
        if (part.kind != AnswerPart::Kind::Gradient)
            continue;
        const Numbers start = evaluation.value(part.tensor);
        const Numbers direction = testing::seededNumbers({.shape = graph.tensors[part.tensor].shape}, 7);
        const auto lossAt = [&](double distance) {
            std::ranges::transform(start, direction, evaluation.value(part.tensor).begin(),
                                   [&](double x, double along) { return x + distance * along; });
            evaluation.forward();
            return dot(upstream, evaluation.value(graph.outputs[0]));
        };
        const double slope = (lossAt(step) - lossAt(-step)) / (2 * step);
        evaluation.value(part.tensor) = start;
        const double claimed = dot(evaluation.gradient(part.tensor), direction);
        QVERIFY2(std::abs(claimed - slope) < 1e-6 * (1 + std::abs(slope)),
                 qPrintable(QString("%1, %2: %3 against %4")
                                .arg(caseText.c_str(), part.name.c_str())
                                .arg(claimed, 0, 'g', 12)
                                .arg(slope, 0, 'g', 12)));
    }
}

Numbers rowsOf(const Numbers& tensor, Index rowCount, const std::vector<Index>& rows)
{
    const Index rowSize = std::ssize(tensor) / rowCount;
    Numbers selected;
    for (const Index row : rows)
        selected.insert(selected.end(), tensor.begin() + row * rowSize, tensor.begin() + (row + 1) * rowSize);
    return selected;
}

/// What a backend does: it computes every example, with an upstream gradient of zero outside the scope.
Answer answerOfTheWhole(const std::string& caseText, Pass pass, const CheckScope& scope)
{
    Evaluation evaluation = testing::seededEvaluation(caseText, pass);
    const Graph& graph = evaluation.graph();
    const Index total = graph.tensors[graph.outputs[0]].shape[0];
    Numbers upstream = testing::seededUpstream(graph);
    Numbers compared = rowsOf(upstream, total, scope.examples);
    silence(std::span(compared), scope.silenced);
    std::ranges::fill(upstream, 0);
    const Index rowSize = std::ssize(upstream) / total;
    for (Index i = 0; i < std::ssize(compared); ++i)
        upstream[scope.examples[i / rowSize] * rowSize + i % rowSize] = compared[i];
    if (pass == Pass::Backward)
        evaluation.backward({upstream});

    Answer answer;
    for (const AnswerPart& part : answerParts(graph, pass)) {
        const Numbers& whole =
            part.kind == AnswerPart::Kind::Gradient ? evaluation.gradient(part.tensor) : evaluation.value(part.tensor);
        const bool perExample = graph.tensors[part.tensor].perExample;
        answer.tensors.push_back(
            sketchOf<double>(part.name, perExample ? rowsOf(whole, total, scope.examples) : whole));
    }
    return answer;
}

std::vector<std::string> sampleCases(int randomCount)
{
    std::vector<std::string> cases = conformance::awkwardCases();
    std::ranges::copy(conformance::randomCases(randomCount, 5), std::back_inserter(cases));
    std::erase_if(cases, [](const std::string& text) {
        const Graph graph = lower(parseCase(text));
        return drawsRandomNumbers(graph) || !graph.hasBackwardPass();
    });
    return cases;
}

} // namespace

class ReferenceTest : public QObject
{
    Q_OBJECT

private slots:
    void denseMultipliesRowsByTheKernelAndAddsTheBias()
    {
        // (1 2) times the rows (1 2 3) and (4 5 6) is (9 12 15); (3 -4) gives (-13 -14 -15).
        const Tensors given{{1, 2, 3, -4}, oneTo(6), {10, 20, 10}};
        expectOutput("Dense(3)@2x2", given, {19, 32, 25, -3, 6, -5});
        expectOutput("Dense(3, relu)@1x2x2", given, {19, 32, 25, 0, 6, 0});
    }

    void matMulBroadcastsEitherFactor()
    {
        // The rows (1 2) and (3 4), each times the columns (5 6) and (7 8).
        expectOutput("MatMul@2x2,2x2", {oneTo(4), {5, 7, 6, 8}}, {17, 23, 39, 53});
        expectOutput("MatMul@2x1x1x2,2x2x1", {oneTo(4), {5, 6, 7, 8}}, {17, 23, 39, 53});
        expectOutput("MatMul@2x1x2,2x2x1", {oneTo(4), {5, 6, 7, 8}}, {17, 53});
    }

    void convolutionSlidesAnUnflippedKernel()
    {
        // With weights that are powers of ten, the digits of a result are the pixels under the kernel.
        // The image is 1 2 3 / 4 5 6 / 7 8 9.
        const Numbers digits{1000, 100, 10, 1};
        expectOutput("Conv2D(1, 2)@1x3x3x1", {oneTo(9), digits, {0.5}}, {1245.5, 2356.5, 4578.5, 5689.5});
        expectOutput("Conv2D(1, 2, dilation_rate=2, use_bias=False)@1x3x3x1", {oneTo(9), digits}, {1379});
        // The one row and the one column of padding come after the image.
        expectOutput("Conv2D(1, 2, strides=2, padding=same, use_bias=False)@1x3x3x1", {oneTo(9), digits},
                     {1245, 3060, 7800, 9000});
        // Two examples, 1 2 3 and 4 5 6, with one pixel of padding on either side.
        expectOutput("Conv2D(1, (1, 3), padding=same, use_bias=False)@2x1x3x1", {oneTo(6), {100, 10, 1}},
                     {12, 123, 230, 45, 456, 560});
    }

    void convolutionKeepsKerasOrderOfChannels()
    {
        // The kernel is [channel, filter]: filter 0 has the weights (10 1), and filter 1 has (100 1000).
        const Numbers kernel{10, 100, 1, 1000};
        expectOutput("Conv2D(2, 1, use_bias=False)@1x1x1x2", {{1, 2}, kernel}, {12, 2100});
        // In two groups, filter 1 sees the channels (3 4).
        expectOutput("Conv2D(2, 1, groups=2, use_bias=False)@1x1x1x4", {oneTo(4), kernel}, {12, 4300});
        // A depthwise kernel is [channel, multiple], and the multiples of one channel stay together.
        expectOutput("DepthwiseConv2D(1, depth_multiplier=2, use_bias=False)@1x1x1x2", {{3, 7}, kernel},
                     {30, 300, 7, 7000});
    }

    void maxPoolingIgnoresItsPadding()
    {
        // All pixels are negative, so zeros in the padding would win.
        const Numbers image{-5, -2, -7, -4, -9, -3, -1, -8, -6};
        expectOutput("MaxPooling2D(2, strides=1)@1x3x3x1", {image}, {-2, -2, -1, -3});
        expectOutput("MaxPooling2D(2, padding=same)@1x3x3x1", {image}, {-2, -3, -1, -6});
        // The channels are (1 3) and (4 2).
        expectOutput("MaxPooling2D((1, 2))@1x1x2x2", {{1, 4, 3, 2}}, {3, 4});
    }

    void windowsCostNoMoreThanTheInputThatTheyCover()
    {
        QElapsedTimer timer;
        timer.start();
        expectOutput("MaxPooling2D(2000000000, strides=1, padding=same)@1x1x2x1", {{1, 2}}, {2, 2});
        QCOMPARE_LT(timer.elapsed(), 2000);
    }

    void batchNormUsesMovingStatisticsOnlyInInference()
    {
        // The channels are (1 3) and (0 14); then come gamma, beta, moving mean and moving variance.
        const Tensors given{{1, 0, 3, 14}, {2, 8}, {10, 20}, {1, 4}, {1, 10}};
        // Epsilon makes the variances 16 and 25: 2 (x - 1) / 4 + 10 and 8 (x - 4) / 5 + 20.
        expectOutput("BatchNormalization(epsilon=15)@2x2", given, {10, 13.6, 11, 36});
        // The batch has the means 2 and 7 and the biased variances 1 and 49: 2 (x - 2) / 4 + 10 and 8 (x - 7) / 8 + 20.
        expectOutput("BatchNormalization(epsilon=15)@2x2", given, {9.5, 13, 10.5, 27}, Pass::Backward);
        // The same channels along the first axis, with beta alone.
        expectOutput("BatchNormalization(axis=0, epsilon=15, scale=False)@2x2",
                     {{1, 3, 0, 14}, {10, 20}, {1, 4}, {1, 10}}, {10, 10.5, 19.2, 22});
    }

    void layerNormStandardisesAlongItsAxes()
    {
        // With epsilon, (1 3) has the deviation 4 and becomes -+1/4; (0 14) has 8 and becomes -+7/8.
        expectOutput("LayerNormalization(epsilon=15)@2x2", {{1, 3, 0, 14}, {8, 16}, {10, 20}}, {8, 24, 3, 34});
        expectOutput("LayerNormalization(axis=1, epsilon=15, center=False)@1x2x2", {{1, 0, 3, 14}, {8, 16}},
                     {-2, -7, 4, 14});
        // (1 3 5 7) has the mean 4 and the variance 5, which epsilon makes 16.
        expectOutput("LayerNormalization(axis=(1, 2), epsilon=11, center=False, scale=False)@1x2x2", {{1, 3, 5, 7}},
                     {-0.75, -0.25, 0.25, 0.75});
    }

    void softmaxSharesOutTheExponentials()
    {
        // The exponentials are 1 3 / 4 2.
        const Numbers logarithms{0, ln3, 2 * ln2, ln2};
        expectOutput("Softmax@2x2", {logarithms}, {0.25, 0.75, 4.0 / 6, 2.0 / 6});
        expectOutput("Softmax(axis=0)@2x2", {logarithms}, {0.2, 0.6, 0.8, 0.4});
        expectOutput("Softmax(axis=(1, 2))@1x2x2", {logarithms}, {0.1, 0.3, 0.4, 0.2});
        // A shift changes nothing, though exp(1000) overflows.
        expectOutput("Softmax@2", {{1000, 1000 + ln3}}, {0.25, 0.75});
    }

    void piecewiseLinearFunctionsHaveKerasPieces()
    {
        const Numbers x{-4, -1.5, 1.5, 7};
        expectOutput("Unary(linear)@4", {x}, x);
        expectOutput("Unary(relu)@4", {x}, {0, 0, 1.5, 7});
        expectOutput("Unary(relu6)@4", {x}, {0, 0, 1.5, 6});
        expectOutput("Unary(leaky_relu)@4", {x}, {-0.8, -0.3, 1.5, 7});
        expectOutput("Unary(abs)@4", {x}, {4, 1.5, 1.5, 7});
        // relu6(x + 3) / 6, and x times that.
        expectOutput("Unary(hard_sigmoid)@4", {x}, {0, 0.25, 0.75, 1});
        expectOutput("Unary(hard_silu)@4", {x}, {0, -0.375, 1.125, 7});
    }

    void curvedFunctionsHaveTheirKnownValues()
    {
        // The exponentials of these are 1/2 and 3.
        const Numbers x{-ln2, ln3};
        expectOutput("Unary(exp)@2", {x}, {0.5, 3});
        expectOutput("Unary(elu)@2", {x}, {-0.5, ln3});
        // Klambauer's lambda is 1.0507009874, and lambda times alpha is 1.7580993408.
        expectOutput("Unary(selu)@2", {x}, {-0.5 * 1.7580993408, ln3 * 1.0507009874});
        // e / (1 + e), and x times that.
        expectOutput("Unary(sigmoid)@2", {x}, {1.0 / 3, 0.75});
        expectOutput("Unary(silu)@2", {x}, {-ln2 / 3, 0.75 * ln3});
        // tanh(ln e) is (e e - 1) / (e e + 1). Softplus is ln(1 + e), and mish is x times its tanh.
        expectOutput("Unary(tanh)@2", {x}, {-0.6, 0.8});
        expectOutput("Unary(softplus)@2", {x}, {ln3 - ln2, 2 * ln2});
        expectOutput("Unary(mish)@2", {x}, {-ln2 * 5 / 13, ln3 * 15 / 17});
        // Tables of the normal distribution give 0.0227501319 at -2 and 0.8413447461 at 1.
        expectOutput("Unary(gelu)@2", {{-2, 1}}, {-2 * 0.0227501319, 0.8413447461});
        // x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2, where the bracket is -2.35772 and 1.044715.
        expectOutput("Unary(gelu_tanh)@2", {{-2, 1}},
                     {-1 - std::tanh(0.7978845608 * -2.35772), 0.5 + std::tanh(0.7978845608 * 1.044715) / 2});
        expectOutput("Unary(log)@2", {{1, 8}}, {0, 3 * ln2});
        expectOutput("Unary(sqrt)@2", {{0.25, 9}}, {0.5, 3});
        expectOutput("Unary(square)@2", {{-0.5, 3}}, {0.25, 9});
    }

    void binaryFunctionsBroadcastBothOperands()
    {
        // The column (2 6) against the row (1 4).
        const Tensors given{{2, 6}, {1, 4}};
        expectOutput("Binary(add)@2x1,2", given, {3, 6, 7, 10});
        expectOutput("Binary(subtract)@2x1,2", given, {1, -2, 5, 2});
        expectOutput("Binary(multiply)@2x1,2", given, {2, 8, 6, 24});
        expectOutput("Binary(divide)@2x1,2", given, {2, 0.5, 6, 1.5});
        expectOutput("Binary(maximum)@2x1,2", given, {2, 4, 6, 6});
        expectOutput("Binary(minimum)@2x1,2", given, {1, 2, 1, 4});
    }

    void lstmGatesComeInKerasOrder()
    {
        // The bias alone sets the input gate to 1/2, the forget gate to 1/4, the candidate to 0.8 and the output gate
        // to 2/3. So the memory is 0.4, and then 0.4 / 4 + 0.4.
        const Numbers zeros(4);
        expectOutput("LSTM(1, return_sequences=True)@1x2x1", {{5, 5}, zeros, zeros, {0, -ln3, ln3, ln2}},
                     {std::tanh(0.4) * 2 / 3, std::tanh(0.5) * 2 / 3});
        // Each gate holds all units side by side: the cells give 1 * 5 * 7 and 2 * 6 * 8.
        expectOutput("LSTM(2, linear, linear, use_bias=False)@1x1x1", {{1}, oneTo(8), Numbers(16)}, {35, 96});
    }

    void lstmCarriesItsStateFromStepToStep()
    {
        // Without activations the gates are (x, 2 x, 3 x + h, 4 x).
        // x = 1: memory 3, h = 12. Then x = 2: memory 4 * 3 + 2 * 18 = 48, h = 384.
        const Tensors given{{1, 2}, oneTo(4), {0, 0, 1, 0}};
        expectOutput("LSTM(1, linear, linear, False)@1x2x1", given, {384});
        expectOutput("LSTM(1, linear, linear, False, return_sequences=True)@1x2x1", given, {12, 384});
        // x = 2: memory 12, h = 96. Then x = 1: memory 2 * 12 + 99 = 123, h = 492.
        expectOutput("LSTM(1, linear, linear, False, return_sequences=True, go_backwards=True)@1x2x1", given,
                     {96, 492});
    }

    void attentionAveragesValuesByScaledScores()
    {
        // The inputs are query, value and key; the kernels are those of query, key, value and output.
        // A score is 4 query key / (2 sqrt 4), so query q weighs the values 8 and 20 as 1 to 3^q.
        const Tensors given{{1, 2}, {8, 20}, {0, ln3}, Numbers(4, 1), Numbers(4, 0.5), {1}, {1}};
        expectOutput("MultiHeadAttention(1, 4, 1, use_bias=False)@1x2x1,1x2x1,1x2x1", given, {17, 18.8});
        expectOutput("MultiHeadAttention(1, 4, 1, use_bias=False, use_causal_mask=True)@1x2x1,1x2x1,1x2x1", given,
                     {8, 18.8});
    }

    void attentionHeadsAreIndependent()
    {
        // The heads' queries are 1 and 0, so they weigh (8 20) as 1 to 3 and as 1 to 1: 17 and 14.
        // The output is 100 times the first and once the second.
        expectOutput("MultiHeadAttention(2, 1, use_bias=False)@1x1x1,1x2x1,1x2x1",
                     {{1}, {8, 20}, {0, ln3}, {1, 0}, {1, 1}, {1, 1}, {100, 1}}, {1714});
    }

    void embeddingLooksUpRows()
    {
        // The rows are (1 2), (3 4) and (5 6).
        expectOutput("Embedding(3, 2)@1x3", {{2, 0, 2}, oneTo(6)}, {5, 6, 1, 2, 5, 6});
    }

    void gradientsMatchFiniteDifferences()
    {
        for (const std::string& text : sampleCases(4)) {
            if (!text.starts_with("Masking")) // the least step away from the mask's value is a jump
                expectGradientsOfTheForwardPass(text);
        }
    }

    void outputsNextToKinksAreMarked()
    {
        using Positions = std::vector<Index>;
        QCOMPARE(outputsOnKinks("Unary(relu6)@5", {{-1e-7, 0.01, 3, 6 + 1e-7, 1e-7}}), (Positions{0, 3, 4}));
        QCOMPARE(outputsOnKinks("Unary(tanh)@1", {{0}}), Positions{});
        QCOMPARE(outputsOnKinks("Binary(maximum)@2,1", {{2, 1 + 1e-7}, {1}}), Positions{1});
        // Only a tie for the first place matters.
        QCOMPARE(outputsOnKinks("MaxPooling2D((1, 3))@1x1x6x1", {{1, 1, 2, 2, 1, 2 + 1e-7}}), Positions{1});
        // A kink in an earlier op reaches the outputs that depend on it.
        QCOMPARE(outputsOnKinks("Maximum@1x2,1x2,1x2", {{1, 1}, {2, 1 + 1e-7}, {0, 0}}), Positions{1});
        QCOMPARE(outputsOnKinks("GlobalMaxPooling1D@1x2x2", {{1, 1, 2, 1 + 1e-7}}), Positions{1});
        // The candidate is x, so the second example meets the kink in its second step and carries it into the third.
        QCOMPARE(outputsOnKinks("LSTM(1, relu, use_bias=False, return_sequences=True)@2x3x1",
                                {{1, 1, 1, 1, 1e-7, 1}, {0, 0, 1, 0}, Numbers(4)}),
                 (Positions{4, 5}));
    }

    void everyJumpOfADerivativeIsAKnownKink()
    {
        for (const std::string& name : unaryFunctionNames.all()) {
            const auto& function = reference::scalarFunction(unaryFunctionNames.parse(name, Message("%1")));
            for (int x = name == "log" || name == "sqrt" ? 1 : -7; x <= 7; ++x) {
                const bool jumps = std::abs(function.derivative(x + 1e-9) - function.derivative(x - 1e-9)) > 1e-3;
                QVERIFY2(jumps == function.isOnKink(x), Message("%1 at %2").arg(name, x).c_str());
            }
        }
    }

    void subsetsOfExamplesAgreeWithTheWhole()
    {
        int subsets = 0;
        for (const std::string& text : sampleCases(4)) {
            for (const Pass pass : {Pass::Forward, Pass::Backward}) {
                const Answer subset = conformance::referenceAnswer(parseCase(text), {pass, 1});
                if (subset.scope.examples.empty())
                    continue;
                ++subsets;
                const Deviation deviation = deviationFrom(answerOfTheWhole(text, pass, subset.scope), subset);
                QVERIFY2(deviation.error < 1e-12, (text + ": " + deviation.tensor).c_str());
            }
        }
        QCOMPARE_GT(subsets, 50);
    }

    void subsetsFitTheBudgetAndIncludeTheLastExample()
    {
        // An example costs 2 * 5 * 10 operations.
        const Case layerCase = parseCase("Dense(10)@100x5");
        const std::vector<Index> examples =
            conformance::referenceAnswer(layerCase, {Pass::Forward, 750}).scope.examples;
        QCOMPARE(std::ssize(examples), 7);
        QCOMPARE(examples.back(), 99);
        QVERIFY(std::ranges::adjacent_find(examples, std::greater_equal()) == examples.end());
        QVERIFY(conformance::referenceAnswer(layerCase, {Pass::Forward, 10000}).scope.examples.empty());
    }

    void layersThatCoupleExamplesAreComputedWhole()
    {
        for (const char* text : {"BatchNormalization@9x3", "Softmax(axis=0)@9x3", "LayerNormalization(axis=0)@9x3"})
            QVERIFY2(conformance::referenceAnswer(parseCase(text), {Pass::Backward, 1}).scope.examples.empty(), text);
    }
};

QTEST_GUILESS_MAIN(ReferenceTest)
#include "reference_test.moc"
