/// The window, from the first click to the saved file.
#include "app/models/preferences.h"
#include "app/startup/application.h"
#include "app/window/commands/notices.h"
#include "app/window/selection/layer_picker.h"
#include "core/run/journal.h"
#include "tests/app/burnbench_folder.h"
#include "tests/app/window_driver.h"
#include "tests/charts/mark_count.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTextBrowser>
#include <QTreeView>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

void answerWith(QMessageBox::StandardButton button, const std::function<void()>& cause)
{
    withDialog<QMessageBox>(cause, [&](QMessageBox& box) { box.button(button)->click(); });
}

/// Two small cases on Eigen, and on any outside worker.
void selectLittle(const WindowDriver& driver)
{
    driver.find<LayerPicker>().model().tickOnly({"Dense", "Softmax"});
    for (const char* name : {"normal", "onednn", "cuda", "onnxruntime"})
        driver.find<QCheckBox>(name).setChecked(false);
    driver.find<QCheckBox>("small").setChecked(true);
    driver.find<QComboBox>("effort").setCurrentText("Quick");
}

void runLittle(const WindowDriver& driver)
{
    selectLittle(driver);
    driver.press("run");
    QVERIFY(driver.waitForEnd());
}

void answerNotice(const WindowDriver& driver, const QString& title)
{
    // Buttons come and go while events are processed, so each try looks them up anew.
    const auto wanted = [&]() -> QPushButton* {
        for (QPushButton* button : driver.find<Notices>().findChildren<QPushButton*>()) {
            if (button->text().remove(u'&') == title && button->isVisible())
                return button;
        }
        return nullptr;
    };
    QTRY_VERIFY(wanted());
    wanted()->click();
}

} // namespace

class WindowTest : public QObject
{
    Q_OBJECT

