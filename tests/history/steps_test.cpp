/// Steps in seeded series, whose true levels the test knows.
#include "core/stats/steps.h"

#include <QTest>

#include <random>

using namespace layerbench;

namespace {

constexpr int trials = 4000;

class Series
{
public:
    std::size_t between(std::size_t lowest, std::size_t highest)
    {
        return std::uniform_int_distribution(lowest, highest)(m_random);
    }

    /// About 1000, with 4% of noise.
    std::vector<double> flat(std::size_t count)
    {
        std::normal_distribution<double> time(1000, 40);
        std::vector<double> times(count);
        std::ranges::generate(times, [&] { return time(m_random); });
        return times;
    }

private:
    std::mt19937 m_random{20};
};

std::vector<double> stepped(std::vector<double> times, std::size_t at, double ratio)
{
    for (double& time : std::span(times).subspan(at))
        time *= ratio;
    return times;
}

using Places = std::vector<std::size_t>;

Places confirmedIn(const std::vector<double>& times, const Places& places = {})
{
    Places found;
    for (const LevelStep& step : findSteps(times, places).steps) {
        if (step.isConfirmed)
            found.push_back(step.at);
    }
    return found;
}

/// Prints it too, since docs/benchmarks.md quotes these.
double shareOf(const std::function<bool(Series&)>& holds)
{
    Series series;
    int count = 0;
    for (int trial = 0; trial < trials; ++trial)
        count += holds(series) ? 1 : 0;
    qInfo("%.2f%%", 100.0 * count / trials);
    return static_cast<double>(count) / trials;
}

void addLengths()
{
    QTest::addColumn<int>("fewest");
    QTest::addColumn<int>("most");
    QTest::newRow("20 to 100") << 20 << 100;
    QTest::newRow("20") << 20 << 20;
    QTest::newRow("100") << 100 << 100;
}

} // namespace

class StepsTest : public QObject
{
    Q_OBJECT

private slots:
    void aStepOfAFifthIsFoundAtTheRightRunAndNowhereElse_data() { addLengths(); }
    void aStepOfAFifthIsFoundAtTheRightRunAndNowhereElse()
    {
        QFETCH(int, fewest);
        QFETCH(int, most);
        const double share = shareOf([&](Series& series) {
            const std::size_t count = series.between(fewest, most);
            const std::size_t at = series.between(3, count - 3);
            return confirmedIn(stepped(series.flat(count), at, 1.2)) == Places{at};
        });
        QCOMPARE_GE(share, 0.95);
    }

    void flatSeriesHardlyEverHaveAStep_data()
    {
        addLengths();
        QTest::newRow("4 to 19") << 4 << 19;
    }
    void flatSeriesHardlyEverHaveAStep()
    {
        QFETCH(int, fewest);
        QFETCH(int, most);
        const auto hasStep = [&](Series& series) {
            return !findSteps(series.flat(series.between(fewest, most))).steps.empty();
        };
        QCOMPARE_LT(shareOf(hasStep), 0.02);
    }

    void nearTheEndAStepIsFoundLessOften_data()
    {
        QTest::addColumn<int>("runsAfter");
        QTest::addColumn<double>("least");
        QTest::newRow("3") << 3 << 0.9;
        QTest::newRow("2") << 2 << 0.75;
        QTest::newRow("1") << 1 << 0.7;
    }
    void nearTheEndAStepIsFoundLessOften()
    {
        QFETCH(int, runsAfter);
        QFETCH(double, least);
        const double share = shareOf([&](Series& series) {
            const std::size_t count = series.between(20, 100);
            const std::vector<LevelStep> steps = findSteps(stepped(series.flat(count), count - runsAfter, 1.2)).steps;
            return steps.size() == 1 && steps[0].at == count - runsAfter && steps[0].isConfirmed == (runsAfter > 1);
        });
        QCOMPARE_GE(share, least);
    }

    void oneOutlierIsNoStep_data()
    {
        QTest::addColumn<double>("factor");
        for (const double factor : {0.5, 1.2, 5.0})
            QTest::addRow("%g", factor) << factor;
    }
    void oneOutlierIsNoStep()
    {
        QFETCH(double, factor);
        const double share = shareOf([&](Series& series) {
            std::vector<double> times = series.flat(series.between(20, 100));
            times[series.between(0, times.size() - 1)] *= factor;
            return !confirmedIn(times).empty();
        });
        QCOMPARE_LT(share, 0.02);
    }

    void anOutlierHidesNoStep()
    {
        const double share = shareOf([](Series& series) {
            std::vector<double> times = stepped(series.flat(40), 20, 1.2);
            times[series.between(0, 15)] *= 5;
            return confirmedIn(times) == Places{20};
        });
        QCOMPARE_GE(share, 0.95);
    }

    void aSlowdownAndItsRepairAreTwoSteps()
    {
        const double share = shareOf([](Series& series) {
            return confirmedIn(stepped(stepped(series.flat(60), 25, 1.3), 31, 1 / 1.3)) == Places{25, 31};
        });
        QCOMPARE_GE(share, 0.95);
    }

    void theIntervalHoldsTheTrueRatio()
    {
        const double share = shareOf([](Series& series) {
            const std::vector<LevelStep> steps = findSteps(stepped(series.flat(40), 15, 1.2)).steps;
            return !steps.empty() && steps[0].interval.low < 1.2 && steps[0].interval.high > 1.2;
        });
        QVERIFY(share > 0.93 && share < 0.97);
    }

    void theNoiseIsThatOfTheSeries()
    {
        const Staircase found = findSteps(stepped(Series().flat(1000), 500, 2));
        QVERIFY(std::abs(*found.noise - 0.04) < 0.003);
        QVERIFY(std::abs(found.firstLevel - 1000) < 6);
    }

    void exactTimesNeedNoNoise()
    {
        const std::vector<double> flat(8, 100);
        QVERIFY(findSteps(flat).steps.empty());
        QVERIFY(findSteps(stepped(flat, 4, 1.02)).steps.empty());
        const std::vector<LevelStep> steps = findSteps(stepped(flat, 4, 1.5)).steps;
        QCOMPARE(steps.size(), 1U);
        QCOMPARE(steps[0].before, 100.0);
        QCOMPARE(steps[0].after, 150.0);
        QCOMPARE(confirmedIn({100, 100, 150, 150}), Places{2});
        QVERIFY(findSteps(std::vector<double>{100, 100, 900}).steps.empty());
    }

    void noStepFallsWithinOnePlace()
    {
        const std::vector<double> times = stepped(std::vector<double>(12, 100), 6, 2);
        QCOMPARE(confirmedIn(times, {0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}), Places{6});
        QVERIFY(findSteps(times, Places(12, 0)).steps.empty());
    }
};

QTEST_APPLESS_MAIN(StepsTest)
#include "steps_test.moc"
