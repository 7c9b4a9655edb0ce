/// The subcommands' flags, output and exit statuses, on the built program and real workers.
#include "tests/app/burnbench_folder.h"
#include "tests/app/program.h"

#include <QDir>
#include <QImage>
#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

const QString quickRun = "run --layers Dense --shapes small --effort quick --backends eigen";

} // namespace

class CommandLineTest : public QObject
{
    Q_OBJECT

    Shell m_shell;
    QStringList m_cpuBackends;

private slots:
    void initTestCase()
    {
        for (const char* backend : {"onednn", "eigen"}) {
            if (QFileInfo::exists(workerPath(backend)))
                m_cpuBackends << backend;
        }
        QVERIFY2(m_cpuBackends.contains("eigen"), "These tests need the Eigen worker.");
        if (m_cpuBackends.size() == 1)
            m_cpuBackends << "eigen";
        const ProgramRun outcome =
            m_shell.run("run --layers Dense,Conv2D,LSTM --passes forward,backward --output r.json " +
                        QString(runsFullTests() ? "" : "--shapes small --effort quick") +
                        " --tag \"note=a <b> & c\" --backends " + m_cpuBackends.join(u','));
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QVERIFY(outcome.output.contains("Eigen"));
        QVERIFY2(!outcome.errors.contains(u'\r'), "Progress is for terminals only.");
    }

    void threeLayersInTwoPassesOnTwoBackendsGiveTwelveCheckedResults()
    {
        const Json report = m_shell.json("r.json");
        QCOMPARE(eachOf(report, "/status"), QStringList(12, "ok").join(u' '));
        QCOMPARE(eachOf(report, "/check/status"), QStringList(12, "passed").join(u' '));
        QCOMPARE(report["verdicts"].size(), 6U);
        QCOMPARE(report["tags"]["note"], "a <b> & c");
        for (const Json& result : report["results"])
            QVERIFY(result["rounds"].size() == result["planned_rounds"] &&
                    (runsFullTests() ? result["rounds"].size() >= 5 : result["rounds"].size() == 3));
        QVERIFY(!m_shell.has("r.json.journal"));
    }

    void theReportsCommandPlansTheSameResults()
    {
        const Json report = m_shell.json("r.json");
        const QString arguments = QString::fromStdString(report["command"]).section(u' ', 1);
        writeFile(m_shell.path("again.sh"), ("exec \"$1\" " + arguments + " --dry-run --format json").toStdString());
        const Json plan = m_shell.run("again.sh \"" + programPath() + '"', "/bin/sh").json();
        for (const char* key : {"/case", "/pass", "/backend"})
            QCOMPARE(eachOf(plan, key), eachOf(report, key));
        QCOMPARE(plan["tags"], report["tags"]);
    }

    void showGivesBackWhatWasSaved()
    {
        QCOMPARE(m_shell.run("show r.json --format json").json(), m_shell.json("r.json"));
        QCOMPARE(m_shell.run("show r.json --format csv").output.count(u'\n'), 13);
        QVERIFY(m_shell.run("show r.json --format markdown").output.startsWith("| Case"));
    }

    void chartDrawsEveryKindInEveryFormatWithoutADisplay()
    {
        for (const QString kind : {"swarm", "bar", "roofline", "samples", "box", "speedup", "heatmap"}) {
            for (const char* suffix : {".png", ".svg", ".pdf"}) {
                const ProgramRun outcome = m_shell.run("chart r.json --kind " + kind + " --output " + kind + suffix);
                QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
            }
            QVERIFY(QImage(m_shell.path(kind + ".png")).width() >= 900);
            QVERIFY(readTextFile(m_shell.path(kind + ".svg")).find("Eigen") != std::string::npos);
            QVERIFY(readTextFile(m_shell.path(kind + ".pdf")).starts_with("%PDF"));
        }
    }

    void chartTakesAFilterAndATitle()
    {
        QCOMPARE(
            m_shell.run("chart r.json --filter \"lstm forward\" --title \"<b>&\" --stat all --output c.svg").status, 0);
        const QString svg = QString::fromStdString(readTextFile(m_shell.path("c.svg")));
        QVERIFY(svg.contains("&lt;b&gt;&amp;"));
        QVERIFY(!svg.contains("Dense") && !svg.contains("backward"));
    }

    void listsHaveTheKeysThatScriptsRelyOn()
    {
        const Json layers = m_shell.run("list layers --format json").json();
        QCOMPARE(layers[0]["name"], "Dense");
        QCOMPARE(layers[0]["family"], "core");
        const Json backends = m_shell.run("list backends --format json").json();
        QStringList names;
        for (const Json& backend : backends)
            names << QString::fromStdString(backend["name"]);
        QCOMPARE(names.join(u' '), "onednn eigen cuda onnxruntime pytorch jax torch tensorflow");
        for (const Json& backend : backends) {
            QCOMPARE(backend["available"].get<bool>(), backend["reason"].get<std::string>().empty());
            QVERIFY(backend["name"].is_string() && backend["devices"].is_array() && backend["modes"].is_array());
        }
    }

