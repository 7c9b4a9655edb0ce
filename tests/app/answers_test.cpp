/// The window and the command line put the answer where it is seen, and dress a figure as they are asked.
#include "app/charts/layout/drawing.h"
#include "app/startup/application.h"
#include "app/window/pages/case_grid_view.h"
#include "app/window/selection/selection_panel.h"
#include "app/window/widgets/waiting.h"
#include "core/report/files/report_json.h"
#include "tests/app/program.h"
#include "tests/app/window_driver.h"
#include "tests/report/made_up_results.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSemaphore>
#include <QTableWidget>
#include <QTextBrowser>
#include <QToolButton>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// On each case oneDNN takes 100 ns, and Eigen `factor` times as long and a little more with each.
Report manyRaces(int cases, double factor = 2)
{
    Report report;
    for (int index = 0; index < cases; ++index) {
        const std::string text = Message("Dense(units=%1)@8x8").arg(index + 1);
        report.results.insert(report.results.end(),
                              {timedAt("onednn", 100, text), timedAt("eigen", 100 * factor + index, text)});
    }
    return report;
}

void show(WindowDriver& driver, const FreshHome& home, const std::vector<Report>& reports)
{
    QStringList paths;
    for (const Report& report : reports) {
        paths << home.filePath(QString("r%1.json").arg(paths.size()));
        writeFile(paths.back(), reportText(report));
    }
    driver.window.open(paths);
    QVERIFY(driver.waitForPoints());
    WindowDriver::settle();
}

bool isWhollyInView(const QWidget& widget)
{
    return widget.isVisible() && widget.visibleRegion().boundingRect() == widget.rect();
}

} // namespace

class AnswersTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpApplication(); }

    void backendsAndDevicesAreInViewAndRarerSettingsAreFolded()
    {
        const FreshHome home;
        const WindowDriver driver;
        QVERIFY(driver.waitForSearch());
        WindowDriver::settle();
        for (const char* name : {"addModelButton", "layers", "shapes", "backends", "devices"})
            QVERIFY2(isWhollyInView(driver.find<QWidget>(name)), name);
        auto& more = driver.find<QToolButton>("more");
        QVERIFY(!driver.find<QCheckBox>("cold").isVisible());
        more.click();
        QVERIFY(driver.find<QCheckBox>("cold").isVisible());
        driver.find<QCheckBox>("cold").click();
        more.click();
        QCOMPARE(more.text(), "Changed: Caches");
    }

    void theTableHasARowPerCaseAndSharesHoverAndSelection()
    {
        const FreshHome home;
        WindowDriver driver;
        show(driver, home, {manyRaces(3)});
        QCOMPARE(driver.find<QLabel>("verdictAnswer").text(), "oneDNN is fastest on 3 of 3 cases.");
        auto& cases = driver.find<CaseGridView>();
        const QAbstractItemModel& grid = *cases.model();
        QVERIFY(cases.isVisible() && grid.rowCount() == 3 && grid.columnCount() == 3);
        QCOMPARE(grid.index(1, 0).data(), "Dense units=2");
        QCOMPARE(grid.index(1, 1).data(), "100 ns ★");

        const QPoint point = driver.chart().drawing().boxesOf(3).at(0).center().toPoint();
        QTest::mouseMove(&driver.chart(), point);
        QTRY_COMPARE(cases.litRow(), 1);
        QTest::mouseClick(&driver.chart(), Qt::LeftButton, {}, point);
        QCOMPARE(cases.currentIndex(), grid.index(1, 2));

        driver.find<QPushButton>("showEachResultButton").click();
        QVERIFY(driver.find<QTreeView>("results").isVisible());
        QCOMPARE(driver.find<QTreeView>("results").currentIndex().row(), 3);
        const auto& details = driver.find<QTextBrowser>("details");
        QVERIFY(!details.isVisible());
        driver.find<QPushButton>("showDetailsButton").click();
        QTRY_VERIFY(details.isVisible() && details.width() > 400 && details.height() > 300);
    }

    void aLargeReportIsFilteredInTheBackgroundAndTheLastKeyCounts()
    {
        const FreshHome home;
        WindowDriver driver;
        show(driver, home, {manyRaces(1000)});
        const QAbstractItemModel& grid = *driver.find<CaseGridView>().model();
        QTest::keyClicks(&driver.find<QLineEdit>("resultFilter"), "units=99");
        QCOMPARE(grid.rowCount(), 1000);
        WindowDriver::settle();
        QCOMPARE(grid.rowCount(), 11);
        QCOMPARE(driver.chart().drawing().results().size(), 22U);

        driver.action("showAll").trigger();
        driver.find<CaseGridView>().sortByColumn(2, Qt::DescendingOrder);
        WindowDriver::settle();
        QCOMPARE(grid.index(0, 0).data(), "Dense units=1000");

        driver.find<QLineEdit>("resultFilter").setText("eigen");
        driver.action("close").trigger();
        WindowDriver::settle();
        QCOMPARE(grid.rowCount(), 0);
    }

    void aLargeReportIsSavedCopiedAndExportedInTheBackground()
    {
        const FreshHome home;
        WindowDriver driver;
        show(driver, home, {manyRaces(300)});
        chooseFile(home.filePath("copy.json"), [&] { driver.action("saveAs").trigger(); });
        QCOMPARE(parseReport(readTextFile(home.filePath("copy.json"))).results.size(), 600U);

        WindowDriver::settle();
        driver.find<CaseGridView>().selectAll();
        QTest::keyClick(&driver.find<CaseGridView>(), Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(QApplication::clipboard()->text().count("Dense(units="), 300);

        withDialog<QDialog>([&] { driver.press("export"); },
                            [&](QDialog& dialog) {
                                const auto closer = qScopeGuard([&] { dialog.close(); });
                                dialog.findChild<QComboBox*>("format")->setCurrentText("SVG drawing");
                                chooseFile(home.filePath("chart.svg"),
                                           [&] { dialog.findChild<QPushButton*>("save")->click(); });
                            });
        QVERIFY(readTextFile(home.filePath("chart.svg")).find(">Eigen<") != std::string::npos);
    }

    void theWindowHandlesEventsWhileItWaitsAndGetsTheWorksError()
    {
        QSemaphore handled;
        QTimer::singleShot(0, [&] {
            const auto release = qScopeGuard([&] { handled.release(); });
            QVERIFY(!QApplication::activeModalWidget()->close());
        });
        const auto work = [&] {
            handled.acquire();
            throw InputError("The disk is full.");
        };
        QVERIFY_THROWS_EXCEPTION(InputError, waitFor(nullptr, "Saving", mostResultsAtOnce + 1, work));
        QVERIFY(!QApplication::activeModalWidget());
    }

    void compareLeadsWithTheWorstChange()
    {
        const FreshHome home;
        WindowDriver driver;
        Report later = manyRaces(300);
        later.results[401] = timedAt("eigen", 1200, later.results[401].caseText);
        show(driver, home, {manyRaces(300), later});
        driver.action("showComparison").trigger();
        WindowDriver::settle();
        QCOMPARE(driver.find<QLabel>("comparisonAnswer").text(),
                 "Worst change: Dense units=201 on Eigen is 3.00× slower in r1 than in r0.");
        QCOMPARE(driver.find<QTreeView>("matches").model()->index(0, 0).data(), "Dense units=201");
        QCOMPARE(driver.find<ChartView>("comparisonChart").data().groups.front(), "Dense units=201");
    }

    void theExportDialogDressesAFigure()
    {
        const FreshHome home;
        WindowDriver driver;
        show(driver, home, {manyRaces(3)});
        withDialog<QDialog>(
            [&] { driver.press("export"); },
            [](QDialog& dialog) {
                const auto closer = qScopeGuard([&] { dialog.close(); });
                dialog.findChild<QComboBox*>("format")->setCurrentText("SVG drawing");
                const int height = dialog.findChild<QLabel*>("picture")->pixmap().height();
                dialog.findChild<QCheckBox*>("bare")->click();
                QTRY_VERIFY(dialog.findChild<QLabel*>("picture")->pixmap().height() < height);
                dialog.findChild<QLineEdit*>("yLabel")->setText("Latency");
                auto* names = dialog.findChild<QTableWidget*>("renames");
                names->item(names->findItems("oneDNN", Qt::MatchExactly).at(0)->row(), 1)->setText("Ours");
                dialog.findChild<QPushButton*>("copyCaption")->click();
                QVERIFY(QApplication::clipboard()->text().contains("Each point is one case."));
                dialog.findChild<QPushButton*>("copy")->click();
            });
        const QByteArray svg = QApplication::clipboard()->mimeData()->data("image/svg+xml");
        QVERIFY(svg.contains(">Latency<") && svg.contains(">Ours<") && !svg.contains("oneDNN") &&
                !svg.contains("Each point"));
    }

    void theCommandLineDressesAFigureOfANamedSweep()
    {
        const Shell shell;
        const QString run = "run --backends eigen --effort quick --output r.json --format csv --case ";
        const QString csv = shell.run(run + "Dense(64)@{rows=1..16*4}x64").output;
        QVERIFY2(csv.contains(",rows,date,host,version\n"), qPrintable(csv));
        QCOMPARE(eachOf(shell.json("r.json"), "/columns/rows"), "1 4 16");
        QCOMPARE(shell.run("show r.json --where rows=4 --format json").json()["results"].size(), 1U);

        const ProgramRun chart =
            shell.run("chart r.json --against rows --bare --y-label Latency --rename eigen=Mine --output r.svg");
        QVERIFY2(chart.status == 0 && chart.output.startsWith("Dense(units=64)@{rows}x64\n"),
                 qPrintable(chart.errors + chart.output));
        const QString svg = QString::fromStdString(readTextFile(shell.path("r.svg")));
        QVERIFY(svg.contains(">rows") && svg.contains(">Latency<") && svg.contains(">Mine<") &&
                !svg.contains("Points:"));

        QCOMPARE(shell.run("chart r.json --kind bar --rename Dense(units=64)@4x64=a=b --output r.svg").status, 0);
        QVERIFY(readTextFile(shell.path("r.svg")).find(">a=b<") != std::string::npos);
        const ProgramRun typo = shell.run("chart r.json --rename Eigne=Mine --output r.svg");
        QVERIFY2(typo.status == 2 && typo.errors.contains("Did you mean", Qt::CaseInsensitive),
                 qPrintable(typo.errors));
        QCOMPARE(shell.run("chart r.json --rename Eigen --output r.svg").status, 2);
    }

    void aBackendIsStillFoundWithoutItsMode()
    {
        const Shell shell;
        Report report = manyRaces(1);
        report.results[1].contender.mode = "eager";
        writeFile(shell.path("r.json"), reportText(report));
        for (const char* name : {"eigen", "\"Eigen (eager)\""})
            QCOMPARE(eachOf(shell.run(QString("show r.json --format json --where backend=") + name).json(), "/backend"),
                     "eigen");
    }
};

QTEST_MAIN(AnswersTest)
#include "answers_test.moc"
