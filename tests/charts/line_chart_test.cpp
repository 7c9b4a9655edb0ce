/// The line chart, and colours for many layers.
#include "app/charts/kinds/traces.h"
#include "core/catalog/layers/catalog.h"
#include "tests/charts/drawing_checks.h"
#include "tests/report/made_up_results.h"

#include <QTest>

#include <numeric>

using namespace layerbench;
using testing::timed;

namespace {

/// Eigen takes 100 ns an example. oneDNN takes 300 ns and 10 an example, and so overtakes it between 2 and 4.
Report sweptReport(const std::vector<int>& batches = {1, 2, 4, 8, 16}, int patterns = 1)
{
    Report report;
    for (int units = 1; units <= patterns; ++units) {
        for (const int batch : batches) {
            const std::string text = Message("Dense(units=%1)@%2x3").arg(units, batch);
            for (const auto& [backend, time] : {std::pair("eigen", 100.0 * batch), {"onednn", 300.0 + 10 * batch}})
                report.results.push_back(
                    timed(backend, {units * time, units * time * 1.01, units * time * 1.02}, text));
        }
    }
    return report;
}

ChartData linesOf(const Report& report, ChartOptions options = {})
{
    options.kind = "line";
    return makeChartData(ResultRows(report), report.allIndices(), options);
}

std::size_t segmentCount(const Drawing& drawing)
{
    return std::ranges::count_if(drawing.content.guides, [](const Line& each) { return each.stroke.width > 1.5; });
}

} // namespace

class LineChartTest : public QObject
{
    Q_OBJECT

private slots:
    void eachResultIsAPointThatCanBePointedAt()
    {
        const Drawing drawing = draw(linesOf(sweptReport()));
        QCOMPARE(drawing.results().size(), 10U);
        QCOMPARE(segmentCount(drawing), 8U);
        const QPointF eigenAtEight(drawing.across->pixel(8), drawing.scale.pixel(808));
        QCOMPARE(drawing.hitAt(eigenAtEight)->result, 6U);
        QVERIFY(allText(drawing).contains("Dense(units=1)@{batch}x3"));
    }

    void theAxisIsLogarithmicForStepsThatMultiply()
    {
        QVERIFY(draw(linesOf(sweptReport())).across->logarithmic);
        QVERIFY(!draw(linesOf(sweptReport({1, 11, 21, 31, 41}))).across->logarithmic);
    }

    void aCrossoverIsMarkedAndSaidUntilOneSideIsHidden()
    {
        ChartData data = linesOf(sweptReport());
        const Drawing drawing = draw(data);
        QVERIFY(allText(drawing).contains("Eigen is faster at batch = 2, but oneDNN at batch = 4."));
        const auto mark = std::ranges::find_if(drawing.content.dots, [](const Dot& dot) { return !dot.result; });
        QVERIFY(mark != drawing.content.dots.end());
        QVERIFY(std::abs(drawing.across->value(mark->center.x()) - 10.0 / 3) < 0.1);

        data.hidden = {"Eigen"};
        QVERIFY(!allText(draw(data)).contains("faster"));
        QCOMPARE(draw(data).results().size(), 5U);
    }

    void aWrongResultBreaksItsLine()
    {
        Report report = sweptReport();
        report.results[4].status = Status::Wrong;
        const Drawing drawing = draw(linesOf(report));
        QCOMPARE(segmentCount(drawing), 6U);
        QVERIFY(allText(drawing).contains("Not drawn: Wrong (1)"));
    }

    void throughputAlongTheBatchCountsExamples()
    {
        const ChartData data = linesOf(sweptReport(), {.measure = Measure::Throughput});
        QCOMPARE(data.entries[3].values->median, 1e9 / std::cbrt(100.0 * 101 * 102));
        QVERIFY(allText(draw(data)).contains("Examples per second"));
    }

    void theUserChoosesAmongSeveralSweptValues()
    {
        const Report report = sweptReport({1, 2, 4}, 2);
        QCOMPARE(linesOf(report).options.against, "batch");
        QCOMPARE(lineDataOf(linesOf(report)).dashes.size(), 2);
        QCOMPARE(lineDataOf(linesOf(report, {.against = "units"})).traces.size(), 6U);
        QCOMPARE(linesOf(report, {.colour = "units"}).series.at(1).label, "units: 2");
        QCOMPARE(linesOf(report, {.colour = "batch"}).series.at(0).label, "Eigen");
    }

    void alongTheThreadsABackendIsOneLine()
    {
        Report report = sweptReport({1});
        for (Result result : sweptReport({1}).results) {
            result.contender.threads = 2;
            report.results.push_back(result);
        }
        const ChartData data = linesOf(report);
        QVERIFY(lineDataOf(data).traces.size() == 2 && data.series.size() == 2);
        QCOMPARE(data.series[1].label, "oneDNN");
    }

    void withoutASweepItSaysWhatToRun() { QVERIFY(allText(draw(linesOf(sweptReport({1})))).contains("Run a sweep")); }

    void noTextIsClippedOrOverlapped()
    {
        std::vector<int> many(300);
        std::iota(many.begin(), many.end(), 1);
        for (const Report& report : {sweptReport(), sweptReport(many), sweptReport({1, 4, 9, 16, 25, 1000000}, 3),
                                     sweptReport({1, 2, 4, 8, 16, 32, 64, 128, 256}, 8)}) {
            for (const bool forExport : {false, true})
                QCOMPARE(misplacedText(draw(linesOf(report), forExport)), QString());
        }
    }

    void manyLayersAreColouredByFamily()
    {
        Report report;
        for (const Family& family : layerFamilies()) {
            for (const Layer& layer : family.layers)
                report.results.push_back(timed("eigen", {1, 2}, layer.name + "@1"));
        }
        const ChartData data = makeChartData(ResultRows(report), report.allIndices(), {});
        QCOMPARE(data.series.size(), layerFamilies().size());
        QCOMPARE(makeChartData(ResultRows(report), {0, 1}, {}).options.colour, fields::layer);
    }
};

QTEST_MAIN(LineChartTest)
#include "line_chart_test.moc"
