/// Measuring on other machines from the window, through a real sshd.
#include "app/startup/application.h"
#include "app/window/selection/layer_picker.h"
#include "tests/remote/site_driver.h"
#include "tests/remote/ssh_server.h"

#include <QCheckBox>
#include <QListView>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QTreeView>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

void selectLittle(const WindowDriver& driver, const char* effort = "Quick")
{
    driver.find<LayerPicker>().model().tickOnly({"Dense", "Softmax"});
    for (const char* name : {"normal", "onednn", "cuda", "onnxruntime"})
        driver.find<QCheckBox>(name).setChecked(false);
    driver.find<QCheckBox>("small").setChecked(true);
    driver.find<QComboBox>("effort").setCurrentText(effort);
}

/// Each source with the number of its timed results.
QString timedBySource(const Report& report)
{
    QStringList parts;
    for (const Report& source : report.sources) {
        const auto count = std::ranges::count_if(
            report.results, [&](const Result& each) { return each.contender.source == source.name && each.isTimed(); });
        parts << QString("%1 %2").arg(source.name.c_str()).arg(count);
    }
    return parts.join(", ");
}

} // namespace

class SitesWindowTest : public QObject
{
    Q_OBJECT

    SshServer m_server;
    std::optional<FreshHome> m_home;

private slots:
    void initTestCase() { setUpApplication(); }
    void init()
    {
        m_home.emplace();
        qputenv("LAYERBENCH_SSH", ("echo >>" + m_home->filePath("calls") + "; " + m_server.command()).toUtf8());
    }
    void cleanup() { QTRY_VERIFY(m_server.processesOn("alpha").empty() && m_server.processesOn("beta").empty()); }

    void twoHostsAndRunEndInTheirComparison()
    {
        const WindowDriver driver;
        addSite(driver, "alpha");
        addSite(driver, "beta");
        QCOMPARE(driver.find<QToolButton>("sites").text().trimmed(), "alpha, beta");
        selectLittle(driver);
        driver.press("run");
        QVERIFY(driver.waitForPoints() && driver.isRunning());
        QVERIFY(driver.waitForEnd());
        WindowDriver::settle();
        QCOMPARE(timedBySource(driver.window.report()), "alpha 2, beta 2");
        QVERIFY(driver.find<ComparePage>().isVisible());
        QCOMPARE(driver.find<QComboBox>("baseline").currentText(), "alpha");
        QTRY_COMPARE(driver.find<QTreeView>("matches").model()->rowCount(), 2);

        // One answer is for the whole run, and this machine can join the next.
        siteMenuOf(driver).actions().at(0)->trigger();
        siteMenuOf(driver).actions().at(1)->trigger();
        withDialog<QMessageBox>([&] { driver.press("run"); },
                                [](QMessageBox& box) { box.button(QMessageBox::Discard)->click(); });
        QVERIFY(driver.waitForEnd());
        QCOMPARE(timedBySource(driver.window.report()), "local 2, beta 2");
    }

    void theBackendsOnOfferAreThoseOfTheHost()
    {
        const WindowDriver driver;
        QVERIFY(!driver.window.findChild<QCheckBox*>("faulty"));
        addSite(driver, "alpha", [](SiteDialog& dialog) {
            dialog.findChild<QPlainTextEdit*>("outsideWorkers")->setPlainText(helperPath("faulty-worker"));
        });
        QTRY_VERIFY_WITH_TIMEOUT(driver.window.findChild<QCheckBox*>("faulty"), 120'000);
        siteMenuOf(driver).actions().at(1)->trigger();
        QCOMPARE(driver.find<QToolButton>("sites").text().trimmed(), "This machine");
        QVERIFY(!driver.window.findChild<QCheckBox*>("faulty"));
    }

    void aStartOfTheWindowRemembersHostsButConnectsToNone()
    {
        addSite(WindowDriver(), "alpha");
        QFile::remove(m_home->filePath("calls"));
        const WindowDriver driver;
        const QAction& host = *siteMenuOf(driver).actions().at(1);
        QCOMPARE(host.text(), "alpha");
        QVERIFY(!host.isChecked() && driver.waitForSearch() && !QFileInfo::exists(m_home->filePath("calls")));
    }

    void aHostThatFailsIsExplainedAndCostsOnlyItsOwnResults()
    {
        const WindowDriver driver;
        addSite(driver, "gone");
        QTRY_VERIFY(driver.find<QLabel>("plan").text().contains("Connection refused"));
        addSite(driver, "beta");
        selectLittle(driver);
        const auto run = [&] {
            driver.press("run");
            driver.waitForEnd();
        };
        withDialog<QMessageBox>(run, [](QMessageBox& box) {
            const QString text = box.text();
            box.accept();
            QVERIFY2(text.startsWith("gone: ssh: connect to host"), qPrintable(text));
        });
        QCOMPARE(std::ranges::count_if(driver.window.report().results, &Result::isTimed), 2);
        QVERIFY(driver.window.report().sources.empty());
    }

    void aRunThatWasMadeHereGetsItsFurtherRoundsHere()
    {
        const WindowDriver driver;
        selectLittle(driver);
        driver.press("run");
        QVERIFY(driver.waitForEnd());
        QAbstractItemModel& sources = *driver.find<QListView>("sources").model();
        sources.setData(sources.index(0, 0), "mine");
        addSite(driver, "gone");
        driver.find<QTreeView>("cases").selectAll();
        QTRY_VERIFY(driver.action("measureSelected").isEnabled());
        driver.action("measureSelected").trigger();
        QVERIFY(driver.waitForEnd());
        QCOMPARE_GT(driver.window.report().results.at(0).rounds.size(), 3U);
    }

    void aStoppedRunResumesWhereItWasMeasured()
    {
        const WindowDriver driver;
        addSite(driver, "alpha");
        selectLittle(driver, "Normal");
        driver.press("run");
        QVERIFY(driver.waitForPoints());
        driver.press("stop");
        QVERIFY(driver.waitForEnd());
        const Report stopped = driver.window.report();
        QVERIFY(stopped.isUnfinished());
        QCOMPARE(QDir(m_home->filePath("layerbench/journals")).entryList(QDir::Files).size(), 1);

        siteMenuOf(driver).actions().at(1)->trigger();
        QTRY_VERIFY(m_server.processesOn("alpha").empty());
        driver.action("resume").trigger();
        QTRY_VERIFY(!m_server.processesOn("alpha").empty());
        QVERIFY(driver.waitForEnd());
        QVERIFY(!driver.window.report().isUnfinished());
        QCOMPARE(driver.window.report().results[0].rounds.at(0), stopped.results[0].rounds.at(0));
    }
};

int main(int count, char** arguments)
{
    const QApplication application(count, arguments);
    if (!SshServer::isInstalled() || !QFileInfo::exists(workerPath("eigen"))) {
        std::puts("Skipped: this needs Eigen, and OpenSSH's server, which `packaging/dev test` installs.");
        return 77;
    }
    SitesWindowTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "sites_window_test.moc"
