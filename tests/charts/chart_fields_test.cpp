/// Charts by any field, of other tools' results, and of several sources.
#include "app/charts/data/chart_wording.h"
#include "tests/charts/drawing_checks.h"
#include "tests/charts/example_reports.h"

#include <QTest>

using namespace layerbench;

namespace {

Summary onlyMean(double mean)
{
    return {mean, unknownFigure, unknownFigure, unknownFigure};
}

Result perExample(const std::string& name, const std::string& backend, double rate)
{
    Result result = importedResult(name, backend, std::nullopt);
    result.metrics[Metric::ExamplesPerSecond] = rate;
    return result;
}

/// Three rounds that differ by 1%.
Result repeated(const std::string& caseText, const std::string& backend, double time)
{
    Result result = timedResult(caseText, backend, {time});
    result.rounds = {{time / 1.01}, {time}, {time * 1.01}};
    return result;
}

QStringList labelsOf(const std::vector<Series>& series)
{
    QStringList labels;
    for (const Series& each : series)
        labels << each.label;
    return labels;
}

QString textIn(const Drawing& drawing, std::size_t result)
{
    QStringList lines;
    for (const Text& text : drawing.content.texts) {
        if (drawing.boxesOf(result).at(0).contains(text.box.center()))
            lines << text.text;
    }
    return lines.join(u' ');
}

} // namespace

class ChartFieldsTest : public QObject
{
    Q_OBJECT

private slots:
    void numbersOnAnAxisAscend()
    {
        Report report;
        for (const char* batch : {"128", "8", "32"}) {
            report.results.push_back(timedResult(std::string("A@") + batch, "eigen", {1}));
            report.results.back().columns = {{"batch", batch}};
        }
        for (const char* kind : {"swarm", "bar", "box"}) {
            const Drawing drawing = draw(chartOf(report, {.kind = kind, .axis = "batch"}));
            QVERIFY(allText(drawing).contains("batch: 8 batch: 32 batch: 128"));
            QCOMPARE(drawing.results(), std::vector<std::size_t>({1, 2, 0}));
        }
        QCOMPARE(labelsOf(chartOf(report, {.colour = "batch"}).series),
                 QStringList({"batch: 8", "batch: 32", "batch: 128"}));
        QCOMPARE(chartOf(report, {.axis = "gone"}).groups, QStringList{"Eigen"});
    }

    void resultsThatShareAPlaceNeverHideEachOther()
    {
        Report one = exampleReport({2, 2, 3, true});
        one.results.push_back(one.results.front());
        const Report report = asSources(one, one);
        const std::array keys{"backend", "case", "source", "pass", "threads"};
        for (const char* kind : {"swarm", "bar", "box"}) {
            for (std::size_t choice = 0; choice < keys.size() * keys.size(); ++choice) {
                const Drawing drawing = draw(chartOf(
                    report,
                    {.kind = kind, .axis = keys.at(choice % keys.size()), .colour = keys.at(choice / keys.size())}));
                QCOMPARE(misplacedText(drawing), QString());
                for (std::size_t result = 0; result < report.results.size(); ++result)
                    QCOMPARE(drawing.hitAt(drawing.boxesOf(result).at(0).center()).value().result, result);
            }
        }
    }

    void burnbenchResultsGiveBackendsColouredByBenchmark()
    {
        Report report;
        for (const char* name : {"unary", "matmul"}) {
            for (const auto& [feature, backend] : {std::pair{"wgpu-fusion", "fusion<jit<wgpu>>"}, {"tch-cpu", "tch"}}) {
                report.results.push_back(importedResult(name, backend, Summary{2, 2, 1, 3}));
                report.results.back().contender.feature = feature;
            }
        }
        const ChartData data = chartOf(report);
        QCOMPARE(data.groups, QStringList({"wgpu-fusion (fusion<jit<wgpu>>)", "tch-cpu (tch)"}));
        QCOMPARE(labelsOf(data.series), QStringList({"unary", "matmul"}));
        QCOMPARE(draw(data).content.dots.size(), 4U);
        QCOMPARE(subtitleText(data, {}).count(u'·'), 0);
    }

