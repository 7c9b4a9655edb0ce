/// The item models and the document, without a window.
#include "app/models/details.h"
#include "app/models/layer_model.h"
#include "app/models/shown_results.h"
#include "app/models/site_runs.h"
#include "app/models/tables/case_grid.h"
#include "app/models/tables/result_list.h"
#include "app/models/workspace.h"
#include "core/catalog/layers/catalog.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

using namespace layerbench;

namespace {

Result resultOf(const std::string& caseText, const std::string& backend, double time, Pass pass = Pass::Forward)
{
    Result result{.caseText = caseText, .layer = "Dense", .pass = pass, .contender = {backend}, .status = Status::Ok};
    result.rounds = {{time}, {time * 1.001}, {time * 0.999}};
    result.stats = summarize(result.rounds);
    return result;
}

/// Row 2 is wrong, with the shortest time of all.
Report exampleReport()
{
    Report report{.results = {resultOf("Dense(units=1)@1x1", "onednn", 900),
                              resultOf("Dense(units=1)@1x1", "eigen", 2000),
                              resultOf("<b>x</b>", "onednn", 1, Pass::Backward),
                              resultOf("<b>x</b>", "eigen", 1e6, Pass::Backward)}};
    report.results[2].status = Status::Wrong;
    report.results[2].reason = {reasons::mismatch, "<img src=x>"};
    return report;
}

/// The table with a row per result, fed as the window feeds it.
class ListOf : public TableModel
{
public:
    explicit ListOf(const Report& report)
    {
        connect(&shown, &ShownResults::changed, this, [this] {
            show(std::make_shared<SortedTable>(std::make_shared<ResultList>(shown.current()), sorting()), true);
        });
        update(report);
    }

    void update(const Report& report) { shown.setReport(std::make_shared<RankedReport>(report)); }

    ShownResults shown;
};

QModelIndex cell(const ListOf& model, int row, const char* key)
{
    const std::vector<Column>& all = model.shown.latestReport()->columns;
    return model.index(row, static_cast<int>(std::ranges::find(all, key, &Column::key) - all.begin()));
}

std::vector<std::size_t> orderOf(const TableModel& model)
{
    std::vector<std::size_t> order(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row)
        order[row] = model.resultAt(model.index(row, 0)).value();
    return order;
}

OpenedSource sourceNamed(const std::string& name, const QString& path)
{
    Report report = exampleReport();
    report.name = name;
    return {report, {path}};
}

using Indices = std::vector<std::size_t>;

void beginRun(Document& document)
{
    Report planned = exampleReport();
    const std::shared_ptr<Journal> journal = journalForNewRun(planned);
    QVERIFY(journal);
    document.beginRun(planned, journal);
}

} // namespace

class ModelsTest : public QObject
{
    Q_OBJECT

    std::optional<QTemporaryDir> m_home;

private slots:
    void init() { qputenv("XDG_DATA_HOME", m_home.emplace().path().toUtf8()); }

    void cellsShowTimesWinnersAndFaults()
    {
        ListOf model(exampleReport());
        const QAbstractItemModelTester tester(&model);
        QCOMPARE(cell(model, 1, columns::median).data(), "2.00 µs");
        QVERIFY(cell(model, 0, columns::verdict).data(WinnerRole).toBool());
        QCOMPARE(cell(model, 2, columns::median).data(), "");
        QVERIFY(cell(model, 2, columns::check).data(FaultRole).toBool());
        QVERIFY(!cell(model, 2, columns::verdict).data(WinnerRole).toBool());
    }

