/// Users' functions and Python's frameworks, as far as they are planned without Python.
#include "core/host/files.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/workloads/function_workload.h"
#include "core/report/analysis/fields.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/labels.h"
#include "core/report/files/report_json.h"
#include "core/workers/python.h"
#include "tests/run/trial.h"
#include "tests/support/mutation.h"
#include "tests/support/refusals.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

using Names = std::vector<std::string>;

Workers workersOf(const Names& frameworks)
{
    Workers workers{.backends = {{.name = "eigen", .description = {.devices = {{"cpu"}}}}}};
    for (const std::string& name : frameworks) {
        BackendInfo& backend = workers.backends.emplace_back(unprobedPythonBackend(name, {}));
        backend.obstacle.reset();
        backend.description.devices = {{"cpu"}};
    }
    return workers;
}

Names contendersOf(const Report& report)
{
    Names names;
    for (const Result& result : report.results)
        names.push_back(result.contender.backend + ' ' + result.contender.mode);
    return names;
}

} // namespace

class FunctionsTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder{helperPath("functions-XXXXXX")};
    QString m_file = m_folder.filePath("a:b.py");

private slots:
    void init()
    {
        writeFile(m_file, "def work(n):\n    def inner(): pass\ndef work_inputs(): pass\ndef _own(): pass\n"
                          "def odd_inputs(): pass\n");
    }

    void commasWithinBracketsAndQuotesSeparateNothing()
    {
        QCOMPARE(parseParameter("size=100, 1000,100").values, Names({"100", "1000"}));
        QCOMPARE(parseParameter(R"(x = (1,2),[3,{4,5}],'a,\'b',c=d)").values,
                 Names({"(1,2)", "[3,{4,5}]", R"('a,\'b')", "c=d"}));
        expectRefusal(parseParameter, "size", {"NAME=VALUE"});
        expectRefusal(parseParameter, "1st=2", {"NAME=VALUE"});
        expectRefusal(parseParameter, "size=1,,2", {"'size'", "empty"});
        for (const char* text : {"size=(1,2", "size=1),(2", "size='a"})
            expectRefusal(parseParameter, text, {"do not pair up"});
    }

    void anyParameterIsRefusedOrReadsBackTheSame()
    {
        std::mt19937 random(5);
        int accepted = 0;
        for (int turn = 0; turn < 5000; ++turn) {
            const std::string text = mutated(R"(size=1,(2,3),'a,b',"c")", {",", "'", "\\", "(", "]", " ", "="}, random);
            std::optional<FileParameter> parameter;
            try {
                parameter = parseParameter(text);
            } catch (const InputError&) {
                continue;
            }
            ++accepted;
            QCOMPARE(parseParameter(parameter->text()).values, parameter->values);
        }
        QVERIFY(accepted > 500 && accepted < 4500);
    }

    void everyCombinationIsACaseUpToTheLimit()
    {
        FileSweep sweep{{.name = "f", .hash = "12ab"}, {parseParameter("b=1,2"), parseParameter("a=x,y")}};
        Names texts;
        for (const Properties& arguments : sweep.combinations())
            texts.push_back(sweep.file.caseText(arguments));
        QCOMPARE(texts, Names({"f#12ab(a=x, b=1)", "f#12ab(a=y, b=1)", "f#12ab(a=x, b=2)", "f#12ab(a=y, b=2)"}));

        const auto combineWith = [&](const std::string& text) {
            sweep.parameters.push_back(parseParameter(text));
            sweep.combinations();
        };
        for (const char* name : {"c", "d", "e"})
            combineWith(name + std::string("=0,1,2,3,4,5,6,7,8,9"));
        expectRefusal(combineWith, "f=1,2,3", {"12000 cases"});
        expectRefusal(combineWith, "a=1", {"'a'", "twice"});
    }

    void aFunctionIsKnownByItsNameAndItsFilesContent()
    {
        QCOMPARE(functionsIn(m_file), Names({"work", "odd_inputs"}));
        QCOMPARE(findFunction(m_file + ":work").title(), "a:b.py:work");
        const auto find = [](const std::string& text) { findFunction(QString::fromStdString(text)); };
        expectRefusal(find, m_file.toStdString() + ":wrok", {"no function 'wrok'", "'work'"});
        expectRefusal(find, m_file.toStdString(), {"FILE.py:NAME"});
        expectRefusal(find, "nowhere.py:f", {"nowhere.py", "No such file"});
        expectRefusal(find, m_folder.path().toStdString() + ":f", {"no Python file"});
        writeFile(m_file, "abc");
        QCOMPARE(findFunction(m_file + ":abc").hash, "ba7816bf"); // the example of SHA-256's standard
        writeFile(m_file, "abc\r\n\r");
        const std::string hash = findFunction(m_file + ":abc").hash;
        writeFile(m_file, "abc\n\n");
        QCOMPARE(findFunction(m_file + ":abc").hash, hash);
    }

    void functionsRunOnFrameworksAloneAndForwardAlone()
    {
        Selection selection{.files = {{findFunction(m_file + ":work"), {parseParameter("n=1")}}},
                            .passes = {Pass::Forward, Pass::Backward}};
        const Report report = planRun(selection, workersOf({"jax", "torch"}));
        QCOMPARE(contendersOf(report), Names({"jax fused", "torch eager"}));
        QVERIFY(holds(report.command, "--function a:b.py:work --param n=1"));
        QVERIFY(holds(commandFor(flagsFor(report, report.results[0])),
                      "--function a:b.py:work --param n=1 --backends jax"));
        QVERIFY(!holds(reportText(report), m_folder.path().toStdString()));
        selection.backends = {"eigen"};
        QVERIFY_THROWS_EXCEPTION(InputError, planRun(selection, workersOf({"jax"})));
        const std::vector<FileSweep> twins{{{"/old/f.py", "f", "12ab"}}, {{"/new/f.py", "f", "12ab"}}};
        QVERIFY_THROWS_EXCEPTION(InputError, planRun({.files = twins}, workersOf({"jax"})));
    }

    void aFrameworksNameStandsForItInEveryInterpreter()
    {
        const Workers workers = workersOf({"jax@old", "jax@new", "torch@old"});
        QCOMPARE(contendersOf(planRun(selectionOf({"Softmax@2x2"}, {"jax", "jax@old"}), workers)),
                 Names({"jax@old fused", "jax@new fused", "jax@old#2 fused"}));
        QCOMPARE(backendTitle("jax@old#2"), "Keras on JAX (old) #2");
    }

    void theUsualModeIsEachBackendsOwn()
    {
        Selection selection = selectionOf({"Softmax@2x2"}, {"eigen", "jax", "torch"});
        selection.modes = {"usual", "eager"};
        QCOMPARE(contendersOf(planRun(selection, workersOf({"jax", "torch"}))),
                 Names({"eigen graph", "jax fused", "jax eager", "torch eager"}));
    }

    void theEstimateCountsAStartPerRoundAndCompilingPerCase()
    {
        const auto estimate = [](const Names& cases, const char* mode, Effort effort) {
            Selection selection = selectionOf(cases, {"torch"});
            selection.modes = {mode};
            selection.effort = effort;
            return runEstimate(planRun(selection, workersOf({"torch"}))).count();
        };
        const double one = estimate({"Softmax@2x2"}, "eager", Effort::Quick);
        QCOMPARE_GT(one, 3 * 2);
        QCOMPARE_GT(estimate({"Softmax@2x2"}, "eager", Effort::Thorough), 3 * one);
        QCOMPARE_LT(estimate(threeCases, "eager", Effort::Quick), one + 2);
        QCOMPARE_GT(estimate(threeCases, "fused", Effort::Quick),
                    estimate({"Softmax@2x2"}, "fused", Effort::Quick) + 5);
    }

    void aFunctionsResultSurvivesSavingWithItsTotalAndOneWarning()
    {
        Report report = planRun({.files = {{findFunction(m_file + ":work")}}}, workersOf({"jax"}));
        Result& result = report.results[0];
        result.metrics[Metric::FirstCall] = 1000;
        result.callsPerSample = 2;
        result.rounds = {{10, 20}, {30}};
        result.stats = summarize(result.rounds);
        result.warnings = {{reasons::foldable, "Add inputs."}};
        const Report again = parseReport(reportText(parseReport(reportText(report))));
        QCOMPARE(totalOf(again.results[0]).value().time.count(), 1120.0);
        QCOMPARE(totalOf(again.results[0]).value().calls, 7);
        QCOMPARE(again.results[0].warnings.at(0).detail, "Add inputs.");
        QCOMPARE(std::ranges::count(warningsOf(again), reasons::foldable, &Reason::code), 1);
    }

    void aHashIsShownOnlyWhereItTellsTwoVersionsApart()
    {
        const auto titles = [&](const std::vector<FileSweep>& sweeps) {
            const Report report = planRun({.files = sweeps}, workersOf({"jax"}));
            return Fields(report).valuesOf(fields::caseTitle);
        };
        const FileSweep old{{"f.py", "f", "12ab"}, {parseParameter("n='#12ab'")}};
        QCOMPARE(titles({old, {{"f.py", "g", "34cd"}}}), Names({"f(n='#12ab')", "g"}));
        QCOMPARE(titles({old, {{"f.py", "f", "34cd"}}}), Names({"f#12ab(n='#12ab')", "f#34cd"}));
    }

    void aBrokenInterpreterIsAnObstacleWithItsLastWords()
    {
        const QString python = m_folder.filePath("python");
        writeFile(python, "#!/bin/sh\necho 'Fatal Python error: no encodings' >&2\nexit 3\n");
        const auto obstacle = [&] { return discoverPythonBackends({}, {python}, {"jax"}).at(0).obstacle.value(); };
        QCOMPARE(obstacle().reason.code, reasons::cannotStart);
        QFile::setPermissions(python, QFile::permissions(python) | QFile::ExeOwner);
        QCOMPARE(obstacle().status, Status::Crashed);
        QVERIFY(holds(obstacle().reason.detail, "was 3. Fatal Python error: no encodings"));
        expectRefusal([](const std::string& typed) { requireInterpreter(typed.c_str()); }, "no-such-python",
                      {"'no-such-python'"});
    }
};

QTEST_GUILESS_MAIN(FunctionsTest)
#include "functions_test.moc"
