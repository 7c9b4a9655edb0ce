/// The Keras worker's clock, threads, compilers and failures, asked for request by request.
#include "backends/conformance/conformance.h"
#include "core/check/checking.h"
#include "core/check/preparation.h"
#include "core/host/files.h"
#include "core/host/topology.h"
#include "core/planning/workloads/function_workload.h"
#include "tests/keras/environment.h"
#include "tests/support/failures.h"

#include <QDirIterator>
#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

PrepareRequest function(const QString& name, const Properties& arguments = {})
{
    return functionKind().workload({findFunction(SOURCE_FOLDER "/functions.py:" + name), arguments})->request();
}

int fileCount(const QString& folder)
{
    int count = 0;
    for (QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories); files.hasNext(); files.next())
        ++count;
    return count;
}

} // namespace

class KerasWorkerTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_workers = workersWithKeras(); }

    void itMakesTheSameDataBitForBit()
    {
        for (const char* text : {"Unary(linear)@500", "Unary(linear)@3x40001", "Embedding(1000, 2)@3x70"}) {
            worker("jax", "eager").ask(prepareRequestFor(parseCase(text), Pass::Forward));
            const TensorSketch theirs = worker("jax", "eager").ask(CheckRequest{}).tensors.at(0);
            const TensorSketch ours = conformance::referenceAnswer(parseCase(text), {}).tensors.at(0);
            QCOMPARE(theirs.values.size(), ours.values.size());
            // The last bit of an element is some 1e-7, and the order of a slot's sum makes for some 1e-14.
            for (std::size_t slot = 0; slot < ours.values.size(); ++slot)
                QCOMPARE_LT(std::abs(theirs.values[slot] - ours.values[slot]), 1e-11);
        }
    }

    void everyFrameworkKeepsToItsThreads_data() { addFrameworks(); }
    void everyFrameworkKeepsToItsThreads()
    {
        QFETCH(QString, backend);
        QCOMPARE(failureOf(worker(backend, "eager"), function("on_one_cpu")), "");
    }

    void anExceptionGivesTheEndOfItsTraceback_data() { addFrameworks(); }
    void anExceptionGivesTheEndOfItsTraceback()
    {
        QFETCH(QString, backend);
        for (const char* mode : {"eager", backend == "jax" ? "fused" : backend == "torch" ? "eager" : "graph"}) {
            VERIFY_MATCH(failureOf(worker(backend, mode), function("failing")),
                         R"(^failed function_error: .*"functions.py", line \d+, in _divide: return 1 / size)"
                         R"(\nZeroDivisionError: division by zero$)");
            QCOMPARE(failureOf(worker(backend, "eager"), function("failing", {{"size", "2"}})), "");
        }
    }

    void aFunctionCannotReadOrEndTheProtocol()
    {
        VERIFY_MATCH(failureOf(worker("jax", "eager"), function("leaving")), "^failed function_error: .*EOFError");
    }

    void whatIsWrongWithAFunctionIsNamed()
    {
        WorkerProcess& jax = worker("jax", "eager");
        VERIFY_MATCH(failureOf(jax, function("scaled", {{"sise", "3"}})), "'scaled' has no parameter 'sise'");
        VERIFY_MATCH(failureOf(jax, function("DELAY")), "has no function 'DELAY'");

        const QString file = m_folder.filePath("own.py");
        const auto requestFor = [&](const char* source) {
            writeFile(file, source);
            return functionKind().workload({findFunction(file + ":f"), {}})->request();
        };
        VERIFY_MATCH(failureOf(jax, requestFor("def f(:\n")), "^failed .*line 1.*SyntaxError");
        VERIFY_MATCH(failureOf(jax, requestFor("import nowhere\ndef f(): pass\n")), "^failed .*No module named");
        VERIFY_MATCH(failureOf(jax, requestFor("import torch\ndef f(): pass\n")), "^unsupported .*written for PyTorch");
        VERIFY_MATCH(failureOf(jax, requestFor("def f(): return bytearray(1 << 60)\n")), "^out_of_memory");
        const PrepareRequest stale = requestFor("def f(): return 1\n");
        writeFile(file, "def f(): return 2\n");
        VERIFY_MATCH(failureOf(jax, stale), "^failed .*has changed");
    }

    void aModeThatCannotRunAFunctionIsUnsupportedInTheFrameworksWords()
    {
        QCOMPARE(failureOf(worker("jax", "eager"), function("branching")), "");
        VERIFY_MATCH(failureOf(worker("jax", "fused"), function("branching")),
                     "^unsupported unsupported: TracerArrayConversionError(?!.*user_code)");
        VERIFY_MATCH(failureOf(worker("jax", "fused"), function("dropping")), "^unsupported .*changes Keras variables");
    }

    void inputsOfEveryKindReachAFunction_data() { addFunctionModes(); }
    void inputsOfEveryKindReachAFunction()
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        WorkerProcess& process = worker(backend, mode);
        QCOMPARE(failureOf(process, function("mixed", {{"size", "4"}, {"training", "false"}})), "");
        QCOMPARE(judge(process.ask(CheckRequest{.isDirect = true}), process.ask(CheckRequest{})).check.status,
                 CheckStatus::Passed);
    }

    void halfPrecisionIsNotComparedOnceItIsCompiled_data() { addFunctionModes(); }
    void halfPrecisionIsNotComparedOnceItIsCompiled()
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        worker(backend, mode).ask(function("halved"));
        VERIFY_MATCH(failureOf(worker(backend, mode), CheckRequest{.isDirect = true}),
                     mode == "eager" ? "^$" : "^unsupported .*half precision");
    }

    void aModeIsHeldAgainstADirectCall()
    {
        WorkerProcess& jax = worker("jax", "fused");
        const auto checkOf = [&](const char* name) {
            jax.ask(function(name));
            return judge(jax.ask(CheckRequest{.isDirect = true}), jax.ask(CheckRequest{})).check.status;
        };
        QCOMPARE(checkOf("scaled"), CheckStatus::Passed);
        QCOMPARE(jax.ask(CheckRequest{}).tensors.size(), 2U);
        QCOMPARE(checkOf("seeded"), CheckStatus::Passed);
        QCOMPARE(checkOf("differing"), CheckStatus::Failed);
    }

    void randomResultsAreNotCompared()
    {
        worker("jax", "eager").ask(function("unseeded"));
        VERIFY_MATCH(failureOf(worker("jax", "eager"), CheckRequest{.isDirect = true}), "^unsupported .*other numbers");
        worker("jax", "eager").ask(function("unreadable"));
        VERIFY_MATCH(failureOf(worker("jax", "eager"), CheckRequest{.isDirect = true}), "^unsupported .*no plain");
        worker("tensorflow", "fused").ask(function("seeded"));
        VERIFY_MATCH(failureOf(worker("tensorflow", "fused"), CheckRequest{.isDirect = true}), "^unsupported .*seed");
    }

    void aResultThatACompilerCanForeseeGetsAWarning()
    {
        QCOMPARE(worker("jax", "fused").ask(function("unseeded")).warning.value().code, reasons::foldable);
        QVERIFY(!worker("jax", "fused").ask(function("scaled")).warning);
        QVERIFY(!worker("jax", "eager").ask(function("seeded")).warning);
    }

    void aLoopThatEagerJaxWouldCompileInEveryCallRunsStepByStep()
    {
        const Prepared prepared =
            worker("jax", "eager").ask(prepareRequestFor(parseCase("LSTM(2)@1x3x2"), Pass::Forward));
        QCOMPARE(prepared.implementation.text, "direct call, with jit disabled");
    }

    void compiledCodeIsKeptForTheNextRound_data() { addFunctionModes(); }
    void compiledCodeIsKeptForTheNextRound()
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        if (mode == "eager")
            QSKIP("Slow: it runs with --full.");
        WorkerProcess& compiler = worker(backend, mode);
        const QString scratch = m_folder.filePath(backend + mode);
        const int before = fileCount(scratch);
        compiler.ask(prepareRequestFor(parseCase("Dense(11)@3x7"), Pass::Forward));
        QCOMPARE_GT(fileCount(scratch), before);
    }

    void aCaseDoesNotFindTheCodeOfAnother()
    {
        WorkerProcess& jax = worker("jax", "fused");
        const auto filesAfter = [&](const char* factor) {
            jax.ask(function("scaled", {{"factor", factor}}));
            return fileCount(m_folder.filePath("jaxfused"));
        };
        const int first = filesAfter("3");
        QCOMPARE(filesAfter("3"), first);
        QCOMPARE_GT(filesAfter("+3"), first);
    }

    /// XLA dumps whatever it compiles, which is evidence apart from the worker's own.
    void autoClusteringReallyCompilesAndAPlainGraphDoesNot()
    {
        for (const QString mode : {"graph", "autocluster"}) {
            const QTemporaryDir dump;
            qputenv("XLA_FLAGS", "--xla_dump_to=" + dump.path().toUtf8());
            const std::unique_ptr<WorkerProcess> tensorflow = started("tensorflow", mode);
            qunsetenv("XLA_FLAGS");
            QVERIFY(QDir(dump.path()).removeRecursively() && QDir().mkpath(dump.path()));
            const Prepared prepared = tensorflow->ask(prepareRequestFor(parseCase("Dense(5)@3x4"), Pass::Backward));
            QCOMPARE(fileCount(dump.path()) > 0, mode == "autocluster");
            QCOMPARE(prepared.implementation.text.find("XLA cluster") != std::string::npos, mode == "autocluster");
        }
    }

    /// Last, since it leaves TensorFlow asynchronous.
    void asynchronousWorkCountsInFull_data()
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("name");
        QTest::newRow("jax") << "jax" << "eager" << "queued";
        QTest::newRow("jax's own queue") << "jax" << "eager" << "dispatched";
        QTest::newRow("jax's own queue, fused") << "jax" << "fused" << "dispatched";
        QTest::newRow("torch") << "torch" << "eager" << "queued";
        QTest::newRow("tensorflow") << "tensorflow" << "eager" << "queued";
    }
    void asynchronousWorkCountsInFull()
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        QFETCH(QString, name);
        QCOMPARE_GE(worker(backend, mode).ask(function(name)).firstCall.count(), 50'000'000);
        for (const Index calls : {1, 2}) {
            for (const double sample : worker(backend, mode).ask(MeasureRequest{2, calls}).samples)
                QCOMPARE_GE(sample, 50e6);
        }
    }

    void itsPathsForAGpuDoWhatTheyCanWithoutOne_data() { addFrameworks(); }
    void itsPathsForAGpuDoWhatTheyCanWithoutOne()
    {
        QFETCH(QString, backend);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("PYTHONPATH", m_workers.folder + "/../share/layerbench");
        QProcess python;
        python.setProcessEnvironment(environment);
        python.start(kerasPython(), {"-B", SOURCE_FOLDER "/gpu_paths.py", backend});
        QVERIFY(python.waitForFinished(-1));
        QVERIFY2(python.exitStatus() == QProcess::NormalExit && python.exitCode() == 0,
                 python.readAllStandardError().right(3000));
    }

