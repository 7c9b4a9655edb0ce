/// Lists and ranges in case text, and replacing the batch size.
#include "core/catalog/batch.h"
#include "core/catalog/layers/catalog.h"
#include "core/catalog/syntax/sweep_syntax.h"
#include "core/text/strings.h"
#include "tests/support/refusals.h"

#include <random>

using namespace layerbench;
using testing::expectRefusal;

namespace {

std::string membersOf(std::string_view text)
{
    const SweepSyntax syntax(text);
    std::vector<std::string> members(static_cast<std::size_t>(syntax.count()));
    for (std::size_t index = 0; index < members.size(); ++index)
        members[index] = syntax.member(index);
    return joined(members, " ");
}

std::string textsOf(const std::vector<Sweep>& sweeps)
{
    std::vector<std::string> texts(sweeps.size());
    std::ranges::transform(sweeps, texts.begin(), &Sweep::text);
    return joined(texts, " ");
}

/// Braces of a random kind, with the numbers that plain loops give for them.
std::pair<std::string, std::vector<Index>> randomBraces(std::mt19937& random)
{
    const auto draw = [&](Index lowest, Index highest) { return lowest + Index(random() % (highest - lowest + 1)); };
    std::vector<std::string> items;
    std::vector<Index> values;
    for (Index item = draw(1, 2); item > 0; --item) {
        const Index kind = draw(0, 3);
        const Index first = draw(1, 9);
        const Index last = kind == 0 ? first : first + draw(0, kind == 1 ? 3 : 20);
        const Index step = kind < 2 ? 1 : draw(kind == 2 ? 5 : 2, 9);
        const std::array forms{"%1", "%1..%2", " %1 .. %2 + %3", "%1..%2*%3"};
        items.push_back(Message(forms.at(kind)).arg(first, last, step));
        for (Index value = first; value <= last; value = kind == 3 ? value * step : value + step)
            values.push_back(value);
    }
    return {'{' + joined(items, ",") + '}', values};
}

} // namespace

class SweepTest : public QObject
{
    Q_OBJECT

private slots:
    void rangesHoldBothEndsWhereAStepReachesThem()
    {
        QCOMPARE(membersOf("{1..4}"), "1 2 3 4");
        QCOMPARE(membersOf("{8..30+8}"), "8 16 24");
        QCOMPARE(membersOf("{1..1_000*10}"), "1 10 100 1000");
        QCOMPARE(membersOf("{1..999*10}"), "1 10 100");
        QCOMPARE(membersOf("{-2..-1}"), "-2 -1");
        QCOMPARE(membersOf("{5..5}"), "5");
        QCOMPARE(membersOf("{0.1..0.3+0.1}"), "0.1 0.2 0.3");
        QCOMPARE(membersOf("{-0.3..0+0.1}"), "-0.3 -0.2 -0.1 0");
        QCOMPARE(membersOf("{1e-3..1e-1*10}"), "0.001 0.01 0.1");
        QCOMPARE(membersOf("{8..30*1.5}"), "8 12 18 27");
        QCOMPARE(membersOf("{1.0..3*1.5}"), "1 1.5 2.25");
        QCOMPARE(SweepSyntax("{1..1073741823*2}").count(), 30.0);
    }

    void listsHoldAnyValuesAndTheLastVariesFastest()
    {
        QCOMPARE(membersOf("{a,b}{1,2..3,}"), "a1 a2 a3 b1 b2 b3");
        QCOMPARE(membersOf("{(1,3), [2,2], 'a,b', ...a->a}"), "(1,3) [2,2] 'a,b' ...a->a");
        QCOMPARE(membersOf("W({A(u={1,2}, v=3), B(4)})"), "W(A(u=1, v=3)) W(A(u=2, v=3)) W(B(4))");
    }

    void namedValuesVaryTogetherWhereverTheyAreUsed()
    {
        QCOMPARE(membersOf("{n*4}:{n=2,4}:{n}:{ n / 2 }"), "8:2:2:1 16:4:4:2");
        QCOMPARE(membersOf("{n=1,2}{{n},9}"), "11 19 22 29");
        const Sweep sweep = parseSweep(" MatMul@{n=64..1024*2}x{n},{n}x{n} ");
        QCOMPARE(sweep.text, "MatMul@{n=64..1024*2}x{n},{n}x{n}");
        QCOMPARE(std::ssize(sweep.cases), 5);
        QCOMPARE(sweep.cases[1].text(), "MatMul@128x128,128x128");
    }

    void equalMembersCountOnce()
    {
        QCOMPARE(parseSweep("Conv2D(2, {3, (3, 3), (1, 3)})@1x4x4x1").cases.size(), 2U);
        QCOMPARE(parseSweep("dense({4, 4})@1x2").text, "Dense(units=4)@1x2");
    }

    void randomSweepsMatchNestedLoops()
    {
        std::mt19937 random(6);
        for (int trial = 0; trial < 150; ++trial) {
            const auto [unitsText, units] = randomBraces(random);
            const auto [batchText, batches] = randomBraces(random);
            std::vector<std::string> expected;
            for (const Index unit : units) {
                for (const Index batch : batches) {
                    const std::string text = Message("Dense(units=%1)@%2x%3").arg(unit, batch, 3 * batch);
                    if (std::ranges::count(expected, text) == 0)
                        expected.push_back(text);
                }
            }
            const std::string text = Message("dense(%1)@{b=%2x{b*3}").arg(unitsText, batchText.substr(1));
            QCOMPARE(sweepCount(text), units.size() * batches.size());
            const Sweep sweep = parseSweep(text);
            QVERIFY2(std::ranges::equal(sweep.cases, expected, {}, &Case::text), text.c_str());
            QVERIFY(std::ranges::equal(parseSweep(sweep.text).cases, expected, {}, &Case::text));
        }
    }

