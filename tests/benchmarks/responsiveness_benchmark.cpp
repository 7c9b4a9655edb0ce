/// How long a keystroke or a click holds the window while two reports of 66,000 results are open.
/// `results`, `files` or `tabs` runs only that part.
/// Run it on a display, such as Xvfb's: offscreen, painting costs less than it does for users.
#include "app/charts/layout/drawing.h"
#include "core/host/files.h"
#include "core/report/files/report_json.h"
#include "tests/benchmarks/hold_timer.h"
#include "tests/benchmarks/made_up_report.h"
#include "tests/benchmarks/window_application.h"

#include <QComboBox>
#include <QListView>
#include <QMenu>
#include <QPushButton>
#include <QTreeView>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

void useResults(HoldTimer& timer, const WindowDriver& driver)
{
    auto& filter = driver.find<QLineEdit>("resultFilter");
    timer.type("Type a filter", filter, "units=12");
    timer.type("Delete it", filter, QString(8, u'\b'));
    timer.click("Click a point", driver.chart(), driver.chart().drawing().content.dots.at(0).center.toPoint());
    timer.time("Arrow key in the chart", [&] { QTest::keyClick(&driver.chart(), Qt::Key_Right); });
    timer.click("Open the details", driver.find<QPushButton>("showDetailsButton"));
    timer.useTable("Cases", driver.find<QTreeView>("cases"), 1);
    timer.click("Close the details", driver.find<QPushButton>("showDetailsButton"));
    timer.click("A row per result", driver.find<QPushButton>("showEachResultButton"));
    timer.useTable("Results", driver.find<QTreeView>("results"), 0);
    timer.type("Results: filter and back", filter, "e\b");
    timer.time("Show one case", [&] { driver.action("showCase").trigger(); });
    timer.time("Show all", [&] { driver.action("showAll").trigger(); });
    timer.click("A row per case", driver.find<QPushButton>("showEachResultButton"));
    timer.choose("Chart", driver.find<QComboBox>("kind"), driver.find<QComboBox>("kind").count());
    timer.choose("Group by", driver.find<QComboBox>("axis"), 3);
    timer.choose("Colour by", driver.find<QComboBox>("colour"), 3);
    timer.choose("Value", driver.find<QComboBox>("measure"), 3);
    timer.time("List the cases", [&] { driver.find<QComboBox>("workload").showPopup(); });
    driver.find<QComboBox>("workload").hidePopup();
    QMenu& fields = *driver.find<QPushButton>("fieldFilter").menu();
    timer.time("List the fields", [&] { fields.popup({}); });
    timer.time("List a field's values", [&] { fields.actions().at(1)->menu()->popup({}); });
    fields.actions().at(1)->menu()->close();
    fields.close();
}

void writeFiles(HoldTimer& timer, const WindowDriver& driver, const FreshHome& home)
{
    timer.time("Save", [&] { driver.action("save").trigger(); });
    for (const QString format : {"PNG image", "HTML report", "CSV table"}) {
        const auto save = [&](QDialog& dialog) {
            dialog.findChild<QComboBox*>("format")->setCurrentText(format);
            WindowDriver::settle();
            chooseFile(home.filePath("exported"), [&] { dialog.findChild<QPushButton*>("save")->click(); });
        };
        timer.time("Export as " + format.toStdString(),
                   [&] { withDialog<QDialog>([&] { driver.action("export").trigger(); }, save); });
    }
}

void useOtherTabs(HoldTimer& timer, const WindowDriver& driver)
{
    timer.time("Open Compare", [&] { driver.action("showComparison").trigger(); });
    timer.type("Compare: filter and back", driver.find<QLineEdit>("resultFilter"), "eig\b\b\b");
    timer.useTable("Matches", driver.find<QTreeView>("matches"), 0);
    timer.choose("Baseline", driver.find<QComboBox>("baseline"), 2);
    timer.choose("Compare's chart", driver.find<QComboBox>("comparisonKind"), 2);
    timer.time("Open Breakdown", [&] { driver.action("showBreakdown").trigger(); });
    timer.time("Back to Results", [&] { driver.action("showResults").trigger(); });
    QAbstractItemModel& sources = *driver.find<QListView>("sources").model();
    for (const Qt::CheckState state : {Qt::Unchecked, Qt::Checked})
        timer.time("Hide or show a report", [&] { sources.setData(sources.index(0, 0), state, Qt::CheckStateRole); });
    timer.time("Close a report", [&] { driver.action("close").trigger(); });
}

} // namespace

int main(int count, char** arguments)
{
    const auto application = startWindowApplication(count, arguments);
    const FreshHome home;
    const QStringList paths{home.filePath("before.json"), home.filePath("after.json")};
    for (unsigned side = 0; side < 2; ++side)
        writeFile(paths[side], reportText(madeUpReport(33'000, 4, side + 1)));

    Figures figures;
    HoldTimer timer(figures);
    WindowDriver driver;
    driver.waitForSearch();
    timer.time("Open both", [&] {
        driver.window.open(paths);
        driver.waitForPoints();
    });
    const QStringList parts = QCoreApplication::arguments().mid(1);
    if (parts.empty() || parts.contains("results"))
        useResults(timer, driver);
    if (parts.empty() || parts.contains("files"))
        writeFiles(timer, driver, home);
    if (parts.empty() || parts.contains("tabs"))
        useOtherTabs(timer, driver);
    return figures.exitStatus();
}
