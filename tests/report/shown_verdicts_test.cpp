/// What sentences, tables and files say of a verdict: whose code won, by how much, and what casts doubt on it.
#include "core/report/analysis/curves.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/files/printing.h"
#include "core/report/files/report_json.h"
#include "core/text/json.h"
#include "tests/report/made_up_results.h"

#include <QTest>

#include <numbers>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

QString textOf(const Report& report, OutputFormat format = OutputFormat::Table)
{
    return QString::fromStdString(printed(report, format));
}

QString sentenceOf(const Report& report)
{
    return QString::fromStdString(summarySentence(report.results, report.allIndices()));
}

/// For reports whose texts have no comma.
QString csvCellOf(const Report& report, int row, const QString& column)
{
    const QStringList lines = textOf(report, OutputFormat::Csv).split(u'\n');
    return lines[row + 1].split(u',').value(lines[0].split(u',').indexOf(column), "no such column");
}

/// oneDNN takes 100 ns.
void addRace(Report& report, const std::string& caseText, double eigenTime, Origin eigenOrigin = Origin::Composed)
{
    report.results.push_back(withOrigin(Origin::Library, timed("onednn", {100, 100, 100}, caseText)));
    report.results.push_back(withOrigin(eigenOrigin, timed("eigen", {eigenTime, eigenTime, eigenTime}, caseText)));
}

Report race(double eigenTime, Origin eigenOrigin = Origin::Composed)
{
    Report report;
    addRace(report, "A@1", eigenTime, eigenOrigin);
    return report;
}

void disturb(Result& result, std::vector<int> rounds)
{
    result.disturbedRounds = std::move(rounds);
    result.summarizeRounds();
}

const Check disputed{.status = CheckStatus::Skipped, .against = OracleKind::Peers};

} // namespace

class ShownVerdictsTest : public QObject
{
    Q_OBJECT

private slots:
    void ourOwnCodeDoesNotWinUnderALibrarysName()
    {
        const Report report = race(50, Origin::Own);
        QCOMPARE(sentenceOf(report),
                 "LayerBench's own code for Eigen is 2.00× as fast as oneDNN (95% interval 2.00–2.00×).");
        const Json json = reportJson(report);
        QVERIFY(json["verdicts"][0]["best_origin"] == "own" && json["verdicts"][0]["runner_up_origin"] == "library");
        QVERIFY(json["summary"]["wins"]["eigen"] == 0 && json["summary"]["own_wins"] == 1);
        QVERIFY(json["summary"]["geometric_means"].empty());
    }

    void ourOwnCodeCountsInNoLibrarysWinsOrMean()
    {
        Report report;
        addRace(report, "A@1", 800);
        addRace(report, "B@1", 50);
        addRace(report, "C@1", 1, Origin::Own);
        addRace(report, "D@1", 900, Origin::Own);
        addRace(report, "E@1", 100, Origin::Own);
        // Only the ratios 8 and 1/2 count.
        QCOMPARE(sentenceOf(report),
                 "oneDNN is fastest on 2 of 5 cases, Eigen on 1, LayerBench's own code on 1; 1 is a tie. "
                 "By geometric mean over 2 of them, oneDNN is 2.00× as fast as Eigen. "
                 "3 results time LayerBench's own code (†), and count in no library's wins or mean.");
    }

    void everyTableMarksOurOwnCodeAndExplainsTheMark()
    {
        const Report report = race(50, Origin::Own);
        for (const OutputFormat format : {OutputFormat::Table, OutputFormat::Markdown, OutputFormat::Latex}) {
            const QString mark = format == OutputFormat::Latex ? "\\dag{}" : "†";
            const QString text = textOf(report, format);
            QVERIFY2(text.contains("Eigen " + mark) && text.contains(mark + " LayerBench's own code"),
                     qPrintable(text));
            QCOMPARE(text.count(mark), 2);
            QVERIFY(!textOf(race(50), format).contains(mark));
        }
        QCOMPARE(csvCellOf(report, 0, "origin"), "library");
        QCOMPARE(csvCellOf(report, 1, "origin"), "own");
        QCOMPARE(Fields(report).valuesOf(Fields(report).find("origin").key),
                 (std::vector<std::string>{"library", "own"}));
    }

    void aReportWithoutOriginsGetsThemFromItsImplementations_data()
    {
        QTest::addColumn<QString>("origin");
        const auto add = [](const char* implementation, const char* origin) {
            QTest::newRow(implementation) << origin;
        };
        add("brg_conv_bwd:avx2+brg_conv_fwd:avx2, reorder", "library");
        add("jax.jit", "library");
        add("composed: array sums, array expression", "composed");
        add("host loop: an array maximum per tap [x86-64-v3]", "own");
        add("host loop, jit:avx2", "own");
        add("own kernel: pooling", "own");
        add("cudnnRNNForward, with our map", "composed");
        add("composed: a product and array expressions per step + host loop: an array copy per row", "composed");
        add("brg_conv_fwd:avx2 + host loop + Adam in one pass (host loop)", "composed");
        add("jit:avx2 + host loop + jit:uni", "composed");
    }
    void aReportWithoutOriginsGetsThemFromItsImplementations()
    {
        QFETCH(QString, origin);
        Report report{.results = {timed("eigen", {1})}};
        report.results[0].implementation.text = QTest::currentDataTag();
        QVERIFY(!reportJson(report)["results"][0].contains("origin"));
        QCOMPARE(originNames.of(parseReport(reportText(report)).results[0].implementation.origin.value()),
                 origin.toStdString());
    }

