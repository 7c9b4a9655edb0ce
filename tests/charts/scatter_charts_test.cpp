/// The charts with two axes of numbers: the roofline, samples by round, and the strip of one result's samples.
#include "app/charts/data/chart_wording.h"
#include "app/charts/view/sample_strip.h"
#include "tests/charts/drawing_checks.h"
#include "tests/charts/example_reports.h"

#include <QHelpEvent>
#include <QTest>
#include <QToolTip>

using namespace layerbench;

namespace {

const ChartOptions rooflineOptions{.kind = "roofline"};
const ChartOptions samplesOptions{.kind = "samples"};

QPointF valueAt(const Drawing& drawing, QPointF pixel)
{
    return {drawing.across->value(pixel.x()), drawing.scale.value(pixel.y())};
}

Result resultOfRounds(const std::string& caseText, const std::vector<Samples>& rounds)
{
    Result result = timedResult(caseText, "eigen", allSamples(rounds));
    result.rounds = rounds;
    return result;
}

/// 40,000 operations on 2,000 bytes in 1 µs, under a roof of 100 GFLOP/s and 10 GB/s.
Report smallRoofline()
{
    Report report{.roofs = {{"cpu", 1, 100e9, {{"DRAM", 0, 10e9}}}}, .results = {timedResult("A", "eigen", {1000})}};
    report.results[0].cost = {40000, 2000};
    return report;
}

} // namespace

class ScatterChartsTest : public QObject
{
    Q_OBJECT

private slots:
    void noTextIsClippedOrOverlapped()
    {
        for (const ExampleSize size : {ExampleSize{1, 2}, {1, 12, 20, true}, {13, 2, 200, true}, {30, 12, 40}}) {
            for (const ChartOptions& options : {rooflineOptions, samplesOptions}) {
                const ChartData data = chartOf(withRoofs(inRounds(exampleReport(size), size.samples / 2)), options);
                QCOMPARE(misplacedText(draw(data)), QString());
                QCOMPARE(misplacedText(draw(data, true)), QString());
            }
        }
    }

    void optionsThatDoNotApplyChangeNothing()
    {
        const Report report = withRoofs(exampleReport({}));
        for (const char* kind : {"roofline", "samples"}) {
            QVERIFY(!chartKindNamed(kind).usesStatistic && !chartKindNamed(kind).usesGrouping &&
                    !chartKindNamed(kind).usesMeasure);
            const ChartOptions others{kind, std::nullopt, fields::caseTitle, fields::layer, Measure::SpeedUp};
            QCOMPARE(allText(draw(chartOf(report, others))), allText(draw(chartOf(report, {kind}))));
        }
    }

    void rooflineHasRoofsOnlyForOneSource()
    {
        const Report report = twoSources(smallRoofline());
        QVERIFY(allText(draw(makeChartData(ResultRows(report), {1}, rooflineOptions))).contains("100 GFLOP/s"));
        QVERIFY(allText(draw(chartOf(report, rooflineOptions))).contains("several reports"));
    }

    void rooflinePutsAResultAtItsIntensityAndRate()
    {
        const ChartData data = chartOf(smallRoofline(), rooflineOptions);
        const Drawing drawing = draw(data);
        QVERIFY(drawing.scale.logarithmic && drawing.across->logarithmic);
        QCOMPARE(valueAt(drawing, drawing.content.dots.at(0).center), QPointF(20, 40));
        QCOMPARE(drawing.content.dots.at(0).look.color, backendColor("eigen"));
        QVERIFY(tooltipText(data, data.entries[0], std::nullopt).contains("40.0%"));
    }

    void slopeMeetsThePeakAtTheRidge()
    {
        const Drawing drawing = draw(chartOf(smallRoofline(), rooflineOptions));
        const QLineF slope = drawing.content.guides.back().line;
        QCOMPARE(valueAt(drawing, slope.p2()), QPointF(10, 100));
        const QPointF foot = valueAt(drawing, slope.p1());
        QCOMPARE(foot.y() / foot.x(), 10.0);
    }

    void everyLineOfEveryRoofIsNamed()
    {
        const QString text = allText(draw(chartOf(withRoofs(exampleReport({6, 8})), rooflineOptions), true));
        for (const char* label : {"1 thread: 100 GFLOP/s", "8 threads: 800 GFLOP/s", "L1, 1 thread: 250 GB/s",
                                  "L2, 8 threads: 640 GB/s", "DRAM, 1 thread: 12.0 GB/s"})
            QVERIFY2(text.contains(label), label);
        for (const char* level : {"L1", "L2", "L3", "DRAM"})
            QCOMPARE(text.count(level), 2);
    }

    void equallyFastLevelsShareALine()
    {
        Report report = smallRoofline();
        report.roofs[0].levels = {{"L3", 1e6, 10e9}, {"DRAM", 0, 10e9}};
        QVERIFY(allText(draw(chartOf(report, rooflineOptions))).contains("L3, DRAM: 10.0 GB/s"));
    }

    void hiddenContenderTakesItsRoofAlong()
    {
        ChartData data = chartOf(withRoofs(exampleReport({2, 7})), rooflineOptions);
        QVERIFY(allText(draw(data)).contains("800 GFLOP/s"));
        data.hidden = {"oneDNN, 8 threads"};
        QVERIFY(!allText(draw(data)).contains("800 GFLOP/s"));
    }

    void rooflineCountsWhatItCannotDraw()
    {
        Report report = smallRoofline();
        report.results.push_back(timedResult("Reshape", "eigen", {5}));
        report.results.back().cost = {0, 64};
        report.results.push_back(failedResult("B", "eigen", Status::Wrong));
        report.results.back().cost = {1e9, 64};
        const Drawing drawing = draw(chartOf(report, rooflineOptions));
        QCOMPARE(drawing.content.dots.size(), 1U);
        QVERIFY(allText(drawing).contains("No arithmetic (1), Wrong (1)"));
    }

