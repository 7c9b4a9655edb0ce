/// The window's gate, and its care for the user's files.
#include "app/startup/application.h"
#include "app/window/dialogs/gpu_check_dialog.h"
#include "app/window/selection/layer_picker.h"
#include "core/host/files.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"
#include "tests/app/small_inputs.h"
#include "tests/app/window_driver.h"
#include "tests/report/made_up_results.h"
#include "tests/support/file_size_limit.h"
#include "tests/support/variables.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeView>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// Chooses the file in the dialog that `cause` opens, agrees to replace it, and gives the complaint that follows.
QString complaintAbout(const QString& path, const std::function<void()>& cause)
{
    QString complaint;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (box && box->button(QMessageBox::Yes)) {
            box->button(QMessageBox::Yes)->click();
        } else if (box) {
            complaint = box->text();
            box->accept();
        }
    });
    watch.start(5);
    chooseFile(path, cause);
    return complaint;
}

} // namespace

class OutputsWindowTest : public QObject
{
    Q_OBJECT

    std::optional<FreshHome> m_home;

    QString written(const QString& name, const std::string& content) const
    {
        writeFile(m_home->filePath(name), content);
        return m_home->filePath(name);
    }

private slots:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        setUpApplication();
    }

    void init() { m_home.emplace(); }

    void theCompareTabGatesAndWarnsAsTheCommandLineDoes()
    {
        WindowDriver driver;
        driver.action("showComparison").trigger();
        driver.window.open({written("old.json", reportText({.results = {timed("eigen", {100, 101}, "net#01@1"),
                                                                        timed("eigen", {1, 1})}})),
                            written("new.json", reportText({.results = {timed("eigen", {150, 151}, "net#02@1")}}))});
        const QAbstractItemModel& failures = *driver.find<QTreeView>("gateFailures").model();
        QTRY_COMPARE(failures.rowCount(), 2);
        QVERIFY(failures.index(1, 0).data().toString().contains("missing"));
        const QString sentences = driver.find<QLabel>("comparison").text();
        QVERIFY2(sentences.contains("may read too high") && sentences.contains("has changed"), qPrintable(sentences));
        QCOMPARE(driver.find<QTreeView>("comparisonWarnings").model()->rowCount(), 1);

        driver.find<QCheckBox>("allowMissing").setChecked(true);
        QCOMPARE(failures.rowCount(), 1);
        driver.find<QDoubleSpinBox>("gatePercent").setValue(60);
        QCOMPARE(driver.find<QLabel>("gateOutcome").text(), "The gate passes.");
    }

    void theGateFailsOnAReportThatALaterRunDidNotReplace()
    {
        const std::string report = reportText({.results = {timed("eigen", {100, 101})}});
        const QStringList paths{written("old.json", report), written("new.json", report)};
        written("new.json.journal", "");
        WindowDriver driver;
        driver.action("showComparison").trigger();
        driver.window.open(paths);
        const QAbstractItemModel& failures = *driver.find<QTreeView>("gateFailures").model();
        QTRY_COMPARE(failures.rowCount(), 1);
        QVERIFY(failures.index(0, 0).data().toString().contains("A later run did not finish"));
    }

    void savingAndExportingOverwriteNoInput()
    {
        const std::string report = reportText({.results = {timed("eigen", {1, 2})}});
        const std::map<QString, std::string> inputs{{written("model.json", smallModel), smallModel},
                                                    {written("suite.json", smallSuite), smallSuite},
                                                    {written("other.json", report), report}};
        WindowDriver driver;
        driver.find<LayerPicker>().addModels({m_home->filePath("model.json")});
        driver.find<LayerPicker>().openSuite(m_home->filePath("suite.json"));
        // In the others' folder, the file dialog would select it and pass over the typed name.
        QVERIFY(QDir(m_home->path()).mkdir("mine"));
        driver.window.open({m_home->filePath("other.json"), written("mine/own.json", report)});
        QTRY_COMPARE(driver.window.report().sources.size(), 2U);
        for (const auto& input : inputs) {
            QStringList complaints;
            for (const char* command : {"saveAs", "saveSuite"})
                complaints << complaintAbout(input.first, [&] { driver.action(command).trigger(); });
            withDialog<QDialog>([&] { driver.action("export").trigger(); },
                                [&](QDialog& dialog) {
                                    dialog.findChild<QComboBox*>("format")->setCurrentText("JSON report");
                                    complaints << complaintAbout(
                                        input.first, [&] { dialog.findChild<QPushButton*>("save")->click(); });
                                    dialog.reject();
                                });
            QVERIFY2(complaints.filter("overwrite the input").size() == 3, qPrintable(complaints.join(u'|')));
            QCOMPARE(readTextFile(input.first), input.second);
        }
        QCOMPARE(complaintAbout(m_home->filePath("mine/own.json"), [&] { driver.action("saveAs").trigger(); }), "");
    }

    void aFullDiskStopsTheRunAndItsResultsCanStillBeSaved()
    {
        const WindowDriver driver;
        driver.find<LayerPicker>().model().tickOnly({});
        driver.find<LayerPicker>().addOwnCase(parseSweep("Dense({1..18})@1x2"));
        for (const char* name : {"onednn", "cuda", "onnxruntime"})
            driver.find<QCheckBox>(name).setChecked(false);
        QString message;
        withDialog<QMessageBox>(
            [&] {
                const FileSizeLimit limit(15'000);
                driver.press("run");
                driver.waitForEnd();
            },
            [&](QMessageBox& box) {
                message = box.text();
                box.accept();
            });
        const QString journal =
            QDir(m_home->filePath("layerbench/journals")).entryInfoList(QDir::Files).at(0).filePath();
        const auto kept = std::ranges::count_if(loadReport(journal).results, &Result::isTimed);
        QVERIFY2(message.contains(QString("holds %1 of the run's 18 results").arg(kept)), qPrintable(message));
        chooseFile(m_home->filePath("saved"), [&] { driver.action("save").trigger(); });
        QCOMPARE(std::ranges::count_if(loadReport(m_home->filePath("saved.json")).results, &Result::isTimed), kept + 1);
    }

    void theGpuCheckShowsItsSummaryAndNamesItsFile()
    {
        const auto noGpus = withVariable("CUDA_VISIBLE_DEVICES", "-1");
        const WindowDriver driver;
        QTRY_VERIFY_WITH_TIMEOUT(driver.action("checkGpu").isEnabled(), 60'000);
        const QString file = m_home->filePath("for a bug report.zip");
        QString summary;
        withDialog<GpuCheckDialog>([&] { chooseFile(file, [&] { driver.action("checkGpu").trigger(); }); },
                                   [&](GpuCheckDialog& dialog) {
                                       WindowDriver::waitUntil([&] {
                                           return dialog.findChild<QLabel*>("gpuCheckState")->text().contains(file);
                                       });
                                       summary = dialog.findChild<QPlainTextEdit*>()->toPlainText();
                                       dialog.reject();
                                   });
        QVERIFY2(summary.contains("There is no GPU that can be checked."), qPrintable(summary));
        QVERIFY(QFile::exists(file));
    }
};

QTEST_MAIN(OutputsWindowTest)
#include "outputs_window_test.moc"