private:
    static void addFrameworks()
    {
        QTest::addColumn<QString>("backend");
        for (const std::string& name : kerasBackendIds())
            QTest::newRow(name.c_str()) << name.c_str();
    }

    static void addFunctionModes()
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("mode");
        QTest::newRow("jax") << "jax" << "fused";
        QTest::newRow("tensorflow") << "tensorflow" << "fused";
        QTest::newRow("torch") << "torch" << (runsFullTests() ? "fused" : "eager");
    }

    std::unique_ptr<WorkerProcess> started(const QString& backend, const QString& mode, const QString& scratch = {})
    {
        std::unique_ptr<WorkerProcess> process = m_workers.find(backend.toStdString())->start({}, {});
        process->ask(HelloRequest{.contender = Contender{.backend = backend.toStdString(), .mode = mode.toStdString()},
                                  .cpus = {ownTopology().cpus.back()},
                                  .scratchFolder = scratch.toStdString()});
        return process;
    }

    /// With one thread. The tests share it, since it takes seconds to start.
    WorkerProcess& worker(const QString& backend, const QString& mode)
    {
        std::unique_ptr<WorkerProcess>& process = m_processes[backend + mode];
        if (!process && QDir(m_folder.path()).mkpath(backend + mode))
            process = started(backend, mode, m_folder.filePath(backend + mode));
        return *process;
    }

    Workers m_workers;
    QTemporaryDir m_folder{helperPath("with space-XXXXXX")};
    std::map<QString, std::unique_ptr<WorkerProcess>> m_processes;
};

int main(int count, char** arguments)
{
    return runWithKeras<KerasWorkerTest>(count, arguments);
}

#include "keras_worker_test.moc"