    void everySuiteCanBePlanned()
    {
        const Json suites = m_shell.run("list suites --format json").json();
        QVERIFY(!suites.empty());
        for (const Json& suite : suites) {
            const QString name = QString::fromStdString(suite["name"]);
            const Json plan = m_shell.run("run --backends eigen --dry-run --format json --suite " + name).json();
            QCOMPARE(plan["results"].size(), suite["cases"].size());
        }
    }

    void checkOnlyTimesNothing()
    {
        const Json result = m_shell.run(quickRun + " --check-only --format json").json()["results"][0];
        QCOMPARE(result["check"]["status"], "passed");
        QVERIFY(!result.contains("rounds") && !result.contains("stats"));
    }

    void aDryRunWritesNothing()
    {
        const ProgramRun outcome = m_shell.run(quickRun + " --dry-run --output dry.json");
        QCOMPARE(outcome.status, 0);
        QVERIFY(outcome.errors.contains("1 measurement, about"));
        QVERIFY(!m_shell.has("dry.json") && !m_shell.has("dry.json.journal"));
    }

    void aDryRunShowsWhatTheMemoryLimitWouldRefuse()
    {
        const Json plan = m_shell
                              .run("run --case ResNet50@128x224x224x3 --backends eigen --modes eager,graph "
                                   "--memory-limit 4G --dry-run --format json")
                              .json();
        QCOMPARE(eachOf(plan, "/mode"), "eager graph");
        QCOMPARE(eachOf(plan, "/status"), "out_of_memory cancelled"); // a file calls what has not run cancelled
        QCOMPARE_GT(plan["results"][1].value("memory_estimate_bytes", 0.0), 0.0);
    }

    void badUsageExitsWith2AndNamesTheCause_data()
    {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        const std::vector<std::pair<const char*, const char*>> rows{
            {"rnu", "Did you mean 'run'"},
            {"run --layer Dense", "Did you mean '--layers'"},
            {"run --layers Dence", "Did you mean 'Dense'"},
            {"run --backends onedn", "Did you mean 'onednn'"},
            {"run --passes backwrd", "Did you mean 'backward'"},
            {"run --suite bert-base-layer", "Did you mean 'bert-base-layers'"},
            {"run --case Dense(unit=3)@2x4", "Did you mean 'units'"},
            {"run --case Dense(-3)@2x4", "-3"},
            {"run --case Dense(3)@-2x4", "-2"},
            {"run --case Conv2D(4,9)@1x5x5x3", "larger"},
            {"run --case MatMul@2x3,4x5", "4x5"},
            {"run --case Dense(3,dtype=int8)@2x4", "dtype"},
            {"run --layers Dense Conv2D", "commas"},
            {"run --threads 0", "--threads"},
            {"run --threads ,", "--threads needs a value"},
            {"run --cpus 1000", "CPU 1000"},
            {"run --time-limit nan", "--time-limit"},
            {"run --memory-limit 8", "8G"},
            {"run --python nowhere/python", "'nowhere/python' is no Python"},
            {"run --backends pytoch", "'pytorch'"},
            {"run --function r.json", "FILE.py:NAME"},
            {"run --param size=1", "belongs to no --function"},
            {"run --tag note", "KEY=VALUE"},
            {"run --worker nowhere/program", "nowhere/program"},
            {"run --output", "--output"},
            {"run --output --dry-run", "--output needs a value"},
            {"run --output nowhere/r.json", "nowhere"},
            {"run --output .", "folder"},
            {"run --resume nothing.json", "nothing.json"},
            {"run --resume r.json --layers Dense", "--layers"},
            {"list layer", "Did you mean 'layers'"},
            {"show nothing.json", "nothing.json"},
            {"show r.json --format jsno", "Did you mean 'json'"},
            {"chart r.json", "--output"},
            {"chart r.json --output c.jpg", ".svg"},
            {"chart r.json --output c.svg --kind swam", "Did you mean 'swarm'"},
            {"chart r.json --output c.svg --filter nothing", "nothing"},
            {"chart r.json --output c.svg --baseline eigne", "Did you mean 'eigen'"},
            {"chart r.json --output c.svg --group-by threds", "Did you mean 'threads'"},
            {"chart r.json --output c.svg --width wide", "85mm"},
            {"show r.json --where layer=Dence", "Did you mean 'Dense'"},
            {"compare r.json", "baseline"},
            {"compare r.json nothing.json", "nothing.json"},
            {"compare r.json r.json --fail-if-slower -1", "--fail-if-slower"},
            {"run --output r.csv", "JSON"},
            {"r.json --format json", "no options"},
            {"r.json", "no display"},
        };
        for (const auto& [line, cause] : rows)
            QTest::newRow(line) << line << cause;
    }

