/// Comparing two runs on a machine whose own speed changes.
#include "core/stats/drift.h"
#include "core/stats/linear_belief.h"

#include <QTest>

#include <random>

using namespace layerbench;

namespace {

/// Code of the given cost, on a machine that takes so many times as long as at its best in each round.
RunTimes runAt(double cost, const std::vector<double>& slownesses)
{
    RunTimes run;
    for (const double slowness : slownesses) {
        run.rounds.push_back({cost * slowness});
        run.control["compute"].push_back(7 * slowness);
    }
    return run;
}

} // namespace

class DriftTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowerMachineIsNotBlamedOnTheCode()
    {
        const RunTimes base = runAt(100, {1.0, 1.02, 1.04, 1.01, 1.03});
        const RunTimes other = runAt(100, {1.2, 1.224, 1.248, 1.212, 1.236});
        QCOMPARE(compareUnpaired(base.rounds, other.rounds).outcome, Outcome::Winner);
        const Comparison comparison = compareRuns(base, other);
        QCOMPARE(comparison.ratio, 1.2);
        QVERIFY(std::abs(comparison.drift.value().factor - 1.2) < 1e-4 && !comparison.doubt);
        QVERIFY(comparison.interval.value().low < 1 && comparison.interval->high >= comparison.ratio);
    }

    void slowerCodeIsFoundOnAMachineThatWanders()
    {
        const RunTimes base = runAt(100, {1.0, 1.5, 1.1, 1.7, 1.2});
        const RunTimes other = runAt(115, {1.6, 1.0, 1.3, 1.1, 1.5});
        QCOMPARE(compareUnpaired(base.rounds, other.rounds).outcome, Outcome::Undecided);
        const Comparison comparison = compareRuns(base, other);
        QCOMPARE(comparison.outcome, Outcome::Winner);
        QVERIFY(std::abs(comparison.ratio / comparison.drift.value().factor - 1.15) < 1e-4);
    }

    void aCaseThatDoesNotFollowTheControlIsNotCorrectedByIt()
    {
        RunTimes base = runAt(100, {1.0, 1.1, 1.2});
        RunTimes other = runAt(100, {1.5, 1.6, 1.7});
        base.rounds = other.rounds = {{100}, {100}, {100}};
        QCOMPARE(compareRuns(base, other).outcome, Outcome::Same);
    }

    void aChangeOfTheMachineThatNothingExplainsIsADoubt()
    {
        const Comparison comparison = compareRuns(runAt(100, {1, 1, 1}), runAt(100, {2, 2, 2}));
        QVERIFY(comparison.outcome == Outcome::Undecided && comparison.doubt == Doubt::MachineChanged);
    }

    void aFasterMachineDoesNotHideSlowerCode()
    {
        const Comparison comparison = compareRuns(runAt(100, {1.2, 1.32, 1.44}), runAt(120, {1.0, 1.1, 1.2}));
        QCOMPARE(comparison.outcome, Outcome::Undecided);
        const Interval code = comparison.drift.value().without(comparison.ratio, 0.95);
        QVERIFY(code.low > 1.19 && code.high < 1.21);
    }

    void onASteadyMachineTheIntervalIsAboutThatWithoutAControl()
    {
        RunTimes base = runAt(100, {1, 1, 1, 1, 1});
        RunTimes other = base;
        base.rounds = {{88}, {94}, {100}, {106}, {112}};
        other.rounds = {{119}, {127}, {135}, {143}, {151}};
        QCOMPARE(compareRuns(base, other).outcome, Outcome::Winner);
    }

    void aCaseThatMayFollowAnyPartOfTheControlIsNotBlamedForOne()
    {
        RunTimes base = runAt(100, {1, 1, 1});
        RunTimes other = runAt(124, {1, 1, 1});
        base.control["memory"] = {10, 10, 10};
        other.control["memory"] = {12.4, 12.4, 12.4};
        QCOMPARE(compareRuns(base, other).outcome, Outcome::Undecided);
    }

    void theRoundsShowWhichPartsACaseFollows()
    {
        std::mt19937 random(1);
        std::normal_distribution<double> wander(0, 0.1);
        const auto runWith = [&](double cost, double arithmetic, double memory, double handover) {
            RunTimes run;
            for (int round = 0; round < 10; ++round) {
                run.control["arithmetic"].push_back(arithmetic * std::exp(wander(random)));
                const double pass = run.control["memory"].emplace_back(memory * std::exp(wander(random)));
                const double wait = run.control["handover"].emplace_back(handover * std::exp(wander(random)));
                run.rounds.push_back({cost * std::pow(pass, 0.9) * std::pow(wait, 0.1)});
            }
            return run;
        };
        const Comparison comparison = compareRuns(runWith(100, 1, 1, 1), runWith(115, 1.5, 0.9, 3));
        QCOMPARE_LT(std::abs(comparison.ratio / comparison.drift.value().factor - 1.15), 1e-3);
    }

    void aBeliefEndsAtTheWeightedMeanOfWhatItHasSeen()
    {
        // Precisions of 1, 2 and 2 add up to 5, and weigh the prior's 0 against 10 and 5.
        LinearBelief belief(std::vector<LinearBelief::Normal>{{0, 1}, {7, 4}});
        const std::array first{1.0, 0.0};
        QCOMPARE(belief.observe(first, {10, 0.5}), -(std::log(1.5) + 100 / 1.5) / 2);
        belief.observe(first, {5, 0.5});
        QCOMPARE(belief.predict(first).mean, 6.0);
        QCOMPARE(belief.predict(std::array{1.0, 2.0}).mean, 20.0);
        QCOMPARE(belief.predict(std::array{1.0, 2.0}).variance, 16.2);
    }

    void theSameCodeIsRarelyCalledDifferentHoweverTheMachineDrifts()
    {
        std::mt19937 random(1);
        std::normal_distribution<double> normal;
        int winners = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const double share = 0.25 * (trial % 5);
            std::array<RunTimes, 2> runs;
            for (RunTimes& run : runs) {
                const std::array levels{0.15 * normal(random), 0.15 * normal(random)};
                for (int round = 0; round < 5; ++round) {
                    const std::array states{levels[0] + 0.05 * normal(random), levels[1] + 0.05 * normal(random)};
                    run.control["arithmetic"].push_back(std::exp(states[0]));
                    run.control["memory"].push_back(std::exp(states[1]));
                    run.rounds.push_back({std::exp(std::lerp(states[0], states[1], share) + 0.02 * normal(random))});
                }
            }
            winners += compareRuns(runs[0], runs[1]).outcome == Outcome::Winner ? 1 : 0;
        }
        QCOMPARE_LE(winners, 100);
    }
};

QTEST_APPLESS_MAIN(DriftTest)
#include "drift_test.moc"