    void toolThatNamesNoBackendIsChartedByCase()
    {
        Report report{
            .results = {importedResult("sleep 1", "", onlyMean(1)), importedResult("sleep 2", "", onlyMean(2))}};
        QCOMPARE(chartOf(report).groups, QStringList({"sleep 1", "sleep 2"}));
        QCOMPARE(labelsOf(chartOf(asSources(report, report)).series), QStringList({"sleep 1", "sleep 2"}));
    }

    void contendersLookDifferentAndOursKeepTheirColour()
    {
        Report one{.results = {timedResult("A", "eigen", {1})}};
        for (int index = 0; index < 12; ++index)
            one.results.push_back(importedResult("A", "tool" + std::to_string(index), onlyMean(1)));
        const ChartData data = chartOf(asSources(one, one));
        std::set<std::pair<QRgb, int>> looks;
        for (const Series& series : data.series) {
            looks.emplace(series.look.color.rgb(), series.look.motif % 8);
            QVERIFY(!series.label.startsWith("Eigen") || series.look.color == backendColor("eigen"));
        }
        QCOMPARE(looks.size(), 26U);
    }

    void unknownStatisticIsStoodInForOrNamed()
    {
        const Report report{.results = {importedResult("A", "x", onlyMean(300)), timedResult("B", "eigen", {100})}};
        const QString medians = allText(draw(chartOf(report, {.kind = "bar"})));
        QVERIFY(medians.contains("300 ns") && medians.contains("The mean stands in"));
        for (const char* kind : {"swarm", "bar"}) {
            for (const std::optional<Statistic> statistic : {std::optional(Statistic::Min), std::optional<Statistic>()})
                QVERIFY(allText(draw(chartOf(report, {kind, statistic}))).contains("Not recorded"));
        }
        const ChartData data = chartOf(report);
        QVERIFY(!tooltipText(data, data.entries[0], std::nullopt).contains("Median"));
    }

    void oneCaseWithoutSamplesStillHasItsPoints()
    {
        const Report report{.results = {importedResult("A", "x", onlyMean(3)), importedResult("A", "y", onlyMean(4))}};
        QCOMPARE(draw(chartOf(report)).content.dots.size(), 2U);
    }

    void throughputIsDrawnPerExampleAndNeverBesideTimesPerCall()
    {
        Report report{.results = {perExample("Dense", "jax", 2000), perExample("Dense", "torch", 4000)}};
        QString text = allText(draw(chartOf(report, {.kind = "bar"})));
        QVERIFY(text.contains("Time per example") && text.contains("500 µs 250 µs") && !text.contains("per call"));
        text = allText(draw(chartOf(report, {.kind = "bar", .measure = Measure::Throughput})));
        QVERIFY(text.contains("Examples per second") && text.contains("2.00k/s 4.00k/s"));
        QCOMPARE(chartOf(report, {.kind = "speedup"}).entries.at(0).speedUp.value().factor, 2.0);

        report.results.push_back(timedResult("Dense", "eigen", {5}));
        const Drawing mixed = draw(chartOf(report, {.kind = "bar"}));
        QCOMPARE(mixed.content.bars.size(), 1U);
        QCOMPARE(textIn(mixed, 0), "Per example only: Keras on JAX");
    }

    void footerNamesTheMachinesOfTheShownSourcesButNoHost()
    {
        Report server = exampleReport({1, 1});
        server.machine.host = "secret";
        const Report report = twoSources(server);
        const QString footer = chartOf(report).footer;
        for (const char* part : {"server: Example CPU", "2026-03-04", "laptop: Other CPU", "2026-05-06"})
            QVERIFY2(footer.contains(part), part);
        QVERIFY(!footer.contains("secret") &&
                !makeChartData(ResultRows(report), {1}, {}).footer.contains("Example CPU"));
    }

    void boxHasQuartilesWhiskersAndOutliers()
    {
        // The quartiles are those of numpy.percentile.
        const Report report{.results = {timedResult("A", "eigen", {100, 11, 12, 13, 14, 15, 16, 17, 18, 19}),
                                        importedResult("A", "x", onlyMean(50))}};
        const ChartData data = chartOf(report, {.kind = "box"});
        const auto& box = std::any_cast<const BoxFigures&>(data.entries[0].extra);
        QVERIFY((box.quartiles == Range{13.25, 17.75} && box.whiskers == Range{11, 19}));
        QCOMPARE(box.median, 15.5);
        QCOMPARE(box.outliers, std::vector<double>{100});

        const Drawing drawing = draw(data);
        QCOMPARE(drawing.content.bars.size(), 1U);
        QCOMPARE(drawing.scale.value(drawing.content.bars[0].box.top()), 17.75);
        QCOMPARE(drawing.scale.value(drawing.content.dots.at(0).center.y()), 100.0);
        QCOMPARE(drawing.scale.value(drawing.content.dots.at(1).center.y()), 50.0);
    }

