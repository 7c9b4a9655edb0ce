/// The parts of charts that need no font: swarm layout, ticks, wrapping, and the way from results to chart data.
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/swarm_layout.h"
#include "app/charts/layout/text_wrap.h"
#include "tests/charts/example_reports.h"

#include <QRandomGenerator>
#include <QTest>

using namespace layerbench;

namespace {

QString labelsOf(const std::vector<Tick>& ticks)
{
    QStringList labels;
    for (const Tick& tick : ticks)
        labels << tick.label;
    labels.removeAll(QString());
    return labels.join(u'|');
}

TextBlock wrapAt(const QString& text, int letters)
{
    return wrapText(text, letters, [](const QString& line) { return static_cast<double>(line.size()); });
}

double closestPair(const Swarm& swarm, const std::vector<double>& positions)
{
    double closest = 1e9;
    for (std::size_t first = 0; first < swarm.points.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            const SwarmPoint& one = swarm.points[first];
            const SwarmPoint& other = swarm.points[second];
            closest =
                std::min(closest, std::hypot(one.offset - other.offset, positions[one.index] - positions[other.index]));
        }
    }
    return closest;
}

} // namespace

class ChartLogicTest : public QObject
{
    Q_OBJECT

private slots:
    void swarmMovesOnlyPointsThatCollide()
    {
        const Swarm swarm = layOutSwarm(std::vector<double>{50, 0, 6}, {100, 10, 3});
        QCOMPARE(swarm.diameter, 10.0);
        QCOMPARE(swarm.points.size(), 3U);
        QCOMPARE(swarm.points[0].offset, 0.0);
        QCOMPARE(std::abs(swarm.points[1].offset), 8.0); // 6, 8 and 10 make a right triangle
        QCOMPARE(swarm.points[2].offset, 0.0);
        QVERIFY(layOutSwarm({}, {}).points.empty());
    }

    void fullSwarmShrinksBeforeItThins()
    {
        const Swarm shrunk = layOutSwarm(std::vector<double>(21, 5.0), {100, 10, 3});
        QCOMPARE(shrunk.points.size(), 21U);
        QVERIFY(shrunk.diameter <= 100.0 / 21);

        const Swarm thinned = layOutSwarm(std::vector<double>(500, 5.0), {100, 10, 3});
        QCOMPARE(thinned.diameter, 3.0);
        QVERIFY(thinned.points.size() > 20 && thinned.points.size() <= 33);
    }

    void thinningKeepsOutliers()
    {
        std::vector<double> positions{100, 150, 200};
        positions.resize(5000, 0);
        const Swarm swarm = layOutSwarm(positions, {60, 8, 3});
        QCOMPARE(std::ranges::count_if(swarm.points, [](SwarmPoint point) { return point.index < 3; }), 3);
    }

    void anySwarmIsRepeatableFitsAndKeepsItsExtremes()
    {
        QRandomGenerator random(1);
        for (int trial = 0; trial < 60; ++trial) {
            std::vector<double> positions(random.bounded(1, 600));
            const double spread = std::pow(10, random.bounded(3.0));
            for (double& position : positions)
                position = std::round(2 * spread * std::pow(random.bounded(1.0), 3)) / 2;
            const SwarmRoom room{12 + random.bounded(200.0), 10, 3, 400};
            const Swarm swarm = layOutSwarm(positions, room);

            QVERIFY(swarm.points == layOutSwarm(positions, room).points);
            QVERIFY(closestPair(swarm, positions) > swarm.diameter - 1e-6);
            Range kept;
            for (const SwarmPoint& point : swarm.points) {
                QVERIFY(std::abs(point.offset) + swarm.diameter / 2 <= room.width / 2 + 1e-6);
                kept.include(positions[point.index]);
            }
            QVERIFY((kept == Range{std::ranges::min(positions), std::ranges::max(positions)}));
        }
    }

    void ticksAreRoundAndCarryUnits()
    {
        QCOMPARE(labelsOf(makeTicks({0, 1700}, false, Measure::Time, 5)), "0|0.5 µs|1.0 µs|1.5 µs");
        QCOMPARE(labelsOf(makeTicks({100, 1e9}, true, Measure::Time, 8)),
                 "100 ns|1 µs|10 µs|100 µs|1 ms|10 ms|100 ms|1 s");
        QCOMPARE(labelsOf(makeTicks({0.4, 6}, true, Measure::SpeedUp, 6)), "0.5×|1×|2×|5×");
        QCOMPARE(labelsOf(makeTicks({0, 45e3}, false, Measure::Throughput, 4)), "0|20k/s|40k/s");
        QCOMPARE(valueText(999.7, Measure::Time), "1.00 µs");
    }

