/// Comparing two runs on a machine whose own speed changes.
#include "core/stats/drift.h"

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
        QVERIFY(std::abs(comparison.drift - 1.2) < 1e-6 && !comparison.doubt);
        QVERIFY(comparison.interval.value().low < 1 + 1e-6 && comparison.interval->high >= comparison.ratio);
    }

    void slowerCodeIsFoundOnAMachineThatWanders()
    {
        const RunTimes base = runAt(100, {1.0, 1.5, 1.1, 1.7, 1.2});
        const RunTimes other = runAt(115, {1.6, 1.0, 1.3, 1.1, 1.5});
        QCOMPARE(compareUnpaired(base.rounds, other.rounds).outcome, Outcome::Undecided);
        const Comparison comparison = compareRuns(base, other);
        QCOMPARE(comparison.outcome, Outcome::Winner);
        QVERIFY(std::abs(comparison.ratio / comparison.drift - 1.15) < 1e-6);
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
        const Comparison comparison = compareRuns(runAt(100, {1, 1, 1}), runAt(100, {1.4, 1.4, 1.4}));
        QVERIFY(comparison.outcome == Outcome::Undecided && comparison.doubt == Doubt::MachineChanged);
    }

    void aFasterMachineDoesNotHideSlowerCode()
    {
        const Comparison comparison = compareRuns(runAt(100, {1.2, 1.32, 1.44}), runAt(120, {1.0, 1.1, 1.2}));
        QCOMPARE(comparison.doubt, Doubt::MachineChanged);
    }

    void onASteadyMachineTheIntervalIsAboutThatWithoutAControl()
    {
        RunTimes base = runAt(100, {1, 1, 1, 1, 1});
        RunTimes other = base;
        base.rounds = {{88}, {94}, {100}, {106}, {112}};
        other.rounds = {{119}, {127}, {135}, {143}, {151}};
        QCOMPARE(compareRuns(base, other).outcome, Outcome::Winner);
    }

    void partsOfTheControlThatContradictEachOtherAreADoubt()
    {
        RunTimes base = runAt(100, {1, 1, 1});
        RunTimes other = runAt(124, {1, 1, 1});
        base.control["memory"] = {10, 10, 10};
        other.control["memory"] = {12, 12, 12};
        QCOMPARE(compareRuns(base, other).doubt, Doubt::MachineChanged);
    }

    void theSameCodeIsRarelyCalledDifferentHoweverTheMachineDrifts()
    {
        std::mt19937 random(1);
        std::normal_distribution<double> normal;
        int winners = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const double slope = 0.25 * (trial % 6);
            std::array<RunTimes, 2> runs;
            for (RunTimes& run : runs) {
                const double level = 0.15 * normal(random);
                for (int round = 0; round < 5; ++round) {
                    const double state = level + 0.05 * normal(random);
                    run.control["compute"].push_back(std::exp(state));
                    run.rounds.push_back({std::exp(slope * state + 0.02 * normal(random))});
                }
            }
            winners += compareRuns(runs[0], runs[1]).outcome == Outcome::Winner ? 1 : 0;
        }
        QCOMPARE_LE(winners, 100);
    }
};

QTEST_APPLESS_MAIN(DriftTest)
#include "drift_test.moc"