    void speedUpHasAMarkPerMatchAndTheirGeometricMean()
    {
        const Report report = asSources({.results = {repeated("A", "eigen", 800), repeated("B", "eigen", 100)}},
                                        {.results = {repeated("A", "eigen", 100), repeated("B", "eigen", 200)}});
        const ChartData data = chartOf(report, {.kind = "speedup"});
        const Range interval = data.entries[1].speedUp.value().interval.value();
        QVERIFY(interval.contains(8) && interval.low > 7.5);
        const Drawing drawing = draw(data);
        QVERIFY(drawing.scale.logarithmic);
        QCOMPARE(drawing.results(), std::vector<std::size_t>({3, 2}));
        QCOMPARE(drawing.scale.value(drawing.content.dots.at(1).center.x()), 8.0);
        QVERIFY(allText(drawing).contains("Geometric mean 0.500× 8.00× 2.00×"));
        QCOMPARE(textIn(draw(chartOf(report, {.kind = "speedup", .baselineSource = "laptop"})), 0), "0.125×");
    }

    void heatMapTellsItsCellsApart()
    {
        Report server;
        for (const char* name : {"A", "B", "C", "D", "E", "F"})
            server.results.push_back(repeated(name, "eigen", 100));
        Result noisy = repeated("C", "eigen", 100);
        noisy.rounds = {{20}, {50}, {125}};
        const Report laptop{.results = {repeated("A", "eigen", 50), repeated("B", "eigen", 200), noisy,
                                        failedResult("D", "eigen", Status::Crashed), timedResult("E", "eigen", {25}),
                                        repeated("G", "eigen", 1)}};
        const Drawing drawing = draw(chartOf(asSources(server, laptop), {.kind = "heatmap"}));
        QStringList cells;
        for (const std::size_t result : drawing.results())
            cells << textIn(drawing, result);
        QCOMPARE(cells,
                 QStringList({"Crashed", "0.500×", "2.00×", "(2.00×)", "4.00×*", "Only in baseline", "No baseline"}));
        const QColor faster = drawing.content.bars.at(1).look.color;
        const QColor slower = drawing.content.bars.at(0).look.color;
        QVERIFY(faster.blue() > faster.red() && slower.red() > slower.blue());
    }

    void sourcesWithoutACommonBackendCompareTheirBest()
    {
        const Report report = asSources({.results = {repeated("A", "eigen", 90), repeated("A", "onednn", 60)}},
                                        {.results = {repeated("A", "cuda", 20)}});
        const ChartData data = chartOf(report, {.kind = "heatmap"});
        QCOMPARE(labelsOf(data.series), QStringList{"Best of laptop"});
        QCOMPARE(textIn(draw(data), 2), "3.00×");
        QVERIFY(allText(draw(chartOf(report, {.kind = "heatmap", .matching = Matching::ByContender})))
                    .contains("Nothing to compare"));
    }

    void oneSourceComparesItsContendersOrSaysWhatItNeeds()
    {
        const Report report{.results = {repeated("A", "eigen", 400), repeated("A", "onednn", 100)}};
        for (const char* kind : {"speedup", "heatmap"}) {
            QCOMPARE(textIn(draw(chartOf(report, {kind})), 1), "4.00×");
            QCOMPARE(textIn(draw(chartOf(report, {.kind = kind, .baseline = Contender{"onednn"}})), 0), "0.250×");
            QVERIFY(allText(draw(makeChartData(ResultRows(report), {0}, {kind}))).contains("needs two reports"));
        }
    }

    void everyKindSurvivesWithAllSeriesHidden()
    {
        for (const std::string& kind : chartKindNames()) {
            ChartData data = chartOf(twoSources(exampleReport({3, 2})), {kind});
            for (const Series& series : data.series)
                data.hidden.insert(series.label);
            QCOMPARE(misplacedText(draw(data)), QString());
        }
    }
};

QTEST_MAIN(ChartFieldsTest)
#include "chart_fields_test.moc"