    void anOriginThatWasSavedStands()
    {
        Report report = race(50, Origin::Composed);
        report.results[1].implementation.text = "host loop + jit";
        QVERIFY(parseReport(reportText(report)).results[1].implementation.origin == Origin::Composed);
    }

    void theShownMediansGiveTheVerdictsRatio()
    {
        const Report report = unequalRounds();
        QVERIFY(sentenceOf(report).startsWith("oneDNN is 1.41× as fast as Eigen"));
        // The mean, then the median.
        const QString table = textOf(report).simplified();
        QVERIFY2(table.contains("oneDNN 100 ns 100 ns") && table.contains(" ns 141 ns 50.0 ns"), qPrintable(table));
        QCOMPARE(csvCellOf(report, 1, "time_ns").toDouble(), 100 * std::numbers::sqrt2);
        QCOMPARE(csvCellOf(report, 1, "ratio").toDouble(), std::numbers::sqrt2);
        QCOMPARE(csvCellOf(report, 1, "median_ns").toDouble(), 50.0);
    }

    void anUndecidedVerdictSaysWhy()
    {
        Report busy = race(1120);
        disturb(busy.results[1], {0, 1, 2});
        QVERIFY(sentenceOf(busy).startsWith("Undecided: other programs disturbed the turns."));
        QVERIFY(textOf(busy).contains("Undecided: busy machine"));
        QVERIFY(reportJson(busy)["verdicts"][0]["doubt"] == "busy_machine");
        QCOMPARE(csvCellOf(busy, 0, "doubt"), "busy_machine");
        QCOMPARE(csvCellOf(busy, 1, "disturbed_rounds"), "3");

        Report differing = race(200);
        differing.results[0].check = differing.results[1].check = disputed;
        QVERIFY(sentenceOf(differing).startsWith("Undecided: the contenders' outputs differ"));
        QVERIFY(textOf(differing).simplified().contains("Outputs differ Undecided: outputs differ"));
        QVERIFY(reportJson(differing)["verdicts"][0]["doubt"] == "answers_differ");
    }

    void theTallyCountsDoubtsAndKeepsThemOutOfItsMean()
    {
        Report report;
        addRace(report, "A@1", 200);
        addRace(report, "B@1", 1120);
        addRace(report, "C@1", 900);
        disturb(report.results[3], {0, 1, 2});
        report.results[4].check = report.results[5].check = disputed;
        QCOMPARE(
            sentenceOf(report),
            "oneDNN is fastest on 1 of 3 cases; 2 are undecided (1 because other programs disturbed the turns, 1 "
            "because the contenders' outputs differ). By geometric mean over 1 of them, oneDNN is 2.00× as fast as "
            "Eigen. 2 of these results could not be checked.");
    }

    void contendersThatTookNoTurnsAreSaidToBeUnpaired()
    {
        Report report = race(200);
        QVERIFY(!textOf(report).contains("unpaired") && reportJson(report)["verdicts"][0]["paired"] == true);
        report.results[0].tookTurns = report.results[1].tookTurns = false;
        QVERIFY(sentenceOf(report).contains("could not be loaded together"));
        QVERIFY(textOf(report).contains("2.00–2.00× unpaired"));
        QVERIFY(reportJson(report)["verdicts"][0]["paired"] == false);
        QCOMPARE(csvCellOf(report, 0, "paired"), "false");
        addRace(report, "B@1", 200);
        QVERIFY(sentenceOf(report).contains("In 1 of the verdicts, the contenders could not be loaded together"));
    }

    void aCheckAgainstPeersIsNotCalledPassed()
    {
        Report report = race(200);
        report.results[0].check = report.results[1].check =
            Check{.status = CheckStatus::Passed, .against = OracleKind::Peers};
        const QString text = textOf(report);
        QVERIFY(!text.contains("Passed") && text.contains("Agrees with peers"));
        QVERIFY(text.contains("Checked only against the other contenders' outputs."));
        QCOMPARE(csvCellOf(report, 0, "check_against"), "peers");
    }

    void crossoversFollowTheVerdictsAndNameOurOwnCode()
    {
        Report report;
        addRace(report, "Dense(units=4)@1x8", 50, Origin::Own);
        addRace(report, "Dense(units=4)@2x8", 200);
        const auto sentences = [&] { return crossoverSentences(report, Fields(report), report.allIndices()); };
        QCOMPARE(sentences().at(0), "LayerBench's own code for Eigen is faster at batch = 1, but oneDNN at batch = 2.");
        disturb(report.results[3], {0, 1, 2});
        QVERIFY(sentences().empty());
    }
};

QTEST_GUILESS_MAIN(ShownVerdictsTest)
#include "shown_verdicts_test.moc"