    void anyRangeGetsDistinctTicksWithinIt()
    {
        QRandomGenerator random(2);
        for (int trial = 0; trial < 1000; ++trial) {
            const double low = std::pow(10, random.bounded(10.0) - 1);
            const Range range{low, low * (1 + std::pow(10, random.bounded(11.0) - 4))};
            const int limit = random.bounded(3, 11);
            const std::vector<Tick> ticks = makeTicks(range, trial % 2 == 0, Measure::Time, limit);
            QStringList labels = labelsOf(ticks).split(u'|', Qt::SkipEmptyParts);
            QVERIFY(!labels.isEmpty() && labels.size() <= limit);
            QCOMPARE(labels.removeDuplicates(), 0);
            QVERIFY(std::ranges::is_sorted(ticks, {}, &Tick::value));
            QVERIFY(ticks.front().value > range.low * (1 - 1e-7) && ticks.back().value < range.high * (1 + 1e-7));
        }
    }

    void onlyALinearAxisStartsAtZero()
    {
        QCOMPARE(axisRange({5000, 1e6}, true, true, 0), axisRange({5000, 1e6}, true, false, 0));
        QCOMPARE(axisRange({5000, 6000}, false, true, 0).low, 0.0);
    }

    void caseTextWrapsAtItsPunctuation()
    {
        const TextBlock wrapped = wrapAt("Conv2D(filters=64, kernel_size=3)@8x56x56x64", 18);
        QCOMPARE(wrapped.lines, QStringList({"Conv2D(filters=64,", "kernel_size=3)", "@8x56x56x64"}));
        QVERIFY(!wrapped.brokeWord);
    }

    void otherToolsNamesBreakAtTheirPunctuation()
    {
        QCOMPARE(wrapAt("tests/test_a.py::test_Conv[f32]", 17).lines,
                 QStringList({"tests/test_a.py::", "test_Conv[f32]"}));
        QCOMPARE(wrapAt("wgpu (jit<wgpu>)", 12).lines, QStringList({"wgpu", "(jit<wgpu>)"}));
        QCOMPARE(wrapAt("Eigen, 8 threads", 10).lines, QStringList({"Eigen,", "8 threads"}));
    }

    void overlongWordBreaksBetweenWholeCharacters()
    {
        const TextBlock wrapped = wrapAt("ab😀cd", 3);
        QCOMPARE(wrapped.lines, QStringList({"ab", "😀c", "d"}));
        QVERIFY(wrapped.brokeWord);
    }

    void measuresFollowFromTimes()
    {
        const Report report{.results = {timedResult("A", "eigen", {400}), timedResult("A", "onednn", {100})}};
        QCOMPARE(chartOf(report).entries[1].values->median, 100.0);
        QCOMPARE(chartOf(report, {.measure = Measure::Throughput}).entries[1].values->median, 1e7);
        QCOMPARE(chartOf(report, {.measure = Measure::SpeedUp}).entries[1].values->median, 4.0);

        const ChartOptions overFilteredOut{.measure = Measure::SpeedUp, .baseline = Contender{"onednn"}};
        QCOMPARE(makeChartData(ResultRows(report), {0}, overFilteredOut).entries[0].values->median, 0.25);
    }

    void spreadRunsFromThe5thToThe95thPercentile()
    {
        Samples samples(101);
        std::iota(samples.rbegin(), samples.rend(), 100);
        QVERIFY(
            (chartOf({.results = {timedResult("A", "eigen", samples)}}, {"bar"}).entries[0].spread == Range{105, 195}));
    }

    void resultWithoutATimeIsAGap()
    {
        Report report{.results = {failedResult("A", "eigen", Status::Wrong), timedResult("A", "onednn", {100}),
                                  timedResult("A", "cuda", {100}), timedResult("A", "jax", {0})}};
        report.results[2].stats.reset();
        QStringList gaps;
        for (const Entry& entry : chartOf(report, {.measure = Measure::SpeedUp}).entries) {
            QVERIFY(!entry.values);
            QCOMPARE(entry.failed, entry.result == 0);
            gaps << entry.gap;
        }
        QCOMPARE(gaps, QStringList({"Wrong", "No baseline", "Not timed", "Not timed"}));
    }

    void filterChangesNoLook()
    {
        const Report report{.results = {timedResult("A", "onednn", {1}), timedResult("B", "onednn#2", {1})}};
        const ChartData all = chartOf(report);
        const ChartData filtered = makeChartData(ResultRows(report), {1}, {.colour = fields::layer});
        QCOMPARE(filtered.contenders[0].look.color, backendColor("onednn"));
        QCOMPARE(filtered.contenders[0].look.motif, all.contenders[1].look.motif);
        QVERIFY(all.contenders[0].look.motif != all.contenders[1].look.motif);
        QCOMPARE(filtered.series[0].look.color, all.series[1].look.color);
    }
};

QTEST_GUILESS_MAIN(ChartLogicTest)
#include "chart_logic_test.moc"
