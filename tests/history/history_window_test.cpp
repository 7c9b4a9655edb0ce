/// The History tab, from opening a folder to the export.
#include "app/startup/application.h"
#include "tests/app/window_driver.h"
#include "tests/history/nights.h"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

QString textOfRow(const LinkedTable& table, int row)
{
    QStringList cells;
    for (int column = 0; column < table.model()->columnCount(); ++column)
        cells << table.model()->index(row, column).data().toString();
    return cells.join(u'|');
}

} // namespace

class HistoryWindowTest : public QObject
{
    Q_OBJECT

    std::optional<FreshHome> m_home;

    void openAsHistory(WindowDriver& driver, const std::vector<Report>& nights) const
    {
        chooseFile(writeNights(m_home->filePath("nightly"), nights), [&] { driver.action("openHistory").trigger(); });
        QTRY_VERIFY(!driver.find<ChartView>("historyChart").data().entries.empty());
        WindowDriver::settle();
    }

private slots:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        setUpApplication();
    }

    void init() { m_home.emplace(); }

    void aFolderOpensAsAHistoryByDateOrTag()
    {
        WindowDriver driver;
        const auto& steps = driver.find<LinkedTable>("steps");
        const QAbstractItemModelTester tester(steps.model());
        std::vector<Report> nights = twentyNights();
        nights[2].tags.clear();
        openAsHistory(driver, nights);
        QVERIFY(driver.find<HistoryPage>().isVisible());
        QVERIFY(driver.find<QLabel>("historyAnswer").text().endsWith("slower since 2026-03-11."));
        QCOMPARE(steps.model()->rowCount(), 1);
        QVERIFY(textOfRow(steps, 0).contains("oneDNN version: 3.12 → 3.13"));
        QVERIFY(!driver.find<QLabel>("historyWarningsLink").isVisible());

        driver.find<QComboBox>("historyAxis").setCurrentText("release");
        QVERIFY(textOfRow(steps, 0).contains("|v1.10|"));
        QVERIFY(driver.find<QLabel>("historyWarningsLink").isVisible());
        QCOMPARE(textOfRow(driver.find<LinkedTable>("leftOut"), 0), "'night2' is left out: it has no tag 'release'.");
    }

    void aRowOrTheFilterNarrowsTheChart()
    {
        WindowDriver driver;
        openAsHistory(driver, twentyNights());
        const auto& chart = driver.find<ChartView>("historyChart");
        auto& steps = driver.find<LinkedTable>("steps");
        QCOMPARE(chart.data().series.size(), 2U);
        QTest::mouseClick(steps.viewport(), Qt::LeftButton, {}, steps.visualRect(steps.model()->index(0, 0)).center());
        QCOMPARE(chart.data().series.size(), 1U);
        QCOMPARE(chart.data().series[0].label, "oneDNN");
        QTest::mouseClick(&driver.find<QPushButton>("allLines"), Qt::LeftButton);
        QCOMPARE(chart.data().series.size(), 2U);

        QTest::keyClicks(&driver.find<QLineEdit>("resultFilter"), "eigen");
        QCOMPARE(chart.data().series.size(), 1U);
        QCOMPARE(chart.data().series[0].label, "Eigen");
        QCOMPARE(steps.model()->rowCount(), 0);
    }

    void theExportHoldsTheSteps()
    {
        WindowDriver driver;
        openAsHistory(driver, twentyNights());
        driver.find<QComboBox>("historyAxis").setCurrentText("release");
        withDialog<QDialog>([&] { driver.press("export"); },
                            [](QDialog& dialog) {
                                dialog.findChild<QComboBox*>("format")->setCurrentText("Markdown table");
                                dialog.findChild<QPushButton*>("copy")->click();
                            });
        QVERIFY(QApplication::clipboard()->text().contains("slower since v1.10"));
    }
};

QTEST_MAIN(HistoryWindowTest)
#include "history_window_test.moc"
