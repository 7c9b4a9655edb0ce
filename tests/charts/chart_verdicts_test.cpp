/// Charts, pages and details show the figures of the verdicts, and say whose code was timed.
#include "app/charts/data/chart_wording.h"
#include "app/export/export.h"
#include "app/models/details.h"
#include "tests/charts/drawing_checks.h"
#include "tests/charts/example_reports.h"
#include "tests/report/made_up_results.h"

#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// A sweep in which Eigen takes 4, 1 and 100 times as long as oneDNN. The last is our own code.
Report withOwnCode()
{
    Report report;
    for (const auto& [batch, factor] : {std::pair(1, 4.0), {2, 1.0}, {3, 100.0}}) {
        const std::string text = Message("Dense(units=4)@%1x8").arg(batch);
        const double time = 100 * factor;
        report.results.push_back(withOrigin(Origin::Library, timed("onednn", {100, 100, 100}, text)));
        report.results.push_back(
            withOrigin(batch == 3 ? Origin::Own : Origin::Composed, timed("eigen", {time, time, time}, text)));
    }
    return withRoofs(report);
}

const Entry& entryOf(const ChartData& data, std::size_t result)
{
    return data.entries.at(std::ranges::find(data.entries, result, &Entry::result) - data.entries.begin());
}

QString factOf(const Report& report, std::size_t index, const QString& name)
{
    const Details details = resultDetails(ResultRows(report), index);
    const auto fact = std::ranges::find(details.facts, name, &Details::Fact::first);
    return fact == details.facts.end() ? QString() : fact->second;
}

} // namespace

class ChartVerdictsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyKindShowsTheVerdictsRatio()
    {
        const Report report = unequalRounds();
        for (const char* kind : {"swarm", "bar", "box"}) {
            QVERIFY(allText(draw(chartOf(report, {.kind = kind}))).contains("141 ns"));
        }
        for (const char* kind : {"swarm", "bar", "box", "speedup", "heatmap"}) {
            const ChartData data =
                chartOf(report, {.kind = kind, .measure = Measure::SpeedUp, .baseline = report.results[1].contender});
            QVERIFY(allText(draw(data)).contains("1.41×"));
            QVERIFY(tooltipText(data, entryOf(data, 0), {}).contains("1.41×"));
        }
    }

    void boxesAndWhiskersGiveRoundsEqualWeight()
    {
        // The one fast round has most of the samples, but only a fortieth of the weight.
        Report report{.results = {timed("eigen", std::vector<double>(39, 200))}};
        addRound(report.results[0], Samples(1000, 50));
        QVERIFY((chartOf(report, {"bar"}).entries[0].spread == Range{200, 200}));
        const auto box = std::any_cast<BoxFigures>(chartOf(report, {"box"}).entries[0].extra);
        QVERIFY((box.quartiles == Range{200, 200}));
        QCOMPARE(box.median, 200 * std::pow(0.25, 1.0 / 40));
    }

    void aDisturbedRoundIsInNoFigure()
    {
        Report report{.results = {timed("onednn", {100, 100, 100}), timed("eigen", {200, 9000, 200})}};
        report.results[1].disturbedRounds = {1};
        report.results[1].summarizeRounds();
        QCOMPARE(std::any_cast<Samples>(chartOf(report).entries[1].extra), (std::vector<double>{200, 200}));
        const SpeedUp speedUp = chartOf(report, {"speedup"}).entries[0].speedUp.value();
        QCOMPARE(speedUp.factor, 0.5);
        QCOMPARE(speedUp.interval.value().low, 0.5);
        QVERIFY(factOf(report, 1, "Disturbed rounds").endsWith("round 2"));
    }

    void aChartNamesNoWinnerWhereTheVerdictHasADoubt()
    {
        Report report{.results = {timed("onednn", {100, 100, 100}), timed("eigen", {200, 200, 200})}};
        report.results[1].check = Check{.status = CheckStatus::Skipped, .against = OracleKind::Peers};
        for (const char* kind : {"speedup", "heatmap"}) {
            const ChartData data = chartOf(report, {kind});
            QVERIFY(data.entries[0].speedUp.value().change == Change::Undecided);
            QVERIFY(allText(draw(data)).contains("Undecided: outputs differ"));
            QVERIFY(tooltipText(data, data.entries[0], {}).contains("Undecided: outputs differ"));
        }
    }

    void contendersThatTookNoTurnsHaveTheUnpairedInterval()
    {
        // Paired, every round would give exactly 2. Unpaired, the scatter of the rounds covers 1.
        Report report{.results = {timed("onednn", {100, 400, 200}), timed("eigen", {200, 800, 400})}};
        report.results[0].tookTurns = report.results[1].tookTurns = false;
        const ChartData data = chartOf(report, {"speedup"});
        QVERIFY(data.entries[0].speedUp.value().interval.value().contains(1));
        QVERIFY(allText(draw(data)).contains("Unpaired"));
        QVERIFY(factOf(report, 0, "Turns").contains("for lack of memory"));
    }

    void anotherToolsSpeedUpIsThatOfCompare()
    {
        // The medians are equal, and the geometric means are 2 and 4.
        Report report{.results = {timed("a", {1, 2, 4}), timed("b", {1, 2, 32})}};
        for (Result& result : report.results) {
            result.kind = WorkloadKind::Imported;
            result.importedFrom = "example";
            result.summarizeRounds();
        }
        QCOMPARE(chartOf(report, {"speedup"}).entries[0].speedUp.value().factor, 1.0);
        QCOMPARE(chartOf(report, {.kind = "bar", .measure = Measure::SpeedUp}).entries[1].values.value().median, 1.0);
    }

    void everyKindMarksOurOwnCodeAndExplainsTheMark()
    {
        const Report report = withOwnCode();
        for (const char* kind : {"swarm", "bar", "roofline", "samples", "box", "speedup", "heatmap", "line"}) {
            const ChartData data = chartOf(report, {kind});
            const Drawing drawing = draw(data, true);
            const QString text = allText(drawing);
            QVERIFY2(text.contains("† LayerBench's own code"), qPrintable(text));
            QCOMPARE(misplacedText(drawing), "");
            for (const Dot& dot : drawing.content.dots)
                QCOMPARE(dot.look.isOwn, dot.result == 5U);
            if (drawing.content.dots.empty())
                QCOMPARE(text.count("s†") + text.count("×†"), 1);
            QVERIFY(tooltipText(data, entryOf(data, 5), {}).contains("own code"));
            QVERIFY(!tooltipText(data, entryOf(data, 1), {}).contains("own code"));
            QVERIFY(!allText(draw(makeChartData(ResultRows(report), {0, 1, 2, 3}, {kind}))).contains("†"));
        }
    }

    void aBreakdownMarksTheLayersThatAreOurOwnCode()
    {
        Report report = withOwnCode();
        report.results.push_back(timed("eigen", {1000}, "Net@1"));
        report.results.back().model = {
            .parts = {{report.results[1].caseText, {"a"}}, {report.results[5].caseText, {"b"}}}};
        const Drawing drawing = draw(chartOf(report, {"breakdown"}));
        QCOMPARE(drawing.content.bars.size(), 2U);
        QVERIFY(drawing.content.bars[0].look.isOwn && !drawing.content.bars[1].look.isOwn);
        QVERIFY(exported({report, report.allIndices()}, ExportFormat::Markdown, {}).contains("96.2% †"));
    }

    void meansLeaveOurOwnCodeOutOnEitherSide()
    {
        const Report report = withOwnCode();
        for (const char* kind : {"speedup", "heatmap"}) {
            const QString text = allText(draw(chartOf(report, {kind})));
            QVERIFY2(text.contains("0.500×") && text.contains("leave out what is marked † (1)"), qPrintable(text));
            const QString reversed =
                allText(draw(chartOf(report, {.kind = kind, .baseline = report.results[1].contender})));
            QVERIFY2(reversed.contains("2.00×") && reversed.contains("100×†"), qPrintable(reversed));
        }
    }

    void thePageMarksOurOwnCodeAndDoesNotClaimSettlingForOlderTimes()
    {
        Report report = withOwnCode();
        const auto page = [&] { return exported({report, report.allIndices()}, ExportFormat::Html, {}); };
        const QByteArray older = page();
        QVERIFY(older.contains("<td>Eigen †</td>") && older.contains("<p class=\"note\">† LayerBench"));
        QVERIFY(older.contains("may read too high"));
        for (Result& result : report.results)
            result.settlingCalls = 0;
        QVERIFY(!page().contains("may read too high"));
    }

    void detailsGiveTheOriginTheOracleAndTheSettling()
    {
        Report report = withOwnCode();
        report.results[5].settlingCalls = 40;
        report.results[5].check->against = OracleKind::Peers;
        QVERIFY(factOf(report, 5, "Origin").startsWith("LayerBench's own code"));
        QVERIFY(factOf(report, 5, "Settling").endsWith(": 40"));
        QCOMPARE(factOf(report, 5, "Checked against"), "Only the other contenders' outputs.");
        QCOMPARE(factOf(report, 4, "Settling"), "");
    }
};

QTEST_MAIN(ChartVerdictsTest)
#include "chart_verdicts_test.moc"
