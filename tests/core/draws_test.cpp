/// The check of random layers, against simulated workers that are right, and that are wrong in the usual ways.
#include "core/catalog/case.h"
#include "core/check/draws.h"
#include "core/graph/rotation.h"

#include <QTest>

#include <numbers>

using namespace layerbench;

namespace {

struct Element
{
    double output = 0;
    double slope = 0;
};

/// What a worker gives at a position in a call. `x` reads the input.
using Worker = std::function<Element(Index call, Index position, const std::function<double(Index)>& x)>;

double seededElement(SeedStream stream, Index position)
{
    float element = 0;
    fillSeeded({&element, 1}, seedOf(stream), {}, position);
    return element;
}

/// "passed", "skipped", or what is wrong.
QString outcome(const std::string& text, const Worker& worker, Pass pass = Pass::Backward)
{
    const Graph graph = lower(parseCase(text));
    const DrawCheck check = DrawCheck::of(graph, pass).value();
    const Index size = elementCount(graph.tensors[graph.outputs[0]].shape);
    Answer answer{.tensors = {{"output_0", size}, {"input_gradient_0", size}}};
    for (Index call = 0; call < check.scope().calls; ++call) {
        for (const Index position : check.scope().positions) {
            const Element element =
                worker(call, position, [](Index at) { return seededElement(SeedStream::Input, at); });
            answer.tensors[0].values.push_back(element.output);
            answer.tensors[1].values.push_back(element.slope * seededElement(SeedStream::Upstream, position));
        }
    }
    const Judgement judgement = check.judge(answer, DataType::F32);
    if (judgement.wrong)
        return judgement.wrong->detail.c_str();
    return judgement.check.status == CheckStatus::Passed ? "passed" : "skipped";
}

/// From 0 to 1, and the same for the same two numbers.
double uniformFor(Index call, Index draw)
{
    return static_cast<double>(randomBits(randomBits(99, call), draw) >> 11) * 0x1p-53;
}

double normalFor(Index call, Index draw)
{
    return std::sqrt(-2 * std::log1p(-uniformFor(call, 2 * draw))) *
           std::cos(2 * std::numbers::pi * uniformFor(call, 2 * draw + 1));
}

Worker dropout(double rate, double factor, const std::function<double(Index call, Index position)>& draw = uniformFor)
{
    return [=](Index call, Index position, const auto& x) {
        const double slope = draw(call, position) < rate ? 0 : factor;
        return Element{slope * x(position), slope};
    };
}

Worker addedNoise(const std::function<double(Index call, Index position)>& draw)
{
    return [=](Index call, Index position, const auto& x) { return Element{x(position) + draw(call, position), 1}; };
}

/// Of images of 9x12x1.
Worker rotation(const std::function<double(Index call, Index image)>& turns, ops::RandomRotation op = {})
{
    return [=](Index call, Index position, const auto& x) {
        const Index image = position / 108;
        return Element{rotatedElement(op, {1, 9, 12, 1}, 2 * std::numbers::pi * turns(call, image), position % 108 / 12,
                                      position % 12,
                                      [&](Index row, Index column) { return x(image * 108 + row * 12 + column); })};
    };
}

#define EXPECT_FAULT(result, phrase) QVERIFY2((result).contains(phrase), qPrintable(result))

} // namespace

class DrawsTest : public QObject
{
    Q_OBJECT

private slots:
    void onlyRandomCasesAreCheckedByTheirDraws()
    {
        QVERIFY(!DrawCheck::of(lower(parseCase("Dense(3)@2x2")), Pass::Forward));
        QVERIFY(!DrawCheck::of(lower(parseCase("Dropout(0)@2x2")), Pass::Forward));
        QCOMPARE(DrawCheck::of(lower(parseCase("Dropout(0.2)@1x1x1")), Pass::Forward)->scope().calls, 10000);
        QCOMPARE(DrawCheck::of(lower(parseCase("Dropout(0.2)@1000x1000")), Pass::Forward)->scope().calls, 2);
    }

    void rightDropoutPassesAtAnyRateAndSize()
    {
        for (const double rate : {1e-6, 0.001, 0.2, 0.5, 0.99}) {
            for (const char* shape : {"1x1x1", "3x7", "20x256x256"})
                QCOMPARE(outcome(Message("Dropout(%1)@%2").arg(QString::number(rate).toStdString(), shape),
                                 dropout(rate, 1 / (1 - rate))),
                         "passed");
        }
    }

