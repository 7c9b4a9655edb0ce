/// How long a keystroke or a click holds the window while two reports of 66,000 results are open.
/// `results`, `files` or `tabs` runs only that part.
/// Run it on a display, such as Xvfb's: offscreen, painting costs less than it does for users.
#include "app/charts/layout/drawing.h"
#include "core/host/files.h"
#include "core/report/files/report_json.h"
#include "tests/app/window_driver.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/made_up_report.h"
#include "tests/benchmarks/window_application.h"

#include <QComboBox>
#include <QHeaderView>
#include <QListView>
#include <QMenu>
#include <QPushButton>
#include <QTreeView>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// Times the gaps between the beats of a timer, which fires whenever the window's thread is free.
class HoldTimer
{
public:
    explicit HoldTimer(Figures& figures) : m_figures(figures)
    {
        m_heart.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_heart, &QTimer::timeout,
                         [this] { m_longest = std::max(m_longest, m_sinceBeat.restart()); });
    }

    /// From the input until all that follows from it has been painted.
    void time(const std::string& name, const std::function<void()>& input)
    {
        QElapsedTimer whole;
        whole.start();
        m_longest = 0;
        m_sinceBeat.start();
        m_heart.start(1);
        input();
        WindowDriver::settle();
        m_heart.stop();
        m_figures.expect(Message("%1 (done after %2 ms), ms").arg(name, whole.elapsed()),
                         static_cast<double>(m_longest), 0, 100);
    }

    void type(const std::string& name, QWidget& field, const QString& keys)
    {
        time(name, [&] {
            for (const QChar key : keys) {
                key == u'\b' ? QTest::keyClick(&field, Qt::Key_Backspace) : QTest::keyClicks(&field, key);
                QTest::qWait(150);
            }
        });
    }

    void click(const std::string& name, QWidget& widget, QPoint place = {})
    {
        time(name, [&] { QTest::mouseClick(&widget, Qt::LeftButton, {}, place); });
    }

    void useTable(const std::string& name, QTreeView& table, int sortedColumn)
    {
        click(name + ": select", *table.viewport(), {40, 30});
        time(name + ": go to the end", [&] { QTest::keyClick(&table, Qt::Key_End); });
        const QPoint heading(table.header()->sectionViewportPosition(sortedColumn) + 20, 8);
        click(name + ": sort", *table.header()->viewport(), heading);
        time(name + ": select all", [&] { QTest::keyClick(&table, Qt::Key_A, Qt::ControlModifier); });
        time(name + ": copy all", [&] { QTest::keyClick(&table, Qt::Key_C, Qt::ControlModifier); });
        click(name + ": sort with all selected", *table.header()->viewport(), heading);
        click(name + ": select one again", *table.viewport(), {40, 30});
    }

    /// Each entry in turn, and then the first again.
    void choose(const std::string& name, QComboBox& box, int count)
    {
        for (int step = 1; step <= count; ++step)
            time(name + ": " + box.itemText(step % count).toStdString(), [&] { box.setCurrentIndex(step % count); });
    }

private:
    Figures& m_figures;
    QTimer m_heart;
    QElapsedTimer m_sinceBeat;
    qint64 m_longest = 0;
};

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