    void damagedSweepsAreRefusedOrLegal()
    {
        std::mt19937 random(7);
        constexpr std::string_view letters = "{}.,*+/=n019-e()' x@";
        for (int trial = 0; trial < 3000; ++trial) {
            std::string text = "Conv2D({n=1..4*2}, {1,(1,2)})@{1..2}x4x4x{n*2}";
            for (int change = 0; change <= trial % 3; ++change)
                text.replace(random() % text.size(), random() % 2, 1, letters[random() % letters.size()]);
            try {
                if (const std::size_t count = sweepCount(text); count < 100)
                    QVERIFY(parseSweep(text).cases.size() <= count);
            } catch (const InputError& error) {
                QVERIFY(*error.what() != '\0');
            }
        }
    }

    void aSweepPastTheLimitIsRefusedWithItsCount()
    {
        QCOMPARE(sweepCount("Dense({1..100})@{1..100}x2"), 10'000U);
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{1..10001}",
                      {"10001 cases", "10000"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Dense({1..100000})@{1..100000}x{1..1000}",
                      {"10000000000000 cases"});
        // 2^64, which an integer would wrap to none.
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Dense({1..4294967296})@{1..4294967296}x2",
                      {"more than"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{1..2+1e-320}", {"more than"});
        std::string vast = "Softmax@1";
        for (int axis = 0; axis < 500; ++axis)
            vast += "x{1..9e15}";
        expectRefusal([](const std::string& given) { parseSweep(given); }, vast, {"more than"});
    }

    void faultsAreNamed()
    {
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Conv2D(2, {3..6})@1x4x4x1",
                      {"'Conv2D(2, 5)@1x4x4x1'"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{8..1}", {"'8..1'", "backwards"});
        for (const char* endless : {"Softmax@{1..8+0}", "Softmax@{1..8*1}", "Softmax@{0..8*2}", "Softmax@{1..8+-1}"})
            expectRefusal([](const std::string& given) { parseSweep(given); }, endless, {"never ends"});
        for (const char* faulty : {"Softmax@{1..}", "Softmax@{1...8}", "Softmax@{1..8..2}", "Softmax@{1..inf}"})
            expectRefusal([](const std::string& given) { parseSweep(given); }, faulty, {"no range"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{1..1e30}", {"too large"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{}", {"missing"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{1,,2}", {"missing"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{1,2", {"no '}'"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@1}", {"no '{'"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{n=1,2}x{m}", {"'m'"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{n=1,2}x{n=3,4}", {"Two lists"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{n=1,{n}}", {"inside a list"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{n=1,2}x{n+1}", {"{n*4}"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Softmax@{n=3,4}x{n/2}",
                      {"'Softmax@3x1.5'"});
        expectRefusal([](const std::string& given) { parseSweep(given); }, "Conv2D(8, 3, {dilation_rate=1,2})@1x8x8x3",
                      {"dilation_rate={"});
        expectRefusal([](const std::string& given) { parseSweep(given); },
                      std::string(100, '{') + '1' + std::string(100, '}'), {"too deeply"});
    }

    void theBatchIsTheAxisThatCountsExamples()
    {
        const auto batched = [](const char* text) { return withBatch(parseCase(text), 5).text(); };
        QCOMPARE(batched("Dense(3)@2x4"), "Dense(units=3)@5x4");
        QCOMPARE(batched("MatMul@8x8,8x8"), "MatMul@5x8,8x8");
        QCOMPARE(batched("MatMul@2x3x4,2x4x3"), "MatMul@5x3x4,5x4x3");
        QCOMPARE(batched("Binary(op=add)@2x3,1x3"), "Binary(op=add)@5x3,1x3");
        QCOMPARE(batched("Binary(op=add)@3x3,3"), "Binary(op=add)@5x3,3");
        QVERIFY(batched("RandomMatMulSum(2, 2)@1").ends_with("@1"));
        QCOMPARE(batched("BatchNormalization@2x3"), "BatchNormalization@5x3");
        expectRefusal([](const std::string& text) { withBatch(parseCase(text), 1 << 30); }, "Softmax@1x4",
                      {"Softmax@1x4", "1073741824", "too large"});
    }

    void everyLayerTakesAnyBatch()
    {
        for (const Family& family : layerFamilies()) {
            for (const Layer& layer : family.layers) {
                for (const Preset& preset : layer.presets) {
                    for (const Index batch : {1, 3})
                        QVERIFY(withBatch(parseCase(preset.text), batch).layer == &layer);
                }
            }
        }
    }

    void aSweepWithAnotherBatchStaysShortWhereItCan()
    {
        QCOMPARE(textsOf(withBatch(parseSweep("Dense({1..9})@{1..4}x2"), 7)), "Dense({1..9})@7x2");
        QCOMPARE(textsOf(withBatch(parseSweep("MatMul@2x{k=1,2},{k}x2"), 7)), "MatMul@7x{k=1,2},{k}x2");
        QCOMPARE(textsOf(withBatch(parseSweep("Softmax@{n=2,3}x{n}"), 7)), "Softmax@7x2 Softmax@7x3");
    }
};

QTEST_GUILESS_MAIN(SweepTest)
#include "sweep_test.moc"