    void badUsageExitsWith2AndNamesTheCause()
    {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        const ProgramRun outcome = m_shell.run(line);
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.errors.contains(cause), qPrintable(outcome.errors));
        QCOMPARE(outcome.output, "");
    }

    void aMissingDeviceIsAFailureOnlyWhenNothingElseRuns()
    {
        const ProgramRun nothing = m_shell.run(quickRun + " --devices gpu:99 --format json");
        QCOMPARE(nothing.status, 1);
        QCOMPARE(eachOf(nothing.json(), "/status"), "unsupported");
        QCOMPARE(m_shell.run(quickRun + ",cuda --devices cpu,gpu:99 --check-only").status, 0);
    }

    void aCrashCostsOnlyItsOwnResult()
    {
        Shell shell;
        shell.environment.insert("LAYERBENCH_FAULT", "exit");
        shell.environment.insert("LAYERBENCH_FAULT_CASE", "Softmax");
        const ProgramRun outcome = shell.run(withFaultyWorker(quickRun + " --layers Softmax,Unary --format json"));
        QCOMPARE(outcome.status, 1);
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok ok ok crashed ok ok");
        const QString crashed = QString::fromStdString(jsonText(outcome.json()["results"][3]));
        for (const char* kept : {"\"exit_code\":3", "last words on stdout", "last words on stderr"})
            QVERIFY2(crashed.contains(kept), qPrintable(crashed));
    }

    void aWrongAnswerFailsTheRunAndGetsNoVerdict()
    {
        Shell shell;
        shell.environment.insert("LAYERBENCH_FAULT", "wrong");
        const ProgramRun outcome = shell.run(withFaultyWorker(quickRun + " --format json"));
        QCOMPARE(outcome.status, 1);
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok wrong");
        QVERIFY(outcome.json()["verdicts"].empty());
    }

    void aBrokenInterpreterCostsOnlyItsOwnResults()
    {
        const ProgramRun outcome = m_shell.run(quickRun + ",jax --python false --format json");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok crashed");
        QVERIFY(eachOf(outcome.json(), "/reason").contains("exit status was 1"));
    }

    void theHelpOfChartNamesEveryKindByItsUse()
    {
        const QString help = Shell().run("chart --help").output.simplified();
        QVERIFY2(help.contains(
                     "swarm (the default), bar, box, line, roofline or samples; to compare, speedup or "
                     "heatmap; for a model's layers, breakdown; for many reports in their order, history. The swarm"),
                 qPrintable(help));
    }

    void withoutPythonTheFrameworksSayHowToGetIt()
    {
        // A copy of the program, so that the environment of `packaging/dev keras` is not beside it.
        const QTemporaryDir folder(helperPath("bare-XXXXXX"));
        QVERIFY(QFile::copy(programPath(), folder.filePath("layerbench")));
        Shell shell;
        shell.environment.clear();
        shell.environment.insert("PATH", folder.path());
        std::map<std::string, Json> backends;
        for (const Json& backend : shell.run("list backends --format json", folder.filePath("layerbench")).json())
            backends[backend["name"]] = backend;
        const std::string advice = "The framework is not installed. Run: python3 -m pip install ";
        QCOMPARE(backends["torch"]["available"], false);
        QCOMPARE(backends["torch"]["reason"], advice + "keras torch");
        QCOMPARE(backends["pytorch"]["reason"], advice + "torch");
    }

    void theLimitsReachTheRun()
    {
        Shell shell;
        shell.environment.insert("LAYERBENCH_FAULT", "hang");
        const QString line =
            quickRun + " --case Unary(relu)@4096x8192 --memory-limit 100M --time-limit 2 --format json";
        QCOMPARE(eachOf(shell.run(withFaultyWorker(line)).json(), "/status"), "ok timeout out_of_memory out_of_memory");
    }

    void aFullDiskIsReportedAndLosesNothing()
    {
        const Shell shell;
        const ProgramRun outcome = shell.run(quickRun + " --output /dev/full");
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.errors.contains("No space left"), qPrintable(outcome.errors));
        const QDir journals(shell.path("data/layerbench/journals"));
        const QString journal = journals.filePath(journals.entryList(QDir::Files).value(0));
        QVERIFY(outcome.errors.contains(journal));
        QCOMPARE(shell.run("run --output saved.json --resume \"" + journal + '"').status, 0);
        QCOMPARE(shell.json("saved.json")["results"][0]["rounds"].size(), 3U);
        QVERIFY(!QFileInfo::exists(journal));
    }

    void aRunThatMeasuresNothingLeavesTheOldReport()
    {
        const Json before = m_shell.json("r.json");
        QCOMPARE(m_shell.run(quickRun + " --devices gpu:99 --output r.json").status, 1);
        QCOMPARE(m_shell.json("r.json"), before);
    }

    void aResultThatCannotBeCheckedSaysSo()
    {
        // The right answer overflows, so the reference has nothing to offer.
        const ProgramRun outcome =
            m_shell.run("run --case LSTM(8,exp,exp)@4x60x8 --backends eigen --check-only --format json");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.json()["warnings"].back()["reason_code"], "unchecked");
    }

    void compareNeverMergesItsOperandsAndGates()
    {
        const Json self = m_shell.run("compare r.json r.json --format json").json();
        QCOMPARE(self["comparisons"][0]["matches"].size(), 12U);
        QCOMPARE(m_shell.run("compare r.json r.json --fail-if-slower 0").status, 0);
        QCOMPARE(m_shell.run("show r.json ./r.json --format json").json()["results"].size(), 12U);

        writeBurnbenchFolder(m_shell.path("fast"), 1);
        writeBurnbenchFolder(m_shell.path("slow"), 2);
        QCOMPARE(m_shell.run("compare fast slow").status, 0);
        QCOMPARE(m_shell.run("compare slow fast --fail-if-slower 5").status, 0);
        const ProgramRun slower = m_shell.run("compare fast slow --fail-if-slower 5");
        QCOMPARE(slower.status, 1);
        QVERIFY(slower.errors.contains("100% slower") && slower.errors.contains("notes.txt"));
        QCOMPARE(m_shell.run("compare r.json fast --fail-if-slower 5").status, 1);
    }

    void awkwardNamesStayTextInEveryExport()
    {
        writeBurnbenchFolder(m_shell.path("burn"));
        const std::map<QString, QStringList> expectations{
            {"svg", {"fusion&lt;jit&lt;wgpu&gt;&gt;", "&lt;img src=x&gt;", "=1+1", "a|b", "50%_x"}},
            {"html", {"fusion&lt;jit&lt;wgpu&gt;&gt;", "&lt;img src=x&gt;", "=1+1", "a|b", "50%_x"}},
            {"csv", {"fusion<jit<wgpu>>", "<img src=x>", "'=1+1", "a|b", "50%_x"}},
            {"md", {R"(fusion\<jit\<wgpu\>\>)", R"(\<img src=x\>)", "=1+1", R"(a\|b)", R"(50%\_x)"}},
            {"tex", {R"(\textless{}img src=x\textgreater{})", "=1+1", R"(a\textbar{}b)", R"(50\%\_x)"}}};
        for (const auto& [suffix, names] : expectations) {
            QCOMPARE(m_shell.run("chart burn --output burn." + suffix).status, 0);
            const QString text = QString::fromStdString(readTextFile(m_shell.path("burn." + suffix)));
            for (const QString& name : names)
                QVERIFY2(text.contains(name), qPrintable(suffix + ": " + name));
        }
    }

    void thePageNeedsNoOtherFileAndCanLeaveOutTheHost()
    {
        Json report = m_shell.json("r.json");
        report["machine"]["host"] = "secret-host";
        writeFile(m_shell.path("named.json"), jsonText(report));
        QCOMPARE(m_shell.run("chart r.json named.json --output all.html").status, 0);
        QCOMPARE(m_shell.run("chart r.json named.json --output shared.html --anonymous").status, 0);
        const QString page = QString::fromStdString(readTextFile(m_shell.path("all.html")));
        QVERIFY(page.count("<svg") == 1 && page.contains("secret-host") && page.contains("Welch") &&
                page.contains("geometric mean"));
        QVERIFY(!page.contains("src=") && !page.contains("<link") && !page.contains("<script"));
        QVERIFY(readTextFile(m_shell.path("shared.html")).find("secret-host") == std::string::npos);
    }

    void aPngHasTheChosenSize()
    {
        QCOMPARE(m_shell.run("chart r.json --output sized.png --width 1600 --height 900px --dpi 200").status, 0);
        const QImage image(m_shell.path("sized.png"));
        QCOMPARE(image.size(), QSize(1600, 900));
        QCOMPARE(qRound(image.dotsPerMeterX() * 0.0254), 200);
    }

    void itRunsWithoutAnyEnvironment()
    {
        Shell shell;
        shell.environment = QProcessEnvironment();
        shell.environment.insert("HOME", shell.path("nowhere"));
        if (testing::isSanitized)
            shell.environment.insert("LSAN_OPTIONS", qEnvironmentVariable("LSAN_OPTIONS"));
        QCOMPARE(shell.run(quickRun + " --output r.json").status, 0);
        QCOMPARE(shell.run("chart r.json --output c.png").status, 0);
        QVERIFY(shell.has("c.png"));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
