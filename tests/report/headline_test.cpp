/// What a reader sees first: the headline, short labels, and the table with a row per case.
#include "core/compare/comparison_text.h"
#include "core/report/analysis/curves.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/answers/case_table.h"
#include "core/report/answers/headline.h"
#include "core/report/answers/short_labels.h"
#include "core/report/data/sources.h"
#include "core/report/files/printing.h"
#include "core/text/strings.h"
#include "tests/report/made_up_results.h"

#include <QTest>

#include <random>
#include <set>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

using Texts = std::vector<std::string>;

Headline headlineOfAll(const Report& report)
{
    return headlineOf(ResultRows(report), report.allIndices());
}

/// oneDNN takes 100 ns on each case, and Eigen as given.
Report races(const std::vector<std::pair<std::string, double>>& cases)
{
    Report report;
    for (const auto& [text, time] : cases)
        report.results.insert(report.results.end(), {timedAt("onednn", 100, text), timedAt("eigen", time, text)});
    return report;
}

Report named(const std::string& name, Report report)
{
    report.name = name;
    return report;
}

} // namespace

class HeadlineTest : public QObject
{
    Q_OBJECT

private slots:
    void aLabelHoldsWhatDiffers()
    {
        QCOMPARE(shortLabelsOf({"Dense(units=3072)@128x768", "Unary(op=gelu)@8x8", "Softmax@1x4", "net#12ab@1x4"}),
                 (Texts{"Dense 3072", "Unary gelu", "Softmax", "net"}));
        QCOMPARE(shortLabelsOf({"Dense(units=8)@1x4", "Dense(units=8)@2x4"}), (Texts{"Dense 1x4", "Dense 2x4"}));
        QCOMPARE(shortLabelsOf(
                     {"Conv2D(filters=8, kernel_size=(1, 7))@1x9x9x3", "Conv2D(filters=8, kernel_size=3)@1x9x9x3"}),
                 (Texts{"Conv2D kernel_size=(1, 7)", "Conv2D kernel_size=3"}));
        QCOMPARE(shortLabelsOf({"net#1@1x4", "net#2@1x4 with Adam"}), (Texts{"net#1", "net#2 with Adam"}));
    }

    void labelsOfAnyTextsAreDistinct()
    {
        const Texts pieces{"A", "B", "(", ")", "@", "#", "=", ", ", "1", " with ", " ", "'"};
        std::mt19937 random(3);
        for (int trial = 0; trial < 2000; ++trial) {
            std::set<std::string> titles;
            while (titles.size() < 6) {
                std::string title = "A";
                for (auto length = random() % 7; length > 0; --length)
                    title += pieces[random() % pieces.size()];
                titles.insert(title);
            }
            const Texts labels = shortLabelsOf({titles.begin(), titles.end()});
            QCOMPARE(std::set(labels.begin(), labels.end()).size(), titles.size());
        }
    }

    void aLabelNamesItsModeWhereTheBackendsDifferInIt()
    {
        Report report{.results = {timedAt("jax", 1), timedAt("pytorch", 1)}};
        QCOMPARE(ContenderLabels(report.results).of(report.results[1].contender), "PyTorch");
        report.results[1].contender.mode = "eager";
        const ContenderLabels labels(report.results);
        QCOMPARE(labels.of(report.results[0].contender), "Keras on JAX (graph)");
        QCOMPARE(labels.of(report.results[1].contender), "PyTorch (eager)");
    }

    void theHeadlineSaysWhatWonAndWhereItLost()
    {
        const Headline headline =
            headlineOfAll(races({{"A@1", 200}, {"B@1", 80}, {"C@1", 300}, {"D@1", 50}, {"E@1", 400}}));
        QCOMPARE(headline.answer, "oneDNN is fastest on 3 of 5 cases, Eigen on 2.");
        QCOMPARE(headline.sentences.at(0), "oneDNN loses on D (to Eigen, by 2.00×) and B (to Eigen, by 1.25×).");
    }

    void aFilterThatShowsOneBackendStillNamesTheCase()
    {
        const Report report = races({{"A@1", 200}, {"B@1", 80}});
        QVERIFY(headlineOf(ResultRows(report), std::vector<std::size_t>{2})
                    .answer.starts_with("B – Eigen is 1.25× as fast"));
    }

    void aSweepsHeadlineSaysWhereTheLeadChanges()
    {
        const Report report =
            races({{"Dense(units=4)@1x8", 50}, {"Dense(units=4)@2x8", 200}, {"Dense(units=4)@4x8", 300}});
        QCOMPARE(headlineOfAll(report).sentences.at(0), "Eigen is faster at batch = 1, but oneDNN at batch = 2.");
    }

