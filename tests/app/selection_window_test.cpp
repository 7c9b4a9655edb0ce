/// Sweeps, the batch size, suites, data types and the Coverage tab, in the window.
#include "app/charts/kinds/stack.h"
#include "app/charts/kinds/traces.h"
#include "app/models/coverage_model.h"
#include "app/startup/application.h"
#include "app/window/pages/breakdown_page.h"
#include "app/window/selection/layer_picker.h"
#include "app/window/selection/selection_panel.h"
#include "core/host/files.h"
#include "tests/app/window_driver.h"
#include "tests/charts/mark_count.h"
#include "tests/support/keras_configs.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTreeView>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

bool says(const QWidget& widget, const QString& phrase)
{
    return std::ranges::any_of(widget.findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->text().contains(phrase); });
}

void tickEigenAlone(const WindowDriver& driver)
{
    for (const char* name : {"onednn", "cuda", "onnxruntime"})
        driver.find<QCheckBox>(name).setChecked(false);
}

void drop(WindowDriver& driver, const QString& path)
{
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent release({}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window, &enter);
    QApplication::sendEvent(&driver.window, &release);
}

} // namespace

class SelectionWindowTest : public QObject
{
    Q_OBJECT

    std::optional<FreshHome> m_home;

private slots:
    void initTestCase()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        setUpApplication();
    }

    void init() { m_home.emplace(); }

    void aSweepIsCountedWhileTypedAndItsRunShowsLines()
    {
        const WindowDriver driver;
        tickEigenAlone(driver);
        driver.find<LayerPicker>().model().tickOnly({});
        driver.find<QComboBox>("effort").setCurrentText("Quick");
        withDialog<QDialog>([&] { driver.action("addCase").trigger(); },
                            [](QDialog& dialog) {
                                const auto closer = qScopeGuard([&] { dialog.close(); });
                                auto* text = dialog.findChild<QLineEdit*>();
                                QPushButton* ok = dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
                                text->setText("Softmax@{1..20000}");
                                QVERIFY(!ok->isEnabled() && says(dialog, "20000 cases"));
                                text->setText("Softmax@{1..300,0,301..600}");
                                QVERIFY(says(dialog, "601 cases"));
                                ok->click();
                                QVERIFY(dialog.isVisible() && says(dialog, "'Softmax@0'"));
                                text->setText("Softmax@{1..4*2}x{8,16}");
                                QVERIFY(says(dialog, "6 cases"));
                                ok->click();
                            });
        driver.press("run");
        QVERIFY(driver.waitForEnd());
        QCOMPARE(driver.find<QComboBox>("kind").currentText(), "Line");
        QCOMPARE(lineDataOf(driver.chart().data()).traces.size(), 2U);
        driver.find<QComboBox>("against").setCurrentText("dim1");
        QCOMPARE(lineDataOf(driver.chart().data()).traces.size(), 3U);

        QTest::keyClick(&driver.chart(), Qt::Key_Right);
        driver.action("showCase").trigger();
        QVERIFY2(markCount(driver.chart()) > 3, "One case shows its samples.");

        driver.find<LayerPicker>().model().tickOnly({"Softmax"});
        withDialog<QMessageBox>([&] { driver.press("run"); },
                                [](QMessageBox& box) { box.button(QMessageBox::Discard)->click(); });
        QVERIFY(driver.waitForEnd());
        QCOMPARE(driver.find<QComboBox>("kind").currentText(), "Swarm");
    }

    void aSelectionIsSavedWithItsBatchSizeAndOpensByADrop()
    {
        WindowDriver driver;
        LayerModel& layers = driver.find<LayerPicker>().model();
        layers.tickOnly({});
        layers.addOwnCase(parseSweep("Dense({1..9})@2x3"));
        QTest::keyClicks(&driver.find<QLineEdit>("batch"), "0x7");
        chooseFile(m_home->filePath("mine"), [&] { driver.action("saveSuite").trigger(); });
        QVERIFY(driver.find<QComboBox>("suite").findText("mine.json") > 0);

        drop(driver, m_home->filePath("mine.json"));
        QTRY_COMPARE(layers.tickedNames(), QStringList{"Dense({1..9})@7x3"});
        QCOMPARE(driver.find<QComboBox>("suite").currentText(), "mine.json");

        writeFile(m_home->filePath("bad.json"), R"({"format": "layerbench-suite", "version": 1, "name": "a"})");
        withDialog<QMessageBox>([&] { drop(driver, m_home->filePath("bad.json")); },
                                [](QMessageBox& box) {
                                    const auto closer = qScopeGuard([&] { box.close(); });
                                    QVERIFY(box.text().contains("no cases"));
                                });
        QCOMPARE(layers.tickedNames(), QStringList{"Dense({1..9})@7x3"});
    }

    void aDroppedModelIsBrokenDownExportedAndRemembered()
    {
        writeFile(m_home->filePath("net.json"), tangledModel());
        {
            WindowDriver driver;
            tickEigenAlone(driver);
            driver.find<QComboBox>("effort").setCurrentIndex(0);
            LayerModel& layers = driver.find<LayerPicker>().model();
            drop(driver, m_home->filePath("net.json"));
            QTRY_VERIFY(layers.hasTickedModel() && layers.tickedNames().size() == 1);
            QVERIFY(QDir().mkdir(m_home->filePath("out")));
            chooseFile(m_home->filePath("out"), [&] { driver.action("exportArtifacts").trigger(); });
            QVERIFY(driver.waitForEnd());
            QCOMPARE(QDir(m_home->filePath("out")).entryList({"net-*"}).size(), 1);

            driver.action("showBreakdown").trigger();
            const ChartData& chart = driver.find<ChartView>("breakdownChart").data();
            QCOMPARE(std::any_cast<const std::vector<Stack>&>(chart.extra).size(), 1U);
            const auto& table = *driver.find<BreakdownPage>().findChild<QTreeView*>();
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                              table.visualRect(table.model()->index(0, 1)).center());
            QVERIFY(layers.tickedNames().contains(
                table.model()->index(0, table.model()->columnCount() - 1).data().toString()));
        }
        QVERIFY(WindowDriver().find<LayerPicker>().model().hasTickedModel());
    }

    void aDataTypeIsGreyedUntilATickedBackendHasIt()
    {
        SelectionPanel panel;
        Workers workers{.backends = {{.name = "onednn"}, {.name = "eigen"}}};
        workers.backends[0].description.dataTypes = {"f32", "bf16"};
        panel.setWorkers(workers);
        const auto box = [&](const char* name) { return panel.findChild<QCheckBox*>(name); };
        QVERIFY(!box("f16")->isEnabled() && box("f16")->toolTip().contains("No backend has f16"));
        box("bf16")->click();
        QCOMPARE(panel.selection().dataTypes, (std::vector<std::string>{"f32", "bf16"}));
        box("onednn")->click();
        QVERIFY(!box("bf16")->isEnabled() && box("bf16")->toolTip().contains("oneDNN"));
        QCOMPARE(panel.selection().dataTypes, std::vector<std::string>{"f32"});
    }

    void coverageIsCheckedInTheBackgroundAndCanBeStopped()
    {
        const WindowDriver driver;
        tickEigenAlone(driver);
        driver.action("showCoverage").trigger();
        auto& model = driver.find<CoverageModel>();
        const QAbstractItemModelTester tester(&model);
        auto& check = driver.find<QPushButton>("checkCoverage");
        check.click();
        QVERIFY(!check.isEnabled() && !driver.action("run").isEnabled());
        driver.find<QPushButton>("stopCoverage").click();
        QVERIFY(driver.waitForEnd());
        QVERIFY(driver.find<QLabel>("coverageState").text().startsWith("Stopped"));

        check.click();
        QVERIFY(driver.waitForEnd());
        QVERIFY(driver.find<QLabel>("coverageState").text().contains("layers checked."));
        QCOMPARE(model.columnCount(), 4);
        QVERIFY(model.index(0, 2).data(CoverageModel::supportRole).toInt() <= static_cast<int>(Support::HostLoop));
        QVERIFY(!model.index(0, 2).data(Qt::ToolTipRole).toString().isEmpty());
        QVERIFY(model.explanationOf(0).contains("Eigen, backward"));
        QVERIFY(driver.action("run").isEnabled() && driver.window.report().results.empty());
    }
};

QTEST_MAIN(SelectionWindowTest)
#include "selection_window_test.moc"
