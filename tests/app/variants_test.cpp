/// Races between variants and profiles, on the command line and in the window, with real workers.
#include "app/startup/application.h"
#include "app/window/pages/profile_panel.h"
#include "app/window/selection/layer_picker.h"
#include "core/report/data/sources.h"
#include "core/report/explanations/variant_gate.h"
#include "core/report/files/journal_text.h"
#include "tests/app/program.h"
#include "tests/app/window_driver.h"
#include "tests/support/keras_configs.h"

#include <QCheckBox>
#include <QDir>
#include <QLabel>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// With a `size` of 1, "middle" is like the others. With 7 it takes nearly all of the time.
std::string threeConvolutions(int size)
{
    const Json shape{nullptr, 32, 32, 32};
    const std::string middle = Message(R"({"filters": 32, "kernel_size": %1, "padding": "same"})").arg(size);
    return KerasConfig(shape)
        .add("Conv2D", "first", R"({"filters": 32, "kernel_size": 1})", {"x"}, shape)
        .add("Conv2D", "middle", middle.c_str(), {"first"}, shape)
        .add("Conv2D", "last", R"({"filters": 32, "kernel_size": 1})", {"middle"}, shape)
        .text({"last"});
}

} // namespace

class VariantsTest : public QObject
{
    Q_OBJECT

    ProgramRun run(const QString& flags) const
    {
        return m_shell.run("run --backends eigen --threads 1 --effort quick " + flags);
    }

    static void tickOnlyEigen(const WindowDriver& driver)
    {
        for (QCheckBox* box : driver.find<QWidget>("backends").findChildren<QCheckBox*>())
            box->setChecked(box->objectName() == "eigen");
        driver.find<QComboBox>("effort").setCurrentIndex(0);
    }

    Shell m_shell;

private slots:
    void initTestCase()
    {
        setUpApplication();
        writeFile(m_shell.path("light.json"), threeConvolutions(1));
        writeFile(m_shell.path("heavy.json"), threeConvolutions(7));
        for (const char* folder : {"main", "branch"}) {
            QVERIFY(QDir(m_shell.path({})).mkdir(folder));
            writeFile(m_shell.path(folder + QString("/work.py")), "def work_inputs(n=1): ...\ndef work(x): ...\n");
            writeFile(m_shell.path(folder + QString("/net.py")), "def net():\n    return build(), example()\n");
        }
    }

    void aSlowerVariantTripsTheGateAndAFasterOneDoesNot()
    {
        const ProgramRun slower = run("--versus light.json --versus heavy.json --fail-if-slower 5 --format json");
        QCOMPARE(slower.status, 1);
        QVERIFY2(slower.errors.contains("slower than"), qPrintable(slower.errors));
        const Json report = slower.json();
        QCOMPARE(report["contrasts"].size(), 1U);
        QCOMPARE(report["contrasts"][0]["outcome"], "slower");
        QCOMPARE(report["results"][0]["rounds"].size(), report["results"][1]["rounds"].size());
        QCOMPARE(run("--model heavy.json --versus light.json --fail-if-slower 5%").status, 0);
    }

    void aCaseRacesItselfWithEqualOutputs()
    {
        const Json report = run("--versus Dense(8)@4x8 --versus Dense(8)@4x8 --versus \"Dense(8, relu)@4x8\" "
                                "--versus Dense(8)@4x16 --format json")
                                .json();
        QCOMPARE(eachOf(report, "/check/status"), "passed passed passed passed");
        QCOMPARE(eachOf(report, "/case_detail"), "- #2 - -");
        QVERIFY(report["verdicts"].empty());
        const Json& contrasts = report["contrasts"];
        QCOMPARE(contrasts[0]["output_difference"], 0.0);
        QVERIFY(contrasts[1]["output_difference"].get<double>() > 0.1);
        QVERIFY(!contrasts[2].contains("output_difference")); // its inputs are others
    }

    void inputsOfOneShapeButOtherValuesGiveNoDifference()
    {
        const Json report = run("--versus ReLU@4x2x8 --versus Masking@4x2x8 --format json").json();
        QCOMPARE(eachOf(report, "/status"), "ok ok");
        QVERIFY(!report["contrasts"][0].contains("output_difference")); // Masking's input has padded rows
    }

    void outputsOfOneSizeButOtherShapesGiveNoDifference()
    {
        const Json report = run("--versus ReLU@4x2x3 --versus Flatten@4x2x3 --format json").json();
        QCOMPARE(eachOf(report, "/status"), "ok ok");
        QVERIFY(!report["contrasts"][0].contains("output_difference"));
    }