    void casesThatLieOnALineByChanceAreNoSweep()
    {
        const Report report = races({{"Dense(units=4)@1x8", 50}, {"Dense(units=4)@2x8", 200}, {"Softmax@4x8", 300}});
        QVERIFY(!formSweep(ResultRows(report), report.allIndices()));
    }

    void aModelsHeadlineIsAboutTheModel()
    {
        const Report report = modelWithLayers();
        const Headline headline = headlineOfAll(report);
        QVERIFY(headline.answer.starts_with("net – oneDNN is 20.0× as fast as Eigen"));
        QCOMPARE(headline.sentences,
                 Texts{"The costliest layer is head (Dense), with 75% of the layers' time on oneDNN."});
        QVERIFY(summarySentence(report.results, report.allIndices()).starts_with("oneDNN is 20.0×"));
    }

    void aChosenCaseCountsThoughAModelHasItToo()
    {
        Report report = modelWithLayers();
        std::ranges::rotate(report.results, report.results.end() - 2);
        QCOMPARE(withoutModelParts(report.results, report.allIndices()), (std::vector<std::size_t>{0, 1, 2, 3}));
    }

    void aSweepsNameNamesItsAxis()
    {
        Report report = races({{"MatMul@8x2,2x32", 50}, {"MatMul@16x2,2x64", 200}});
        for (const std::size_t index : report.allIndices())
            report.results[index].columns["wide"] = index < 2 ? "32" : "64";
        const Fields fields(report);
        const std::vector<Field> axes = curveAxes(report, fields, report.allIndices());
        QCOMPARE(axes.size(), 1U);
        QCOMPARE(axes[0].key, "wide");
        QCOMPARE(fields.sweptValueOf(report.results[2], "wide")->pattern, "MatMul@{wide/4}x2,2x{wide}");
    }

    void rivalsStandInOneRowAndAFailureHasNoBar()
    {
        Report report = races({{"A@1", 400}, {"B@1", 1}});
        report.results[3].status = Status::Wrong;
        report.results.push_back(timedAt("eigen", 7, "A@1"));
        report.results.back().importedFrom = "repeat";
        report.results.back().rounds.clear();
        const ResultRows rows(report);
        const CaseTable table = caseTableOf(report, report.allIndices());
        QCOMPARE(table.columns.size(), 2U);
        QCOMPARE(table.rows.size(), 3U);
        const CaseCell winner = caseCellOf(rows, table.rows[0], 0);
        QVERIFY(winner.isWinner && winner.share == 0.25 && winner.note == "Fastest by 4.00×");
        const CaseCell wrong = caseCellOf(rows, table.rows[1], 3);
        QVERIFY(wrong.isFault && !wrong.isWinner && wrong.share == 0 && wrong.figure == "Wrong");
        QCOMPARE(CaseTable::leaderOf(table.rows[1], report), 2U);
    }

    void aComparisonPutsTheWorstChangeFirst()
    {
        const Report base = named("old", races({{"A@1", 100}, {"B@1", 100}}));
        Report report = combined({base, named("new", races({{"A@1", 50}, {"B@1", 400}}))});
        const auto compared = [&] { return compareSources(report, report.allIndices(), {}); };
        QCOMPARE(headlineOf(report, compared()).answer, "Worst change: B on Eigen is 4.00× slower in new than in old.");
        const RankedMatches ranked = rankedMatchesOf(report, compared());
        QCOMPARE(ranked.results.front(), 7U);
        QCOMPARE(ranked.sheet.headings[6].title, "Speed-up");
        QCOMPARE(ranked.sheet.rows.front()[6].text, "0.250×");
        QCOMPARE(ranked.sheet.rows.back()[6].text, "2.000×");

        report.results[4].status = Status::Crashed;
        QCOMPARE(headlineOf(report, compared()).answer, "Worst change: A@1 on oneDNN is broken in new (Crashed).");
        report = combined({base, named("new", base)});
        QCOMPARE(headlineOf(report, compared()).answer, "Nothing is clearly slower than in old.");
    }

    void csvEndsWithDateHostAndVersion()
    {
        Report report{.date = "2026-01-02T03:04:05Z", .tags = {{"version", "mine"}}, .results = {timedAt("eigen", 1)}};
        report.machine.host = "box";
        report.backends["eigen"]["version"] = "5.0.1";
        const QStringList lines = QString::fromStdString(printed(report, OutputFormat::Csv)).split(u'\n');
        QVERIFY2(lines[0].endsWith(",own.version,date,host,version"), qPrintable(lines[0]));
        QVERIFY2(lines[1].endsWith(",mine,2026-01-02T03:04:05Z,box,5.0.1"), qPrintable(lines[1]));
    }
};

QTEST_GUILESS_MAIN(HeadlineTest)
#include "headline_test.moc"
