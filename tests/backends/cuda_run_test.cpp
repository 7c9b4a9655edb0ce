/// Whole runs and the self-test, with the CUDA worker on a simulated GPU and without any.
#include "core/report/analysis/efficiency.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/files/printing.h"
#include "core/report/files/report_json.h"
#include "tests/run/trial.h"
#include "tests/support/variables.h"

#include <QFileInfo>
#include <QProcess>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

struct Ending
{
    int status = 0;
    QString output;
};

Ending runProgram(const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAll()};
}

} // namespace

class CudaRunTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QVERIFY(QFile::link(workerPath("reference"), workerProgram(m_folder.path(), "reference")));
        QVERIFY(QFile::link(m_worker, workerProgram(m_folder.path(), "cuda")));
    }

    void aReportHoldsTheGpusTheirTimesRoofsAndThrottling()
    {
        const auto nvml = withVariable("LD_LIBRARY_PATH", QFile::encodeName(helperPath("simulated")));
        const Report report = parseReport(reportText(run({"Dense(8)@4x8"}, {"gpu"})));
        QCOMPARE(statusesOf(report), "ok ok");
        QCOMPARE(report.machine.gpus.at("gpu:1"), std::string("Second simulated GPU (16.0 GiB)"));
        const Properties& cuda = report.backends.at("cuda");
        QCOMPARE(cuda.at("driver_release"), std::string("1.2.3"));
        QVERIFY(cuda.at("cudnn").starts_with("9.") && cuda.contains("runtime") && holds(cuda.at("gpu:0"), "1500 MHz"));
        for (const Result& result : report.results) {
            QCOMPARE(result.check.value().status, CheckStatus::Passed);
            QCOMPARE(result.deviceMedians.size(), result.rounds.size());
            QVERIFY(efficiencyOf(report, result).value().bound);
        }
        QVERIFY(report.results[0].warnings.empty());
        QCOMPARE(report.results[1].warnings.size(), 1U);
        QCOMPARE(report.results[1].warnings[0].code, std::string(reasons::throttled));
        QVERIFY(holds(printed(report, OutputFormat::Table), "GPU time"));
        QVERIFY(holds(printed(report, OutputFormat::Csv), "gpu_time_ns"));
    }

    void aLackOfMemoryCostsOneResult()
    {
        const auto small = withVariable("SIMULATED_GPU", "small");
        QCOMPARE(statusesOf(run({"ReLU@8", "ReLU@5000x1000", "ReLU@9"}, {"gpu:0"}, true)), "ok out_of_memory ok");
    }

    void aStickyErrorCostsOneResult()
    {
        const auto broken = withVariable("SIMULATED_GPU", "broken");
        const Report report = run({"ReLU@8", "Unary(erf)@8", "ReLU@9"}, {"gpu:0"}, true);
        QCOMPARE(statusesOf(report), "ok failed ok");
        QVERIFY2(holds(report.results[1].reason.detail, "cudaErrorIllegalAddress"),
                 report.results[1].reason.detail.c_str());
    }

    void anOldCardHasNoBf16()
    {
        const Report report = run({"ReLU@8"}, {"gpu"}, true, "bf16");
        QCOMPARE(statusesOf(report), "ok unsupported");
        QVERIFY(holds(report.results[1].reason.detail, "compute capability 8"));
    }

    void onAnExclusiveGpuContendersGoOneAfterTheOther()
    {
        const QString lockFile = m_folder.filePath("holders");
        const auto exclusive = withVariable("SIMULATED_GPU_LOCK", QFile::encodeName(lockFile));
        const Report report = run({"ReLU@8", "Softmax@2x5", "ReLU@9"}, {"gpu:0"}, false, "f32", {"cuda", "cuda"});
        QCOMPARE(statusesOf(report), "ok ok ok ok ok ok");
        QCOMPARE(roundCountsOf(report), "3 3 3 3 3 3");
        const std::vector<Verdict> verdicts = verdictsOf(report.results);
        QCOMPARE(verdicts.size(), 3U);
        for (const Verdict& verdict : verdicts)
            QVERIFY(!verdict.comparison.isPaired);
        // A worker for each contender and round, and one for the roofs.
        QCOMPARE(QFileInfo(lockFile).size(), 2 * 3 + 1);
        QVERIFY(efficiencyOf(report, report.results[1]).value().bound);
    }

    void onAnExclusiveGpuPeersStillCheckEachOther()
    {
        const auto exclusive = withVariable("SIMULATED_GPU_LOCK", QFile::encodeName(m_folder.filePath("peers")));
        const QTemporaryDir noReference(helperPath("cuda-XXXXXX"));
        QVERIFY(QFile::link(m_worker, workerProgram(noReference.path(), "cuda")));
        const Workers workers = discoverWorkers(noReference.path(), {m_worker});
        Selection selection = selectionOf({"ReLU@8", "ReLU@9"}, {"cuda", "cuda-2"});
        selection.devices = {"gpu:0"};
        const Report report = runReport(planRun(selection, workers), workers, {});
        QCOMPARE(statusesOf(report), "ok ok ok ok");
        for (const Result& result : report.results)
            QVERIFY(result.check.value().status == CheckStatus::Passed && result.check->against == OracleKind::Peers);
    }

    void aDriverWithoutGpusHasItsOwnReason()
    {
        const auto absent = withVariable("SIMULATED_GPU", "absent");
        QCOMPARE(discoverWorkers(m_folder.path()).find("cuda")->obstacle.value().reason.code,
                 std::string(reasons::noDevice));
    }

    void aMissingGpuIsExplainedAndIsNoFailure()
    {
        if (!QFile::exists(workerPath("onednn")))
            QSKIP("The oneDNN worker was not built.");
        const auto noGpus = withVariable("CUDA_VISIBLE_DEVICES", "-1");
        const Ending ending = runProgram(programPath(), {"run", "--layers", "Dense", "--shapes", "small", "--backends",
                                                         "onednn,cuda", "--devices", "cpu,gpu", "--check-only"});
        QCOMPARE(ending.status, 0);
        QVERIFY2(ending.output.contains("driver"), qPrintable(ending.output));
        QCOMPARE(runProgram(workerPath("cuda"), {"--self-test"}).status, 77);
        QCOMPARE(runProgram(workerPath("cuda"), {"--selftest"}).status, 2);
        QCOMPARE(runProgram(workerPath("cuda"), {"--self-test", "--seconds=x"}).status, 2);
    }

    /// The ratios mean nothing here, so neither does the exit status.
    void theSelfTestSumsUpWhatItRan()
    {
        const QString output = runProgram(m_worker, {"--self-test", "--quick", "gpu:1"}).output;
        for (const char* part :
             {"cudnn: 9.", "Testing gpu:1, Second simulated GPU", "cases, 0 faults", "over cublasLtMatmul",
              "over cudnnConvolutionForward", "GPU time over wall time", "with a cold L2 cache"})
            QVERIFY2(output.contains(part), qPrintable(output));
    }

    void theSelfTestNamesWhatFails()
    {
        const auto idle = withVariable("SIMULATED_GPU", "idle");
        const Ending ending = runProgram(m_worker, {"--self-test", "--quick"});
        QCOMPARE(ending.status, 1);
        QVERIFY2(ending.output.contains("Fault: FromData@4x8, forward") && ending.output.contains("FAILED"),
                 qPrintable(ending.output));
    }

private:
    Report run(const std::vector<std::string>& cases, const std::vector<std::string>& devices, bool onlyChecks = false,
               const std::string& type = "f32", const std::vector<std::string>& backends = {"cuda"}) const
    {
        Selection selection = selectionOf(cases, backends);
        selection.devices = devices;
        selection.dataTypes = {type};
        selection.checkOnly = onlyChecks;
        const Workers workers = discoverWorkers(m_folder.path());
        return runReport(planRun(selection, workers), workers, {});
    }

    QString m_worker = workerProgram(helperPath("simulated"), "cuda");
    QTemporaryDir m_folder{helperPath("cuda-XXXXXX")};
};

QTEST_GUILESS_MAIN(CudaRunTest)
#include "cuda_run_test.moc"