    void aPartOfAReportDoesNotPassTheGateThatTheWholeFails()
    {
        QCOMPARE(run("--versus light.json --versus light.json --versus heavy.json --fail-if-slower 50 --output g.json")
                     .status,
                 1);
        const Report whole = loadReport(m_shell.path("g.json"));
        QVERIFY(!variantGateOf(narrowed(whole, whole.allIndices())).value().passes());
        QVERIFY(!variantGateOf(narrowed(whole, std::array<std::size_t, 2>{0, 1})));
    }

    void anAnonymousReportHasNoVariantsFolder()
    {
        for (const char* folder : {"Ann's secret work", "secret (2)"}) {
            QVERIFY(QDir(m_shell.path({})).mkdir(folder));
            writeFile(m_shell.path(folder + QString("/my net.py")), "def net():\n    return build(), example()\n");
        }
        const Json report = m_shell
                                .run("run --dry-run --format json --anonymous --backends pytorch --versus "
                                     "\"Ann's secret work/my net.py:net\" --versus \"secret (2)/my net.py:net\"")
                                .json();
        QVERIFY2(report.dump().find("secret") == std::string::npos, report.dump().c_str());
        QVERIFY(report["results"][0]["variant"]["name"] != report["results"][1]["variant"]["name"]);
    }

    void sweepsRaceCaseByCaseAndTheCommandRepeatsThem()
    {
        const Json report = run("--case Dense(8)@{1,2}x8 --versus Dense(9)@{1,2}x8 --dry-run --format json").json();
        QStringList places;
        for (const Json& result : report["results"])
            places << QString::fromStdString(result["variant"]["race"].dump() + result["variant"]["position"].dump());
        QCOMPARE(places, QStringList({"00", "10", "01", "11"}));
        const QString again = QString::fromStdString(report["command"]).replace(u'\'', u'"').section(u' ', 1);
        QCOMPARE(m_shell.run(again + " --dry-run --format json").json()["results"], report["results"]);
    }

    void filesOfOneNameAreToldApartByTheirFolders()
    {
        const QString flags = "run --dry-run --format json --backends jax,pytorch ";
        const Json functions = m_shell.run(flags + "--versus main/work.py:work --versus branch/work.py:work").json();
        QVERIFY2(eachOf(functions, "/function").startsWith("work.py:work"), functions.dump().c_str());
        const Json modules = m_shell.run(flags + "--versus main/net.py:net --versus branch/net.py:net").json();
        QCOMPARE(eachOf(modules, "/module"), "net.py:net net.py:net net.py:net net.py:net");
        QCOMPARE(eachOf(modules, "/variant/name"),
                 "main/net.py:net main/net.py:net branch/net.py:net branch/net.py:net");
        QVERIFY(modules.dump().find(m_shell.path({}).toStdString()) == std::string::npos);
    }

    void aStoppedRaceResumesWithItsGate()
    {
        Json report = run("--versus light.json --versus heavy.json --fail-if-slower 5 --dry-run --format json").json();
        writeFile(m_shell.path("stopped.json"), report.dump());
        const ProgramRun resumed = m_shell.run("run --resume stopped.json --versus light.json --versus heavy.json");
        QVERIFY2(resumed.status == 1 && resumed.errors.contains("slower than"), qPrintable(resumed.errors));
        QCOMPARE(m_shell.json("stopped.json")["gate"]["failures"][0]["cause"], "slower");
    }

