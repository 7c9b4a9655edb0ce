/// Summaries, Student's t, and the comparison of two contenders.
#include "core/stats/comparison.h"
#include "core/stats/student_t.h"

#include <QTest>

#include <cmath>
#include <random>

using namespace layerbench;
using Rounds = std::vector<Samples>;

namespace {

/// The rounds differ widely, as they do on a machine whose load drifts, but both contenders feel that alike.
Comparison withRatios(const std::vector<double>& ratios)
{
    Rounds first;
    Rounds second;
    for (const double ratio : ratios) {
        const double time = 100 * std::pow(2, first.size());
        first.push_back({time});
        second.push_back({time * ratio});
    }
    return comparePaired(first, second);
}

/// Each process has a speed of its own, which all of its samples share.
Rounds simulatedRounds(int count, double time, std::mt19937& random)
{
    std::lognormal_distribution<double> processFactor(0, 0.05);
    std::lognormal_distribution<double> sampleFactor(0, 0.02);
    Rounds rounds(count, Samples(5));
    for (Samples& round : rounds) {
        const double processTime = time * processFactor(random);
        std::ranges::generate(round, [&] { return processTime * sampleFactor(random); });
    }
    return rounds;
}

} // namespace

class StatisticsTest : public QObject
{
    Q_OBJECT

private slots:
    void summariesPoolAllRounds()
    {
        const Summary summary = summarize(Rounds{{9, 1}, {}, {2, 20, 3}}).value();
        QCOMPARE(summary.value(Statistic::Mean), 7.0);
        QCOMPARE(summary.value(Statistic::Median), 3.0);
        QCOMPARE(summary.value(Statistic::Min), 1.0);
        QCOMPARE(summary.value(Statistic::Max), 20.0);
    }

    void noSamplesGiveNoSummary()
    {
        QVERIFY(!summarize(Rounds{}));
        QVERIFY(!summarize(Rounds(2)));
    }

    void equalSamplesAreTheirOwnMean()
    {
        // Their sum rounds to 0.30000000000000004.
        QVERIFY(summarize(Rounds{{0.1, 0.1, 0.1}}) == (Summary{0.1, 0.1, 0.1, 0.1}));
    }

    void anEvenCountHasItsMedianBetweenTheMiddleTwo()
    {
        Samples samples{1, 2, 4, 8, 16, 32};
        do {
            QCOMPARE(median(samples), 6.0);
        } while (std::ranges::next_permutation(samples).found);
    }

    void typicalTimeIsTheGeometricMeanOfMedians()
    {
        // The medians are 2 and 8.
        QCOMPARE(typicalTime(Rounds{{1, 2, 1000}, {8}}), 4.0);
    }

    void criticalValuesMatchTheTables()
    {
        const std::vector<std::tuple<double, int, double>> table{
            {0.95, 1, 12.706}, {0.95, 2, 4.303},  {0.95, 3, 3.182},   {0.95, 4, 2.776},    {0.95, 5, 2.571},
            {0.95, 9, 2.262},  {0.95, 30, 2.042}, {0.95, 120, 1.980}, {0.95, 1000, 1.962}, {0.99, 1, 63.657},
            {0.99, 4, 4.604},  {0.99, 9, 3.250},  {0.90, 10, 1.812},  {0.50, 1, 1.000}};
        for (const auto& [confidence, degrees, value] : table)
            QCOMPARE_LT(std::abs(studentCriticalValue(confidence, degrees) - value), 0.0005);
    }

    void theIntervalIsStudentsOnTheLogRatios()
    {
        // The logarithms have the mean 0.4 and the deviation 0.1, so the margin is 4.303 * 0.1 / sqrt(3) = 0.2484.
        const Comparison comparison = withRatios({std::exp(0.3), std::exp(0.4), std::exp(0.5)});
        QCOMPARE(comparison.ratio, std::exp(0.4));
        QCOMPARE_LT(std::abs(std::log(comparison.interval.value().low) - 0.1516), 1e-4);
        QCOMPARE_LT(std::abs(std::log(comparison.interval.value().high) - 0.6484), 1e-4);
    }

    void aWinnerIsCertainAndBeyondThreePercent()
    {
        QCOMPARE(withRatios({1.04, 1.041, 1.042}).outcome, Outcome::Winner);
        QCOMPARE(withRatios({0.5, 0.51, 0.52}).outcome, Outcome::Winner);
        QCOMPARE(withRatios({1.02, 1.021, 1.022}).outcome, Outcome::Same);
        QCOMPARE(withRatios({1, 1, 1}).outcome, Outcome::Same);
        // Large but uncertain; then certain, but 1.025 +- 0.012 may lie on either side of 3%.
        QCOMPARE(withRatios({1.1, 1.5, 2}).outcome, Outcome::Undecided);
        QCOMPARE(withRatios({1.02, 1.025, 1.03}).outcome, Outcome::Undecided);
    }

    void oneRoundDecidesNothing()
    {
        const Comparison comparison = comparePaired(Rounds{Samples(1000, 10)}, Rounds{Samples(1000, 50), {70}});
        QCOMPARE(comparison.ratio, 5.0);
        QCOMPARE(comparison.outcome, Outcome::Undecided);
        QVERIFY(!comparison.interval);
    }

    void anOutlierDoesNotMoveTheRatio()
    {
        QCOMPARE(comparePaired(Rounds{{10, 10, 9000}, {10, 10, 10}}, Rounds{{20}, {20}}).ratio, 2.0);
    }

    void swappingTheContendersInvertsTheRatio()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 200; ++trial) {
            const Rounds first = simulatedRounds(5, 100, random);
            const Rounds second = simulatedRounds(5, 108, random);
            const Comparison forth = comparePaired(first, second);
            const Comparison back = comparePaired(second, first);
            QCOMPARE(back.outcome, forth.outcome);
            QCOMPARE(back.ratio, 1 / forth.ratio);
            QCOMPARE(back.interval.value().low, 1 / forth.interval.value().high);
        }
    }

    void theIntervalCoversTheTrueRatioNineteenTimesInTwenty()
    {
        std::mt19937 random(2);
        for (const int rounds : {2, 3, 5, 10}) {
            int covered = 0;
            for (int trial = 0; trial < 4000; ++trial) {
                const Rounds first = simulatedRounds(rounds, 100, random);
                const Interval interval = comparePaired(first, simulatedRounds(rounds, 130, random)).interval.value();
                covered += interval.low <= 1.3 && 1.3 <= interval.high ? 1 : 0;
            }
            // The count has a standard deviation of 14.
            QCOMPARE_LT(std::abs(covered - 3800), 50);
        }
    }
};

QTEST_GUILESS_MAIN(StatisticsTest)
#include "statistics_test.moc"
