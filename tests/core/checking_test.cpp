/// Sketches of tensors, and the judgement of an answer against the reference's.
#include "core/catalog/case.h"
#include "core/check/peers.h"

#include <QTest>

#include <cmath>

using namespace layerbench;
using Floats = std::vector<float>;

namespace {

Floats seeded(std::size_t count, std::uint64_t seed = 1)
{
    Floats elements(count);
    fillSeeded(elements, seed, {});
    return elements;
}

Floats scaled(Floats elements, float factor)
{
    for (float& element : elements)
        element *= factor;
    return elements;
}

/// The tensors are called t0, t1 and so on.
Answer answerOf(const std::vector<Floats>& tensors)
{
    Answer answer;
    for (const Floats& tensor : tensors)
        answer.tensors.push_back(sketchOf<float>(Message("t%1").arg(answer.tensors.size()), tensor));
    return answer;
}

/// "passed", or the code of the reason why not.
std::string outcome(const std::vector<Floats>& right, const std::vector<Floats>& given)
{
    const Judgement judgement = judge(answerOf(right), answerOf(given));
    return judgement.check.status == CheckStatus::Passed && !judgement.wrong ? "passed" : judgement.wrong.value().code;
}

} // namespace

class CheckingTest : public QObject
{
    Q_OBJECT

private slots:
    void smallTensorsHaveTheirExactError()
    {
        // A difference of 1 against a norm of 5.
        const Judgement judgement = judge(answerOf({{1}, {3, 4}}), answerOf({{1}, {3, 3}}));
        QCOMPARE(judgement.check.status, CheckStatus::Failed);
        QVERIFY(judgement.check.error == 0.2);
        QVERIFY(judgement.check.tensor == "t1");
    }

    void sketchesKeepTheDistanceBetweenLargeTensors()
    {
        const Floats right = seeded(20000);
        const Answer reference = answerOf({right});
        QCOMPARE(reference.tensors[0].values.size(), sketchSize);
        for (std::uint64_t seed = 2; seed < 30; ++seed) {
            // Noise of the same distribution, a hundredth as large, is a relative error of 0.01.
            Floats given = scaled(seeded(right.size(), seed), 0.01F);
            std::ranges::transform(given, right, given.begin(), std::plus());
            QCOMPARE_LT(std::abs(deviationFrom(reference, answerOf({given})).error - 0.01), 0.0013);
        }
    }

    void roundingPassesAndHalfPrecisionDoesNot()
    {
        const Floats right = seeded(5000);
        QCOMPARE(outcome({right}, {scaled(right, 1 + 5e-5F)}), "passed");
        QCOMPARE(outcome({right}, {scaled(right, 1 + 0x1p-11F)}), reasons::mismatch);
    }

    void oneWrongElementInAMillionIsFound()
    {
        // The norm is 577, so an error of 0.1 is a relative one of 1.7e-4.
        const Floats right = seeded(1000003);
        for (const std::size_t position : {0, 1, 511, 512, 654321, 1000002}) {
            Floats given = right;
            given[position] += 0.1F;
            QCOMPARE(outcome({right}, {given}), reasons::mismatch);
        }
    }

    void rightValuesInWrongPlacesAreFound()
    {
        const Floats right = seeded(4096);
        for (const Index shift : {1, 512, 2048}) {
            Floats given = right;
            std::ranges::rotate(given, given.begin() + shift);
            QCOMPARE(outcome({right}, {given}), reasons::mismatch);
        }
        QCOMPARE(outcome({right}, {scaled(right, -1)}), reasons::mismatch);
    }

    void oneNanOrInfinityFails()
    {
        for (const std::size_t size : {3, 5000}) {
            for (const float bad : {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()}) {
                Floats given = seeded(size);
                given.back() = bad;
                QCOMPARE(outcome({{1}, seeded(size)}, {{1}, given}), reasons::notFinite);
            }
        }
    }

    void missingAndMisshapenTensorsFail()
    {
        QCOMPARE(outcome({{1}, {2}}, {{1}}), reasons::mismatch);
        QCOMPARE(outcome({{1, 0}}, {{1}}), reasons::mismatch);
        QCOMPARE(outcome({Floats(1000)}, {Floats(1001)}), reasons::mismatch);
        Answer cut = answerOf({{1, 2}});
        cut.tensors[0].values.pop_back();
        QVERIFY(judge(answerOf({{1, 2}}), cut).wrong.has_value());
    }

    void aRightAnswerOfZeroAllowsRoundingOnly()
    {
        QCOMPARE(outcome({{0}}, {{0}}), "passed");
        QCOMPARE(outcome({{0}}, {{1e-7F}}), "passed");
        QCOMPARE(outcome({{0}}, {{1e-5F}}), reasons::mismatch);
        // Beside a tensor with a norm of 1000, the terms that cancel are large too.
        QCOMPARE(outcome({{1000}, {0}}, {{1000}, {1e-4F}}), "passed");
        QCOMPARE(outcome({{1000}, {0}}, {{1000}, {1e-2F}}), reasons::mismatch);
    }

    void zerosDoNotPassForASmallAnswer()
    {
        QCOMPARE(outcome({seeded(5000), Floats(4, 1e-3F)}, {seeded(5000), Floats(4)}), reasons::mismatch);
    }

    void aReferenceThatProvesNothingIsUnusable()
    {
        Answer reference = answerOf({{1, 2, 3}});
        reference.scope.silenced = {{0, 1}};
        QVERIFY(!whyUnusable(reference));
        reference.scope.silenced.push_back({1, 2});
        QVERIFY(whyUnusable(reference).has_value());
        QVERIFY(whyUnusable({}).has_value());
        QVERIFY(whyUnusable({.tensors = {sketchOf<double>("t0", std::vector{1e39})}}).has_value());
        QVERIFY(whyUnusable(answerOf({{std::numeric_limits<float>::quiet_NaN()}})).has_value());
    }

    void whereSeveralGradientsAreRightPeersOnlyDisputeOutputs()
    {
        const auto peer = [](const char* backend, double output, double gradient) {
            return PeerAnswer{backend,
                              {.tensors = {sketchOf<double>("output 0", std::vector{output}),
                                           sketchOf<double>("gradient of input 0", std::vector{gradient})}}};
        };
        const std::vector tied{peer("onednn", 1, 1), peer("jax", 1, 0.5)};
        QVERIFY(checkAmongPeers(tied, DataType::F32, "").value().isDisputed());
        QVERIFY(!disputeOfOutputs(tied, DataType::F32, ""));
        QVERIFY(disputeOfOutputs({peer("onednn", 1, 1), peer("jax", 2, 1)}, DataType::F32, "").value().isDisputed());
    }

    void answersHoldTheGradientsOfFloatInputsAndTrainedWeights()
    {
        const auto partsOf = [](const char* caseText, Pass pass) {
            std::string names;
            for (const AnswerPart& part : answerParts(lower(parseCase(caseText)), pass))
                names += part.name + ' ';
            return names;
        };
        QCOMPARE(partsOf("Dense(2)@1x2", Pass::Forward), "output_0 ");
        QCOMPARE(partsOf("Embedding(3, 2)@4", Pass::Backward), "output_0 weight_gradient_0 ");
        QCOMPARE(partsOf("BatchNormalization@2x2", Pass::Backward),
                 "output_0 input_gradient_0 weight_gradient_0 weight_gradient_1 ");
    }
};

QTEST_GUILESS_MAIN(CheckingTest)
#include "checking_test.moc"
