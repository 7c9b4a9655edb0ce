/// Sweeps, batch sizes, saved suites and coverage, from the command line.
#include "core/catalog/layers/catalog.h"
#include "tests/app/program.h"

#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

QString plannedCases(const Shell& shell, const QString& options)
{
    return eachOf(shell.run("run --backends eigen --dry-run --format json " + options).json(), "/case");
}

} // namespace

class SelectionCommandsTest : public QObject
{
    Q_OBJECT

private slots:
    void aSweepRunsAndItsSavedReportDrawsAsLines()
    {
        const Shell shell;
        const ProgramRun ran =
            shell.run("run --backends eigen --effort quick --case Softmax@{1..4*2}x8 --output r.json");
        QVERIFY2(ran.status == 0, qPrintable(ran.errors));
        QCOMPARE(eachOf(shell.json("r.json"), "/case"), "Softmax@1x8 Softmax@2x8 Softmax@4x8");
        QVERIFY(shell.json("r.json")["command"].get<std::string>().starts_with(
            "layerbench run --case 'Softmax@{1..4*2}x8' --passes"));

        QCOMPARE(shell.run("chart r.json --kind line --output c.svg").status, 0);
        QVERIFY(readTextFile(shell.path("c.svg")).find("Softmax@{batch}x8") != std::string::npos);
        QCOMPARE(eachOf(shell.run("show r.json --where batch=2 --format json").json(), "/case"), "Softmax@2x8");
        const ProgramRun mistyped = shell.run("chart r.json --against bach --output d.svg");
        QVERIFY(mistyped.status == 2 && mistyped.errors.contains("Did you mean 'batch'"));
        QCOMPARE(shell.run("chart r.json --kind line --where batch=2 --output d.svg").status, 2);
        QVERIFY(!shell.has("d.svg"));
    }

    void badInputIsRefusedWithItsCause()
    {
        const Shell shell;
        const std::vector<std::pair<QString, QString>> refusals{
            {"run --case Dense({1..200})@{1..200}x3", "40000 cases"},
            {"run --batch 0", "--batch"},
            {"run --batch 1,2", "one number"},
            {"run --case Softmax@1x4096 --batch 1000000", "Softmax@1x4096"},
            {"run --layers Dense --save-suite missing/s.json", "missing/s.json"},
            {"run --layers Dense --save-suite s.json --output s.json", "same file"},
            {"coverage --backends eigne", "Did you mean 'eigen'"}};
        for (const auto& [line, cause] : refusals) {
            const ProgramRun outcome = shell.run(line);
            QVERIFY2(outcome.status == 2 && outcome.errors.contains(cause), qPrintable(line + ": " + outcome.errors));
        }
    }

    void aBuiltInSuiteIsRepeatedByItsName()
    {
        const ProgramRun outcome = Shell().run("run --suite bert-base-layers --batch 2 --dry-run --format json");
        QVERIFY(outcome.json()["command"].get<std::string>().starts_with(
            "layerbench run --suite bert-base-layers --batch 2 --passes"));
        QVERIFY(eachOf(outcome.json(), "/case").contains("LayerNormalization@2x128x768"));
    }

    void aSavedSuiteGivesTheSameCases()
    {
        const Shell shell;
        const QString selection = "--layers LSTM,Dense --shapes small,large --case Dense({1..30})@9x2 --batch 3";
        const QString cases = plannedCases(shell, selection + " --save-suite mine.json");
        QCOMPARE(plannedCases(shell, "--suite mine.json"), cases);
        const Json suite = shell.json("mine.json");
        QVERIFY(suite["name"] == "mine" && suite["cases"].size() == 5 && suite["cases"][4] == "Dense({1..30})@3x2");
        QVERIFY(shell.run("show mine.json").errors.contains("is a suite"));
    }

    void coverageHasACheckedCellForEveryLayerAndPass()
    {
        const ProgramRun outcome = Shell().run("coverage --backends eigen --format json");
        const QString cells = eachOf(outcome.json(), "/support");
        QCOMPARE(outcome.status, cells.contains("wrong") || cells.contains("failed") ? 1 : 0);
        std::size_t layers = 0;
        for (const Family& family : layerFamilies())
            layers += family.layers.size();
        QCOMPARE(outcome.json()["results"].size(), 2 * layers);
        QVERIFY(cells.contains("native") && !cells.contains("waiting"));
    }

    void coverageShowsAWrongBackendAndFails()
    {
        Shell shell;
        shell.environment.insert("LAYERBENCH_FAULT", "wrong");
        const ProgramRun outcome =
            shell.run(withFaultyWorker("coverage --backends eigen --layers Dense --format json"));
        QCOMPARE(outcome.status, 1);
        QVERIFY2(eachOf(outcome.json(), "/support").endsWith("wrong wrong"), qPrintable(outcome.output));
    }
};

QTEST_GUILESS_MAIN(SelectionCommandsTest)
#include "selection_commands_test.moc"