    void wrongDropoutFails()
    {
        const std::string text = "Dropout(0.2)@64x64x64";
        EXPECT_FAULT(outcome(text, dropout(0.2, 1)), "output_0");
        EXPECT_FAULT(outcome(text, dropout(0.25, 1.25)), "mean");
        EXPECT_FAULT(outcome(text, dropout(0, 1.25)), "is off by");
        EXPECT_FAULT(outcome(text, dropout(0.2, 1.25, [](Index, Index at) { return uniformFor(0, at); })),
                     "between calls");
        EXPECT_FAULT(
            outcome(text, dropout(0.2, 1.25, [](Index call, Index at) { return uniformFor(call, at % 4096); })),
            "axis 0");
    }

    void aGradientMustUseTheDrawsOfItsOutput()
    {
        const Worker drawsAgain = [](Index call, Index position, const auto& x) {
            return Element{dropout(0.5, 2)(call, position, x).output, dropout(0.5, 2)(call + 77, position, x).slope};
        };
        EXPECT_FAULT(outcome("Dropout(0.5)@64x64", drawsAgain), "input_gradient_0");
    }

    void spatialDropoutMustDropWholeChannels()
    {
        const std::string text = "SpatialDropout1D(0.5)@4x10x8";
        const auto perChannel = [](Index call, Index at) { return uniformFor(call, at / 80 * 8 + at % 8); };
        QCOMPARE(outcome(text, dropout(0.5, 2, perChannel)), "passed");
        EXPECT_FAULT(outcome(text, dropout(0.5, 2)), "relative error");
    }

    void noiseMustBeNormalWithItsDeviation()
    {
        const std::string text = "GaussianNoise(0.5)@100x100";
        QCOMPARE(outcome(text, addedNoise([](Index call, Index at) { return 0.5 * normalFor(call, at); })), "passed");
        EXPECT_FAULT(outcome(text, addedNoise([](Index call, Index at) { return 0.55 * normalFor(call, at); })),
                     "variance");
        EXPECT_FAULT(
            outcome(text, addedNoise([](Index call, Index at) { return std::sqrt(3) * (uniformFor(call, at) - 0.5); })),
            "within one deviation");
        QCOMPARE(outcome("GaussianNoise(1e-9)@9", addedNoise(normalFor)), "skipped");
    }

    void rotationsAreFittedAndTheirAnglesTested()
    {
        const auto within = [](double most) {
            return [=](Index call, Index image) { return most * (2 * uniformFor(call, image) - 1); };
        };
        const auto outcomeOf = [](double factor, const Worker& worker) {
            return outcome(Message("RandomRotation(%1)@50x9x12x1").arg(QString::number(factor).toStdString()), worker,
                           Pass::Forward);
        };
        for (const double factor : {0.0, 0.02, 0.5, 0.8})
            QCOMPARE(outcomeOf(factor, rotation(within(factor))), "passed");
        EXPECT_FAULT(outcomeOf(0.1, rotation(within(0.2))), "output_0");
        EXPECT_FAULT(outcomeOf(0.1, rotation(within(0.03))), "variance");
        EXPECT_FAULT(outcomeOf(0.1, rotation(within(0.1), {.fill = ops::RandomRotation::Fill::Nearest})), "output_0");
        EXPECT_FAULT(outcomeOf(0.1, rotation([&](Index, Index image) { return within(0.1)(0, image); })),
                     "between calls");
    }

    void aRandomSumMustLieNearItsMeanAndChange()
    {
        const auto summing = [](Index iterations, bool drawsAnew) -> Worker {
            return [=](Index call, Index, const auto& x) {
                double total = x(0);
                for (Index i = 0; i < iterations; ++i) {
                    const auto at = [&](Index row, Index column) {
                        return uniformFor(drawsAnew ? call : 0, (i * 20 + row) * 20 + column);
                    };
                    for (Index term = 0; term < 8000; ++term)
                        total += at(term / 400, term % 20) * at(term % 20, term / 20 % 20);
                }
                return Element{total, 1};
            };
        };
        QCOMPARE(outcome("RandomMatMulSum(20, 5)@1", summing(5, true)), "passed");
        EXPECT_FAULT(outcome("RandomMatMulSum(20, 5)@1", summing(3, true)), "must lie within");
        EXPECT_FAULT(outcome("RandomMatMulSum(20, 5)@1", summing(5, false)), "same total");
    }

    void aShortOrMissingAnswerFails()
    {
        const DrawCheck check = DrawCheck::of(lower(parseCase("Dropout(0.5)@9")), Pass::Forward).value();
        QVERIFY(check.judge({}, DataType::F32).wrong);
        QVERIFY(check.judge({.tensors = {{.name = "output_0", .size = 9, .values = {0, 0}}}}, DataType::F32).wrong);
    }
};

QTEST_GUILESS_MAIN(DrawsTest)
#include "draws_test.moc"