    void misuseIsNamed_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("cause");
        QTest::newRow("one variant") << "--versus light.json" << "From 2 to 8";
        QTest::newRow("a suite") << "--suite keras --versus light.json" << "From 2 to 8";
        QTest::newRow("unequal sweeps") << "--versus ReLU@{1,2}x8 --versus ReLU@3x8" << "same number of cases";
        QTest::newRow("no file") << "--versus light.json --versus gone.json" << "gone.json";
        QTest::newRow("a misspelt layer") << "--versus Dense(8)@1x8 --versus Dnese(8)@1x8" << "Dense";
        QTest::newRow("a gate alone") << "--layers ReLU --fail-if-slower 5" << "needs --versus";
        QTest::newRow("no percentage") << "--versus light.json --versus heavy.json --fail-if-slower x" << "percentage";
        QTest::newRow("as a suite") << "--versus light.json --versus heavy.json --save-suite s.json" << "no race";
        QTest::newRow("nothing timed") << "--model light.json --profile --check-only" << "--check-only";
        QTest::newRow("over a variant") << "--versus light.json --versus heavy.json --output heavy.json" << "overwrite";
        QTest::newRow("a trace over one") << "--model light.json --trace light.json" << "overwrite";
        QTest::newRow("a trace over the report") << "--model light.json --trace a.json --output a.json" << "--trace";
    }
    void misuseIsNamed()
    {
        QFETCH(QString, flags);
        QFETCH(QString, cause);
        const ProgramRun outcome = run(flags);
        QVERIFY2(outcome.status == 2 && outcome.errors.contains(cause), qPrintable(outcome.errors));
    }

    void oneCommandNamesTheNodeThatMakesTheDifference()
    {
        const ProgramRun outcome = run("--versus light.json --versus heavy.json --trace trace.json --output r.json");
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.output.section("Share of the difference", 1).section(u'\n', 1, 2).contains("middle"),
                 qPrintable(outcome.output));
        const Json profile = m_shell.json("r.json")["results"][1]["profile"];
        const auto middle = std::ranges::find_if(profile, [](const Json& node) { return node["name"] == "middle"; });
        QCOMPARE((*middle)["case"], "Conv2D(filters=32, kernel_size=7, padding=same)@1x32x32x32");
        QCOMPARE(m_shell.run("show r.json --trace again.json").status, 0);
        QCOMPARE(m_shell.json("again.json"), m_shell.json("trace.json"));
    }

    void aWorkerWithoutAProfilerSaysSoAndKeepsItsTimes()
    {
        const Json report =
            m_shell.run(withFaultyWorker("run --case Dense(3)@2x4 --effort quick --profile --format json")).json();
        const Json& outside = report["results"].back();
        QCOMPARE(outside["status"], "ok");
        QCOMPARE(outside["profile_untold"], "It has no profiler.");
    }

    void theWindowRacesTickedCasesAndThenOneOfTheirNodes()
    {
        const FreshHome home;
        const WindowDriver driver;
        driver.find<LayerPicker>().addModels({m_shell.path("heavy.json"), m_shell.path("light.json")});
        tickOnlyEigen(driver);
        driver.find<QCheckBox>("race").setChecked(true);
        driver.find<QComboBox>("firstVariant").setCurrentIndex(1);
        driver.find<QCheckBox>("nodes").setChecked(true);
        driver.find<QCheckBox>("layers").setChecked(false);
        driver.find<QLineEdit>("variantGate").setText("5");
        QCoreApplication::processEvents();
        driver.press("run");
        QVERIFY(driver.waitForEnd());
        WindowDriver::settle();
        QCOMPARE(driver.find<QLabel>("verdictAnswer").text(), "The gate of 5% fails.");

        driver.action("showBreakdown").trigger();
        WindowDriver::settle();
        QVERIFY(driver.find<QLabel>("largestNodeAnswer").text().startsWith("The largest difference is in middle"));
        chooseFile(m_shell.path("window-trace.json"), [&] { driver.find<QPushButton>("exportTrace").click(); });
        QVERIFY(!m_shell.json("window-trace.json")["traceEvents"].empty());

        auto& table = driver.find<LinkedTable>("profile");
        QVERIFY(!driver.find<QPushButton>("raceNode").isEnabled());
        table.setCurrentIndex(table.model()->index(0, 0));
        driver.find<QPushButton>("raceNode").click();
        QVERIFY(driver.isRunning());
        const Result raced = driver.window.report().results.back();
        QCOMPARE(raced.caseText, "Conv2D(filters=32, kernel_size=7, padding=same)@1x32x32x32");
        QVERIFY(std::ranges::any_of(driver.window.report().results, &Result::profiledRounds));
        driver.action("stop").trigger();
        QVERIFY(driver.waitForEnd());
    }

    void theWindowRacesTheCasesThatAreSelectedInTheTable()
    {
        QCOMPARE(run("--case ReLU@4x8 --case Softmax@4x8 --output two.json").status, 0);
        const FreshHome home;
        WindowDriver driver;
        tickOnlyEigen(driver);
        driver.window.open({m_shell.path("two.json")});
        QVERIFY(driver.waitForPoints());
        QVERIFY(!driver.action("raceSelected").isEnabled());
        driver.find<CaseGridView>().selectAll();
        QTRY_VERIFY(driver.action("raceSelected").isEnabled());
        driver.action("raceSelected").trigger();
        QVERIFY(driver.waitForEnd());
        const Result& last = driver.window.report().results.back();
        QVERIFY(last.isTimed());
        QCOMPARE(std::pair(last.layer, last.variant.value().position), std::pair(std::string("Softmax"), 1));
    }
};

QTEST_MAIN(VariantsTest)
#include "variants_test.moc"