    void missingOrAbsurdRoofsAreExplained()
    {
        Report report = smallRoofline();
        for (const std::vector<Roof>& roofs : {std::vector<Roof>(), {Roof{"cpu", 1, 1e308, {{"DRAM", 0, 1e-300}}}}}) {
            report.roofs = roofs;
            const Drawing drawing = draw(chartOf(report, rooflineOptions));
            QCOMPARE(drawing.content.dots.size(), 1U);
            QVERIFY(allText(drawing).contains("There are no roofs"));
        }
    }

    void chartWithNothingToDrawSaysWhy()
    {
        Report report{.results = {timedResult("A", "eigen", {5})}};
        QVERIFY(allText(draw(chartOf(report, rooflineOptions))).contains("No operation count (1)"));

        ChartData data = chartOf(report, samplesOptions);
        data.hidden = {"Eigen"};
        QVERIFY(allText(draw(data)).contains("switched off"));
        QCOMPARE(draw(data).toggles.size(), 1U);

        report.results[0].rounds.clear();
        const Drawing page = draw(chartOf(report, samplesOptions), true);
        QVERIFY(page.plot.isEmpty() && allText(page).contains("No samples (1)"));
        QCOMPARE(misplacedText(page), QString());
    }

    void samplesOfOneCaseStandInOrderWithinTheirRounds()
    {
        const Drawing drawing = draw(chartOf({.results = {resultOfRounds("A", {{30, 10, 20}, {50}})}}, samplesOptions));
        QList<QPoint> roundsAndTimes;
        for (const Dot& dot : drawing.content.dots) {
            const QPointF value = valueAt(drawing, dot.center);
            roundsAndTimes << QPoint(static_cast<int>(value.x()), qRound(value.y()));
        }
        QCOMPARE(roundsAndTimes, QList<QPoint>({{0, 30}, {0, 10}, {0, 20}, {1, 50}}));
        QCOMPARE(valueAt(drawing, drawing.content.lines.front().line.p1()).y(), 20.0);
    }

    void samplesOfSeveralCasesAreRelativeToTheirMedians()
    {
        const Report report{.results = {resultOfRounds("A", {{10, 10, 20}}), resultOfRounds("B", {{1e6, 1e6, 2e6}})}};
        const Drawing drawing = draw(chartOf(report, samplesOptions));
        for (const std::size_t index : {2, 5})
            QCOMPARE(valueAt(drawing, drawing.content.dots.at(index).center).y(), 2.0);
        QCOMPARE(drawing.hitAt(drawing.content.dots.at(5).center)->sample, 2e6);
    }

    void thinningKeepsTheExtremesAndSaysSo()
    {
        Samples samples(50000, 100);
        samples[1234] = 900;
        samples[4321] = 10;
        const Drawing drawing = draw(chartOf({.results = {resultOfRounds("A", {samples})}}, samplesOptions));
        QVERIFY(drawing.content.dots.size() < 10000 && allText(drawing).contains("Thinned"));
        for (const double extreme : {10, 900})
            QCOMPARE(std::ranges::count(drawing.content.dots, std::optional(extreme), &Dot::sample), 1);
    }

    void stripKeepsACopyOfTheSamplesUntilItIsCleared()
    {
        SampleStrip strip;
        strip.resize(strip.sizeHint());
        auto result = std::make_unique<Result>(resultOfRounds("A", {{1000, 2000, 1500}, {3000}}));
        strip.setResult(result.get());
        result.reset();
        QCOMPARE(strip.drawing().content.dots.size(), 4U);
        QVERIFY(allText(strip.drawing()).contains("µs") && allText(strip.drawing()).contains("Round 2"));
        QCOMPARE(misplacedText(strip.drawing()), QString());

        const QPoint point = strip.drawing().content.dots.at(1).center.toPoint();
        QHelpEvent hover(QEvent::ToolTip, point, point);
        QCoreApplication::sendEvent(&strip, &hover);
        QCOMPARE(QToolTip::text(), "Median of round 1: 1.50 µs\nThis sample: 2.00 µs");

        strip.setResult(nullptr);
        QVERIFY(strip.drawing().content.dots.empty() && allText(strip.drawing()).isEmpty());
    }

    void stripAlwaysHasAScaleThatFits()
    {
        SampleStrip strip;
        strip.resize(strip.minimumSizeHint());
        for (int step = 0; step < 140; ++step) {
            const double spread = std::pow(1.07, step);
            const Result result = resultOfRounds("A", std::vector<Samples>(30, {1234, 1234 * spread}));
            strip.setResult(&result);
            QVERIFY2(strip.drawing().gridValues.size() >= 2, qPrintable(allText(strip.drawing())));
            QCOMPARE(misplacedText(strip.drawing()), QString());
        }
    }

    void stripDrawsNoSamplesOfAWrongResult()
    {
        SampleStrip strip;
        const Result wrong = failedResult("A", "eigen", Status::Wrong);
        strip.setResult(&wrong);
        QVERIFY(!strip.hasSamples());
        QCOMPARE(allText(strip.drawing()), "No samples");
    }

    void stripFollowsThePalette()
    {
        SampleStrip strip;
        const Result result = timedResult("A", "eigen", {1, 2});
        strip.setResult(&result);
        for (const QColor base : {QColor(30, 30, 30), QColor(Qt::white)}) {
            QPalette palette;
            palette.setColor(QPalette::Base, base);
            strip.setPalette(palette);
            QCOMPARE(strip.grab().toImage().pixelColor(1, 1), base);
        }
    }
};

QTEST_MAIN(ScatterChartsTest)
#include "scatter_charts_test.moc"
