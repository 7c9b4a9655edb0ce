/// What charts show once they are laid out, and the files that they are exported to.
#include "app/charts/kinds/chart_kinds.h"
#include "app/export/export.h"
#include "tests/charts/drawing_checks.h"
#include "tests/charts/example_reports.h"

#include <QApplication>
#include <QImage>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

using namespace layerbench;

namespace {

const ChartOptions barsByCase{.kind = "bar", .axis = fields::caseTitle};

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void exportAll(const Report& report, const QString& path, const ChartOptions& options = {})
{
    exportTo(path, {report, report.allIndices(), options}, sizeOf(ExportPreset::Page));
}

QString complaintAbout(const Report& report, const QString& path)
{
    try {
        exportAll(report, path);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace

class ChartDrawingTest : public QObject
{
    Q_OBJECT

private slots:
    void noTextIsClippedOrOverlapped()
    {
        for (const ExampleSize size : {ExampleSize{1, 2}, {1, 12, 20, true}, {3, 2}, {13, 2, 20, true}, {30, 12, 3}}) {
            const Report report = exampleReport(size);
            for (int choice = 0; choice < 24; ++choice) {
                const ChartOptions options{.kind = choice % 2 ? "bar" : "swarm",
                                           .statistic =
                                               choice / 2 % 2 ? std::nullopt : std::optional(Statistic::Median),
                                           .axis = choice / 4 % 2 ? fields::caseTitle : fields::backend,
                                           .measure = static_cast<Measure>(choice / 8)};
                const ChartData data = chartOf(report, options);
                QCOMPARE(misplacedText(draw(data)), QString());
                if (report.results.size() < 100)
                    QCOMPARE(misplacedText(draw(data, true)), QString());
            }
        }
    }

    void overviewHasAPointPerTimedResultAndNamesTheRest()
    {
        const Drawing drawing = draw(chartOf(
            {.results = {timedResult("Dense@1", "eigen", {5, 6}), timedResult("Dense@1", "eigen", {9}, Pass::Backward),
                         failedResult("LSTM@1", "eigen", Status::Crashed)}}));
        QCOMPARE(drawing.content.dots.size(), 2U);
        for (const Dot& dot : drawing.content.dots)
            QCOMPARE(dot.look.hollow, dot.result == 1U);
        QVERIFY(drawing.boxesOf(1).at(0).bottom() < drawing.boxesOf(0).at(0).top());
        QVERIFY(allText(drawing).contains("Crashed: LSTM"));
        QVERIFY(allText(drawing).contains("Lower is better"));
    }

    void oneCaseHasAPointPerSampleAndFourMarks()
    {
        const Drawing drawing = draw(chartOf(exampleReport({1, 2, 50})));
        QCOMPARE(drawing.content.dots.size(), 100U);
        QCOMPARE(drawing.content.lines.size(), 8U);
        QVERIFY(!allText(drawing).contains("Thinned"));
    }

    void thinnedSwarmSaysSo()
    {
        const Drawing drawing = draw(chartOf(exampleReport({1, 2, 5000})));
        QVERIFY(
            allText(drawing).contains(QString("Thinned to %L1 of %L2").arg(drawing.content.dots.size()).arg(10000)));
        QCOMPARE(misplacedText(drawing), QString());
    }

    void barsAreAsLongAsTheirValuesAndAWrongResultHasNone()
    {
        const Drawing drawing =
            draw(chartOf({.results = {timedResult("A", "eigen", {300}), timedResult("A", "onednn", {100}),
                                      failedResult("A", "cuda", Status::Wrong)}},
                         barsByCase));
        QCOMPARE(drawing.content.bars.size(), 2U);
        QCOMPARE(drawing.content.bars[0].box.height(), 3 * drawing.content.bars[1].box.height());
        QCOMPARE(drawing.content.bars[0].look.color, backendColor("eigen"));
        QVERIFY(allText(drawing).contains("300 ns 100 ns Wrong"));
    }

    void gapAmongBarsNamesItsContender()
    {
        const Report report{.results = {timedResult("A", "eigen", {300}), failedResult("B", "cuda", Status::Crashed)}};
        QVERIFY(allText(draw(chartOf(report, barsByCase))).contains("Crashed: CUDA"));
    }

    void chartOfNothingButFailuresMakesUpNoFigures()
    {
        const Drawing drawing = draw(chartOf({.results = {failedResult("A", "cuda", Status::Timeout)}}, barsByCase));
        QVERIFY(allText(drawing).contains("Timed out"));
        QVERIFY(!allText(drawing).contains(" ns"));
    }

    void scaleTurnsLogarithmicAt30x()
    {
        const auto isLogarithmic = [](double time, AxisScale scale) {
            const Report report{.results = {timedResult("A", "eigen", {100}), timedResult("B", "eigen", {time})}};
            return draw(chartOf(report, {.scale = scale})).scale.logarithmic;
        };
        QVERIFY(!isLogarithmic(2999, AxisScale::Automatic));
        QVERIFY(isLogarithmic(3000, AxisScale::Automatic));
        QVERIFY(!isLogarithmic(3000, AxisScale::Linear));
        QVERIFY(isLogarithmic(101, AxisScale::Log));
    }

    void manyBarsScrollOnScreenAndGrowInAnExport()
    {
        const ChartData data = chartOf(exampleReport({150, 2, 3}), barsByCase);
        QVERIFY(draw(data).horizontal && draw(data).overflow > 3000);
        const Drawing page = draw(data, true);
        QVERIFY(page.overflow == 0 && page.size.height() > 3000);
        for (const QString& label : data.caseLabels)
            QVERIFY(allText(page).remove(u' ').contains(QString(label).remove(u' ')));
    }

    void longLegendIsCountedOnScreenAndCompleteInAnExport()
    {
        const ChartData data = chartOf(exampleReport({80, 1, 3}));
        QVERIFY(allText(draw(data)).contains(" more "));
        QCOMPARE(draw(data).toggles.size(), 80U);
        QVERIFY(std::ranges::none_of(draw(data, true).toggles, [](const Toggle& key) { return key.box.isEmpty(); }));
    }

    void exportsAreOnWhiteAndVectorWithAFooter()
    {
        const QTemporaryDir folder;
        const std::vector<std::pair<Report, ChartOptions>> charts{
            {exampleReport({1, 6, 400}), {}},
            {exampleReport({3, 6}), barsByCase},
            {withRoofs(exampleReport({})), {.kind = "roofline"}},
            {inRounds(exampleReport({}), 5), {.kind = "samples"}}};
        for (const auto& [report, options] : charts) {
            for (const char* name : {"chart.PNG", "chart.svg", "chart.pdf"})
                exportAll(report, folder.filePath(name), options);
            QCOMPARE(QImage(folder.filePath("chart.PNG")).pixelColor(0, 0), QColor(Qt::white));

            const QByteArray svg = contentOf(folder.filePath("chart.svg"));
            QVERIFY(svg.contains("Example CPU") && svg.contains("2026-03-04") && !svg.contains("<image"));
            const QByteArray pdf = contentOf(folder.filePath("chart.pdf"));
            QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/FontName") && !pdf.contains("/Subtype /Image"));
        }
    }

    void failedExportNamesItsCauseAndLeavesNoFile()
    {
        const QTemporaryDir folder;
        const Report report = exampleReport({});
        QVERIFY(complaintAbout(report, folder.filePath("chart.gif")).contains(QRegularExpression("png.*svg.*pdf")));
        QVERIFY(complaintAbout(report, folder.filePath("missing/chart.svg")).contains("missing/chart.svg"));
        QVERIFY(complaintAbout({}, folder.filePath("chart.svg")).contains("no results"));
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

QTEST_MAIN(ChartDrawingTest)
#include "chart_drawing_test.moc"