    void tooltipsHoldNoMarkupFromAReport()
    {
        ListOf model(exampleReport());
        QVERIFY(cell(model, 2, columns::caseText).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;x"));
        QVERIFY(cell(model, 2, columns::check).data(Qt::ToolTipRole).toString().contains("&lt;img"));
    }

    void aLiveUpdateResetsNothing()
    {
        ListOf model(exampleReport());
        const QAbstractItemModelTester tester(&model);
        model.sort(cell(model, 0, columns::median).column(), Qt::AscendingOrder);
        const QPersistentModelIndex held = model.indexOf(0);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        Report later = exampleReport();
        later.results[0] = resultOf("Dense(units=1)@1x1", "onednn", 5000);
        model.update(later);
        QCOMPARE(resets.count(), 0);
        QCOMPARE(held.row(), 1);
    }

    void timesSortAsNumbersAndResultsWithoutOneComeLast()
    {
        ListOf model(exampleReport());
        model.sort(cell(model, 0, columns::median).column(), Qt::AscendingOrder);
        QCOMPARE(orderOf(model), (Indices{0, 1, 3, 2}));
        model.sort(cell(model, 0, columns::median).column(), Qt::DescendingOrder);
        QCOMPARE(orderOf(model), (Indices{3, 1, 0, 2}));
    }

    void tableAndChartGetTheSameResultsFromAFilter()
    {
        ListOf model(exampleReport());
        const QAbstractItemModelTester tester(&model);
        const std::vector<std::pair<ResultFilter, Indices>> expectations{
            {{"EIGEN"}, {1, 3}},
            {{"dense onednn"}, {0}},
            {{"wrong"}, {2}},
            {{"forward"}, {0, 1}},
            {{"backward"}, {2, 3}},
            {{".*"}, {}},
            {{"eigen", {{"<b>x</b>", Pass::Backward}}}, {3}}};
        for (const auto& [filter, expected] : expectations) {
            model.shown.setFilter(filter);
            QCOMPARE(model.shown.current()->results, expected);
            QCOMPARE(orderOf(model), expected);
        }
    }

    void theGridLeadsFromCellsToResultsAndBack()
    {
        const ListOf list(exampleReport());
        TableModel grid;
        const QAbstractItemModelTester tester(&grid);
        grid.show(std::make_shared<SortedTable>(std::make_shared<CaseGrid>(list.shown.current()), Sorting()), false);
        grid.sort(2, Qt::DescendingOrder);
        for (const std::size_t result : {0, 1, 2, 3})
            QCOMPARE(grid.resultAt(grid.indexOf(result)), result);
        QCOMPARE(grid.indexOf(2), grid.index(0, 1));
        QCOMPARE(grid.index(0, 1).data(), "Wrong");
        QVERIFY(grid.index(0, 1).data(Qt::ToolTipRole).toString().contains("&lt;img"));
    }

    void aFamilyTicksItsLayersAndFollowsThem()
    {
        LayerModel model;
        const QAbstractItemModelTester tester(&model);
        const QModelIndex core = model.index(0, 0);
        model.setData(core, Qt::Checked, Qt::CheckStateRole);
        QCOMPARE(model.ticked().layers.size(), layerFamilies()[0].layers.size());
        model.setData(model.index(0, 0, core), Qt::Unchecked, Qt::CheckStateRole);
        QCOMPARE(core.data(Qt::CheckStateRole).toInt(), Qt::PartiallyChecked);
        QVERIFY(!model.tickedNames().contains("Dense"));
    }

    void ownCasesComeAndGoBesideASuite()
    {
        LayerModel model;
        const QAbstractItemModelTester tester(&model);
        const int families = model.rowCount();
        model.tickOnly({"Dense"});
        model.setSuite(Suite{"mine", "", {}, {parseSweep("Softmax@1x2")}});
        const QPersistentModelIndex first = model.addOwnCase(parseSweep("Dense(3)@2x4"));
        const QPersistentModelIndex second = model.addOwnCase(parseSweep("Dense(5)@2x4"));
        QCOMPARE(model.addOwnCase(parseSweep("dense(units = 3)@2x4")), first);
        QCOMPARE(model.tickedNames(), (QStringList{"Dense(units=3)@2x4", "Dense(units=5)@2x4", "Softmax@1x2"}));
        model.setSuite({});
        model.removeOwn(first);
        QCOMPARE(model.ownCases(), QStringList("Dense(units=5)@2x4"));
        model.removeOwn(second);
        QCOMPARE(model.rowCount(), families);
    }

    void detailsSayWhenExtremesAreOfBatchMeans()
    {
        Report report = exampleReport();
        report.results[0].callsPerSample = 1111;
        report.results[1].callsPerSample = 1;
        const auto extremes = [&](std::size_t index) {
            const Details details = resultDetails(ResultRows(report), index);
            return std::ranges::find(details.facts, "Min, max", &Details::Fact::first)->second;
        };
        QCOMPARE(extremes(0), "899 ns to 901 ns, each the mean of 1111 calls");
        QCOMPARE(extremes(1), "2.00 µs to 2.00 µs");
    }

    void sourcesAreRenamedHiddenAndClosed()
    {
        Workspace workspace;
        const QAbstractItemModelTester tester(&workspace);
        workspace.add({sourceNamed("r", "/a/r.json"), sourceNamed("r", "/b/r.json")});
        QCOMPARE(workspace.index(1).data(), "r (2)");
        QVERIFY(workspace.setData(workspace.index(1), "laptop", Qt::EditRole));
        QVERIFY(!workspace.setData(workspace.index(1), " ", Qt::EditRole));
        QCOMPARE(workspace.report().results.at(7).contender.source, "laptop");
        workspace.setData(workspace.index(0), Qt::Unchecked, Qt::CheckStateRole);
        QCOMPARE(workspace.report().results.size(), 4U);
        QCOMPARE(workspace.locate(3).first->name(), "laptop");
        workspace.close(*workspace.current());
        QCOMPARE(workspace.current()->name(), "r");
        QVERIFY(workspace.report().results.empty());
    }

    void aFileThatIsOpenedAgainIsOpenOnce()
    {
        Workspace workspace;
        workspace.add({sourceNamed("r", "/a/r.json")});
        workspace.add({sourceNamed("r", "/a/r.json")});
        QCOMPARE(workspace.rowCount(), 1);
    }

    void aNewRunReplacesTheLastUnlessThatWasNamed()
    {
        Workspace workspace;
        workspace.add({sourceNamed("r", "/a/r.json")});
        workspace.addRun(std::make_unique<Document>(exampleReport()));
        workspace.addRun(std::make_unique<Document>(exampleReport()));
        QCOMPARE(workspace.rowCount(), 2);
        workspace.setData(workspace.index(1), "before", Qt::EditRole);
        workspace.addRun(std::make_unique<Document>(exampleReport()));
        QCOMPARE(workspace.rowCount(), 3);
    }

    void aSheetSortsByValueNotByText()
    {
        SheetModel model;
        SortedByValue sorted;
        sorted.setSourceModel(&model);
        const QAbstractItemModelTester tester(&model);
        model.setSheet({{{"Time", CellKind::Time}}, {{timeCell(1.5e9)}, {timeCell(5e8)}}});
        sorted.sort(0);
        QCOMPARE(sorted.index(0, 0).data(), "500 ms");
    }

    void aJournalGuardsARunUntilItIsSaved()
    {
        {
            Document killed(exampleReport());
            beginRun(killed);
            killed.endRun();
            QVERIFY2(abandonedJournals().empty(), "Its program is alive.");
        }
        const std::unique_ptr<Document> document = Document::recovered(abandonedJournals().value(0));
        QCOMPARE(document->report().results.size(), 4U);
        QVERIFY_THROWS_EXCEPTION(InputError, Document::write(document->report(), m_home->filePath("nowhere/r.json")));
        Document::write(document->report(), m_home->filePath("r.json"));
        QVERIFY(document->hasUnsavedResults());
        document->noteSaved(document->report(), m_home->filePath("r.json"));
        QVERIFY(!document->hasUnsavedResults());
        QVERIFY(QDir(m_home->filePath("layerbench/journals")).isEmpty());
    }

    void twoRunsOfOneMillisecondBothSurvive()
    {
        std::vector<std::unique_ptr<Journal>> journals;
        const QStringList paths{newJournalPath(), newJournalPath()};
        for (const QString& path : paths)
            journals.push_back(std::make_unique<Journal>(path, Report{}));
        journals.clear();
        QCOMPARE(abandonedJournals().size(), 2);
    }

    void aReportSavedDuringItsRunIsStillUnsavedAfterIt()
    {
        Document document(exampleReport());
        beginRun(document);
        document.noteSaved(document.report(), m_home->filePath("r.json"));
        document.endRun();
        QVERIFY(document.hasUnsavedResults());
    }

    void aRunThatEndsWhileItIsSavedIsStillUnsaved()
    {
        Document document(exampleReport());
        beginRun(document);
        const std::shared_ptr<const Report> written = document.snapshot();
        document.endRun();
        document.noteSaved(*written, m_home->filePath("r.json"));
        QVERIFY(document.hasUnsavedResults());
        document.noteSaved(document.report(), m_home->filePath("r.json"));
        QVERIFY(!document.hasUnsavedResults());
    }
};

QTEST_GUILESS_MAIN(ModelsTest)
#include "models_test.moc"