    std::optional<FreshHome> m_home;

private slots:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        setUpApplication();
    }

    void init()
    {
        m_home.emplace();
        qunsetenv("LAYERBENCH_FAULT");
    }

    void oneClickOnFirstStartFillsTheChartLive()
    {
        const WindowDriver driver;
        QCOMPARE(markCount(driver.chart()), 0);
        QVERIFY(!driver.action("save").isEnabled() && !driver.action("export").isEnabled());
        driver.press("run");
        QVERIFY(driver.waitForPoints());
        const auto results = [&]() -> const std::vector<Result>& { return driver.window.report().results; };
        QVERIFY(driver.isRunning() && !driver.action("run").isEnabled());
        QVERIFY(markCount(driver.chart()) > 0 && markCount(driver.chart()) < std::ssize(results()));
        QVERIFY(driver.waitForEnd());
        QCOMPARE(markCount(driver.chart()), std::ssize(results()));
        for (const Result& result : results())
            QVERIFY(result.isTimed() && result.check->status == CheckStatus::Passed &&
                    result.rounds.size() == 5U << (result.look - 1));
        const QSize needed = driver.window.minimumSizeHint();
        QVERIFY(needed.width() <= 1280 && needed.height() <= 690);
    }

    void theVerdictIsInViewOnASmallScreenBesideAnotherReport()
    {
        const WindowDriver driver;
        driver.action("openExamples").trigger();
        driver.action("showEachResult").trigger();
        const auto& table = driver.find<QTreeView>("results");
        QTRY_VERIFY(table.model()->rowCount() > 0);
        int column = 0;
        while (column < table.model()->columnCount() && table.model()->headerData(column, Qt::Horizontal) != "Verdict")
            ++column;
        QVERIFY(table.columnWidth(column) > 0);
        QTRY_VERIFY(table.columnViewportPosition(column) + table.columnWidth(column) <= table.viewport()->width());
    }

    void whatCannotRunSaysWhy()
    {
        const WindowDriver driver;
        const auto& cuda = driver.find<QCheckBox>("cuda");
        QVERIFY(cuda.isEnabled() || (!cuda.isChecked() && !cuda.toolTip().isEmpty()));
        driver.find<QCheckBox>("forward").click();
        QTRY_VERIFY(!driver.action("run").isEnabled());
        QCOMPARE(driver.find<QLabel>("plan").text(), "Tick a pass.");
    }

    void anOwnCaseIsCheckedWhileTypedAndRemembered()
    {
        {
            const WindowDriver driver;
            withDialog<QDialog>([&] { driver.action("addCase").trigger(); },
                                [](QDialog& dialog) {
                                    const auto closer = qScopeGuard([&] { dialog.close(); });
                                    QPushButton* accept =
                                        dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
                                    dialog.findChild<QLineEdit*>()->setText("Dense(unit=3)@2x4");
                                    QVERIFY(!accept->isEnabled());
                                    QVERIFY(std::ranges::any_of(dialog.findChildren<QLabel*>(), [](QLabel* label) {
                                        return label->text().contains("Did you mean 'units'");
                                    }));
                                    dialog.findChild<QLineEdit*>()->setText("dense(3, activation='relu') @ 2x4");
                                    accept->click();
                                });
            driver.find<QCheckBox>("large").click();
        }
        const WindowDriver driver;
        QVERIFY(driver.find<LayerPicker>().model().tickedNames().contains("Dense(units=3, activation=relu)@2x4"));
        QVERIFY(driver.find<QCheckBox>("large").isChecked());
    }

    void chartTableAndDetailsShareSelectionAndFilter()
    {
        const WindowDriver driver;
        runLittle(driver);
        const auto& table = driver.find<QTreeView>("results");
        QTest::keyClick(&driver.chart(), Qt::Key_Right);
        const QString selected = table.selectionModel()->selectedRows().value(0).data(FullTextRole).toString();
        QVERIFY(!selected.isEmpty() && driver.find<QTextBrowser>("details").toPlainText().startsWith(selected));

        driver.action("showCase").trigger();
        QCOMPARE(table.model()->rowCount(), 1);
        QVERIFY2(markCount(driver.chart()) > 3, "One case shows its samples.");
        driver.action("showAll").trigger();
        QTest::keyClicks(&driver.find<QLineEdit>("resultFilter"), "softmax");
        QCOMPARE(table.model()->index(0, 0).data(), "Softmax");
        QCOMPARE(driver.chart().data().entries.size(), 1U);
    }

    void aRunIsSavedExportedAndOpenedAgain()
    {
        const QString path = m_home->filePath("a & b.json");
        WindowDriver driver;
        runLittle(driver);
        QVERIFY(driver.window.isWindowModified());
        chooseFile(m_home->filePath("a & b"), [&] { driver.press("save"); });
        QVERIFY(!driver.window.isWindowModified());
        driver.find<QComboBox>("kind").setCurrentText("Bar");
        withDialog<QDialog>([&] { driver.press("export"); },
                            [&](QDialog& dialog) {
                                const auto closer = qScopeGuard([&] { dialog.close(); });
                                QVERIFY(!dialog.findChild<QLabel*>("picture")->pixmap().isNull());
                                dialog.findChild<QComboBox*>("format")->setCurrentText("SVG drawing");
                                dialog.findChild<QLineEdit*>("title")->setText("Mine & yours");
                                chooseFile(m_home->filePath("chart"),
                                           [&] { dialog.findChild<QPushButton*>("save")->click(); });
                            });
        QVERIFY(readTextFile(m_home->filePath("chart.svg")).find("Mine &amp; yours") != std::string::npos);

        WindowDriver other;
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&other.window, &enter);
        QCoreApplication::sendEvent(&other.window, &drop);
        QTRY_COMPARE(markCount(other.chart()), 2);
        QCOMPARE(other.window.report().results[1].rounds, driver.window.report().results[1].rounds);
        QVERIFY(driver.window.close());
    }

    void unsavedResultsAreNotLostUnasked()
    {
        WindowDriver driver;
        runLittle(driver);
        const std::vector<Samples> rounds = driver.window.report().results[0].rounds;
        answerWith(QMessageBox::Cancel, [&] { driver.press("run"); });
        answerWith(QMessageBox::Cancel, [&] { QVERIFY(!driver.window.close()); });
        answerWith(QMessageBox::Ok, [&] { driver.window.open({m_home->filePath("nothing.json")}); });
        QCOMPARE(driver.window.report().results[0].rounds, rounds);
        answerWith(QMessageBox::Discard, [&] { QVERIFY(driver.window.close()); });
        QVERIFY(abandonedJournals().empty());
    }

    void aStoppedRunResumesAndMeasuresMore()
    {
        const WindowDriver driver;
        selectLittle(driver);
        driver.find<QComboBox>("effort").setCurrentText("Thorough");
        driver.press("run");
        QVERIFY(driver.waitForPoints());
        driver.press("stop");
        QVERIFY(driver.waitForEnd());
        const auto results = [&]() -> const std::vector<Result>& { return driver.window.report().results; };
        QVERIFY(results()[0].isTimed() && results()[1].isUnfinished() && !results()[1].isWaiting());
        auto& table = driver.find<QTreeView>("results");
        table.setCurrentIndex(table.model()->index(0, 0));
        QVERIFY(!driver.action("measureSelected").isEnabled());
        answerNotice(driver, "Resume Run");
        QVERIFY(driver.waitForEnd());
        const std::array rounds{results()[0].rounds.size(), results()[1].rounds.size()};
        QVERIFY(std::ranges::all_of(rounds, [](std::size_t count) { return count == 10 || count == 20; }));
        table.setCurrentIndex(table.model()->index(1, 0));
        driver.action("measureSelected").trigger();
        QVERIFY(driver.waitForEnd());
        QCOMPARE(results()[0].rounds.size(), rounds[0]);
        QCOMPARE(results()[1].rounds.size(), 2 * rounds[1]);
    }

    void aRunWhoseWindowDiedIsOfferedBack()
    {
        Samples firstRound;
        {
            const WindowDriver killed;
            selectLittle(killed);
            killed.find<QComboBox>("effort").setCurrentText("Thorough");
            killed.press("run");
            QVERIFY(killed.waitForPoints());
            firstRound = killed.window.report().results[0].rounds[0];
        }
        WindowDriver driver;
        writeBurnbenchFolder(m_home->filePath("burn"));
        driver.window.open({m_home->filePath("burn/bench_0.json")});
        QTRY_COMPARE(driver.window.report().results.size(), 1U);
        driver.action("close").trigger();
        answerNotice(driver, "Recover Run");
        answerNotice(driver, "Resume Run");
        QVERIFY(driver.waitForEnd());
        QVERIFY(!driver.window.report().isUnfinished() && driver.window.isWindowModified());
        QCOMPARE(driver.window.report().results[0].rounds[0], firstRound);
    }

    void aBurnbenchFolderNeedsNoFurtherClick()
    {
        WindowDriver driver;
        writeBurnbenchFolder(m_home->filePath("burn"));
        driver.window.open({m_home->filePath("burn")});
        QTRY_COMPARE(markCount(driver.chart()), 8);
        const auto& table = driver.find<QTreeView>("results");
        QStringList titles;
        QStringList firstRow;
        for (int column = 0; column < table.model()->columnCount(); ++column) {
            if (!table.isColumnHidden(column)) {
                titles << table.model()->headerData(column, Qt::Horizontal).toString();
                firstRow << table.model()->index(0, column).data().toString();
            }
        }
        QCOMPARE(titles, (QStringList{"Benchmark", "Feature", "Backend", "Device", "Median"}));
        QCOMPARE(firstRow, (QStringList{"<img src=x>", "wgpu-fusion", "fusion<jit<wgpu>>", "Default", "1.00 ms"}));
        driver.find<QTreeView>("results").setCurrentIndex(table.model()->index(0, 0));
        const QString details = driver.find<QTextBrowser>("details").toPlainText();
        QVERIFY2(details.startsWith("<img src=x>") && details.contains("fusion<jit<wgpu>>"), qPrintable(details));
        withDialog<QMessageBox>([&] { answerNotice(driver, "Show Why"); },
                                [](QMessageBox& box) {
                                    box.close();
                                    QVERIFY(box.text().contains("notes.txt"));
                                });
    }

    void theCompareTabFollowsBaselineFilterAndSources()
    {
        WindowDriver driver;
        writeBurnbenchFolder(m_home->filePath("fast"), 1);
        writeBurnbenchFolder(m_home->filePath("slow"), 2);
        driver.action("showComparison").trigger();
        driver.window.open({m_home->filePath("fast"), m_home->filePath("slow")});
        const QAbstractItemModel& matches = *driver.find<QTreeView>("matches").model();
        QTRY_COMPARE(matches.rowCount(), 8);
        QVERIFY(driver.find<QLabel>("comparison").text().contains("slow takes 2.00× as long as fast"));
        driver.find<QComboBox>("baseline").setCurrentText("slow");
        QVERIFY(driver.find<QLabel>("comparison").text().contains("fast is 2.00× as fast as slow"));
        driver.find<QLineEdit>("resultFilter").setText("ndarray");
        QCOMPARE(matches.rowCount(), 4);

        withDialog<QDialog>([&] { driver.press("export"); },
                            [](QDialog& dialog) {
                                dialog.findChild<QComboBox*>("format")->setCurrentText("CSV table");
                                dialog.findChild<QPushButton*>("copy")->click();
                            });
        QCOMPARE(QApplication::clipboard()->text().count("\nfast,"), 4);

        QAbstractItemModel& sources = *driver.find<QListView>("sources").model();
        sources.setData(sources.index(0, 0), Qt::Unchecked, Qt::CheckStateRole);
        QCOMPARE(matches.rowCount(), 0);
    }

    void aRunCanBeKeptToCompareWithTheNext()
    {
        const WindowDriver driver;
        runLittle(driver);
        withDialog<QMessageBox>([&] { driver.press("run"); },
                                [](QMessageBox& box) {
                                    for (QAbstractButton* button : box.buttons()) {
                                        if (button->text().contains("Keep"))
                                            button->click();
                                    }
                                });
        driver.action("showComparison").trigger();
        QVERIFY(driver.waitForEnd());
        QCOMPARE(driver.find<QTreeView>("matches").model()->rowCount(), 2);
    }

    void theExamplesCompare()
    {
        const WindowDriver driver;
        driver.action("openExamples").trigger();
        driver.action("showComparison").trigger();
        QTRY_VERIFY(driver.find<QTreeView>("matches").model()->rowCount() >= 13);
        for (const Report& source : driver.window.report().sources)
            QVERIFY(source.machine.host.empty() && !source.machine.processor.empty());
    }

    void theDetailsOfACrashSayWhyAndHowToRepeatIt()
    {
        qputenv("LAYERBENCH_FAULT", "exit");
        Preferences{.outsideWorkers = {helperPath("faulty-worker")}}.save();
        const WindowDriver driver;
        runLittle(driver);
        QCOMPARE(driver.find<QLabel>("activity").text(), "Passed: 2 · Crashed: 2");
        auto& table = driver.find<QTreeView>("results");
        table.setCurrentIndex(table.model()->index(1, 0));
        const QString details = driver.find<QTextBrowser>("details").toPlainText();
        for (const char* part :
             {"Crashed", "last words on stderr", "last words on stdout", "--backends faulty", "thread"})
            QVERIFY2(details.contains(part), qPrintable(details));
        QVERIFY2(!details.contains("(s)"), "English has its plurals.");
    }

    void aRetryRunsOnlyWhatFailedAndKeepsTheFirstRun()
    {
        qputenv("LAYERBENCH_FAULT", "exit");
        Preferences{.outsideWorkers = {helperPath("faulty-worker")}}.save();
        const WindowDriver driver;
        runLittle(driver);
        answerNotice(driver, "Show Why");
        QVERIFY(driver.find<QTextBrowser>("details").toPlainText().contains("last words on stderr"));
        qunsetenv("LAYERBENCH_FAULT");
        answerNotice(driver, "Retry");
        QVERIFY(driver.waitForEnd());
        QCOMPARE(driver.find<QLabel>("activity").text(), "Passed: 4 · Crashed: 2");
        QCOMPARE(driver.window.report().results.back().contender.backend, "faulty");
        QVERIFY(!driver.action("retry").isEnabled());
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
