/// The GPU check, on a simulated GPU and without any.
#include "core/catalog/layers/catalog.h"
#include "core/gpu_check/gpu_check.h"
#include "core/gpu_check/report_lines.h"
#include "core/report/files/report_json.h"
#include "core/text/strings.h"
#include "tests/app/program.h"
#include "tests/run/trial.h"
#include "tests/support/variables.h"

#include <QDir>
#include <QSysInfo>

#include <archive.h>
#include <archive_entry.h>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

std::map<std::string, std::string> unzipped(const QString& path)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> zip(archive_read_new(), archive_read_free);
    archive_read_support_format_zip(zip.get());
    archive_read_open_filename(zip.get(), qPrintable(path), 4096);
    std::map<std::string, std::string> files;
    for (archive_entry* entry = nullptr; archive_read_next_header(zip.get(), &entry) == ARCHIVE_OK;) {
        std::string& content = files[archive_entry_pathname(entry)] = std::string(archive_entry_size(entry), ' ');
        archive_read_data(zip.get(), content.data(), content.size());
    }
    return files;
}

/// A folder with the simulated worker, in which nothing else is found on the path.
class Bench
{
public:
    Bench()
    {
        QFile::link(workerPath("reference"), workerProgram(m_folder.path(), "reference"));
        QFile::link(workerProgram(helperPath("simulated"), "cuda"), workerProgram(m_folder.path(), "cuda"));
        check.selection = {.layers = {&findLayer("Dense"), &findLayer("Unary")}, .shapes = {ShapeSize::Small}};
    }

    /// It stands in for NVIDIA's, and finds the program to run in "$1".
    void installSanitizer(const std::string& script) const
    {
        const QString file = m_folder.filePath("compute-sanitizer");
        writeFile(file, "#!/bin/sh\necho \"tool $2\"\nshift 10\n" + script + '\n');
        QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

    GpuOutcome run(const std::vector<GpuPart>& parts)
    {
        const auto path = withVariable("PATH", QFile::encodeName(m_folder.path()));
        check.workerFolder = m_folder.path();
        check.parts = parts;
        Findings findings(zipFile(), Findings::Form::Zip, [this](const std::string& line) { summary += line + '\n'; });
        return checkGpu(check, findings);
    }

    QString zipFile() const { return m_folder.filePath("found.zip"); }

    GpuCheck check;
    std::string summary;

private:
    QTemporaryDir m_folder{helperPath("gpu check-XXXXXX")};
};

Result timed(const char* text, const char* backend, double time, Origin origin = Origin::Library)
{
    return {.caseText = text,
            .contender = {.backend = backend},
            .status = Status::Ok,
            .implementation = {.origin = origin},
            .stats = Summary{time, time, time, time}};
}

} // namespace

#define VERIFY_SAYS(bench, part) QVERIFY2(holds((bench).summary, part), (bench).summary.c_str())

class GpuCheckTest : public QObject
{
    Q_OBJECT

private slots:
    void oneFileHoldsTheSummaryAndOrdinaryReports()
    {
        Bench bench;
        QCOMPARE(bench.run({GpuPart::Race, GpuPart::Layers}), GpuOutcome::Passed);
        for (const char* part :
             {"Checking gpu:0 Simulated GPU", "CUDA, fused bf16: 4 of 4 right", "CUDA, fused tf32: 4 of 4 right",
              "CUDA, graph f32: 2 of 2 right", "\nlayers: PASSED", "\nrace: SKIPPED", "\nPASSED after"})
            VERIFY_SAYS(bench, part);
        QCOMPARE_LT(bench.summary.find("Part layers"), bench.summary.find("Part race"));
        const std::map files = unzipped(bench.zipFile());
        QCOMPARE(files.size(), 3U);
        QCOMPARE(files.at("summary.txt"), bench.summary);
        QCOMPARE(parseReport(files.at("layers.json")).results.size(), 16U);
        const Report race = parseReport(files.at("race.json"));
        QCOMPARE(roundCountsOf(race), "3 3");
        QCOMPARE(race.machine.host, std::string());
    }

    void aWrongKernelIsNamedAndTheOtherPartsGoOn()
    {
        const auto wrong = withVariable("SIMULATED_GPU", "wrong");
        Bench bench;
        bench.installSanitizer("echo clean");
        QCOMPARE(bench.run({GpuPart::Layers, GpuPart::Bare, GpuPart::Sanitizer}), GpuOutcome::Failed);
        for (const char* part : {"Fault: Unary(op=tanh)@1x64, forward", "(own kernel: map", "fused f32: 2 of 4 right",
                                 "\nlayers: FAILED", "reported over bare", "\nsanitizer: PASSED", "\nFAILED after"})
            VERIFY_SAYS(bench, part);
    }

    void theSanitizerRunsTheWorkerWithEachTool()
    {
        Bench bench;
        bench.installSanitizer(R"("$@" && exit 3)");
        QCOMPARE(bench.run({GpuPart::Sanitizer}), GpuOutcome::Failed);
        for (const char* part : {"tool memcheck", "tool racecheck", "cases for GPUs", "PASSED: 0 faults"})
            VERIFY_SAYS(bench, part);
    }

    void whatHangsOrRunsOutOfTimeIsIncomplete()
    {
        Bench bench;
        bench.installSanitizer("/bin/sleep 1000");
        bench.check.timeLimit = std::chrono::seconds(2);
        QCOMPARE(bench.run({GpuPart::Cases, GpuPart::Sanitizer}), GpuOutcome::Incomplete);
        for (const char* part : {"\ncases: INCOMPLETE", "It was stopped here.", "\nsanitizer: INCOMPLETE"})
            VERIFY_SAYS(bench, part);
    }

    void whatTheSanitizerHasFoundCountsEvenIfTheTimeRunsOut()
    {
        Bench bench;
        bench.installSanitizer("echo '========= Invalid __global__ write of size 4 bytes'; echo INCOMPLETE; exit 1");
        QCOMPARE(bench.run({GpuPart::Sanitizer}), GpuOutcome::Failed);
        bench.installSanitizer("echo '========= Error: Device not supported.'; echo 'Fault: all'; exit 1");
        QCOMPARE(bench.run({GpuPart::Sanitizer}), GpuOutcome::Skipped);
    }

    void aFrameworkThatIsBrokenOrRunsNothingIsNoPass()
    {
        Bench bench;
        bench.check.interpreters = {"/bin/false"};
        QCOMPARE(bench.run({GpuPart::Race}), GpuOutcome::Failed);
        Report report;
        report.results = {timed("A@1", "cuda", 2), timed("A@1", "jax", 4)};
        QCOMPARE(gpuOutcomeOf(report), GpuOutcome::Passed);
        report.results[1].status = Status::Unsupported;
        QCOMPARE(gpuOutcomeOf(report), GpuOutcome::Incomplete);
    }

    void oneUncheckedResultAmongRightOnesIsNoPass()
    {
        Report report;
        report.results = {timed("A@1", "cuda", 2), timed("B@1", "cuda", 2)};
        report.results[0].check = report.results[1].check = Check{.status = CheckStatus::Passed};
        QCOMPARE(gpuOutcomeOf(report), GpuOutcome::Passed);
        report.results[1].check = Check{.status = CheckStatus::Skipped};
        QCOMPARE(gpuOutcomeOf(report), GpuOutcome::Incomplete);
    }

    void theSelfTestIsJudgedByWhatItRecordsAndNotByWhatItPrints()
    {
        Bench bench;
        const std::string findFile = R"(for word; do file=${word#--outcome-file=}; done; )";
        bench.installSanitizer(findFile + R"(echo INCOMPLETE >> "$file"; echo 'Fault: only a word'; exit 1)");
        QCOMPARE(bench.run({GpuPart::Sanitizer}), GpuOutcome::Incomplete);
        bench.installSanitizer(findFile + R"(printf 'FAILED\nINCOMPLETE\n' >> "$file"; exit 1)");
        QCOMPARE(bench.run({GpuPart::Sanitizer}), GpuOutcome::Failed);

        const auto idle = withVariable("SIMULATED_GPU", "idle");
        bench.installSanitizer(R"("$@" > /dev/null; exit 0)");
        QCOMPARE(bench.run({GpuPart::Sanitizer}), GpuOutcome::Failed);
    }

    void aCaseWithoutWorkIsSetAgainstNoFramework()
    {
        Report report;
        report.results = {timed("A@1", "cuda", 2), timed("A@1", "jax", 4), timed("Flatten@1x1", "cuda", 1),
                          timed("Flatten@1x1", "jax", 1000)};
        report.results[2].cost = report.results[3].cost = Cost{};
        QVERIFY(holds(rivalryLines(report).at(0), "geometric mean of 1: 0.5"));
    }

    void theSummaryNamesNoHostOrFolder()
    {
        Bench bench;
        const std::string host = QSysInfo::machineHostName().toStdString();
        bench.installSanitizer("echo 'On " + host + ", /home/someone/secret/lib.so failed'");
        bench.run({GpuPart::Sanitizer});
        VERIFY_SAYS(bench, "lib.so failed");
        QVERIFY2(!holds(bench.summary, "secret") && !holds(bench.summary, "On " + host + ','), bench.summary.c_str());
    }

    void anUnknownGpuIsRefusedBeforeAnythingIsWritten()
    {
        Bench bench;
        bench.check.device = "gpu:7";
        QVERIFY_THROWS_EXCEPTION(InputError, bench.run({}));
        QVERIFY(!QFile::exists(bench.zipFile()));
    }

    void eachCaseIsSetAgainstItsFastestFramework()
    {
        Report report;
        report.results = {timed("A@1", "cuda", 2),  timed("A@1", "jax", 4),
                          timed("A@1", "torch", 8), timed("B@1", "cuda", 8, Origin::Own),
                          timed("B@1", "jax", 5),   timed("B@1", "torch", 1),
                          timed("C@1", "cuda", 3)};
        const std::vector<std::string> lines = rivalryLines(report);
        QCOMPARE(lines.size(), 3U);
        QVERIFY2(holds(lines[0], "geometric mean of 2: 2") && holds(lines[1], "B@1, forward: 8") &&
                     holds(lines[1], "PyTorch") && holds(lines[2], "geometric mean of 1: 0.5"),
                 joined(lines, "\n").c_str());
    }

    void withoutAGpuTheCommandSaysSo()
    {
        Shell shell;
        shell.environment.insert("CUDA_VISIBLE_DEVICES", "-1");
        const ProgramRun ending = shell.run("gpu-check");
        QCOMPARE(ending.status, 77);
        QVERIFY2(ending.output.contains("There is no GPU that can be checked.\nSKIPPED"), qPrintable(ending.output));
        const QStringList files = QDir(shell.path(".")).entryList({"gpu-check-*.zip"});
        QVERIFY2(files.size() == 1 && ending.errors.contains(files[0]), qPrintable(ending.errors));
        QCOMPARE(shell.run("gpu-check --folder new/out").status, 77);
        QCOMPARE(QString::fromStdString(readTextFile(shell.path("new/out/summary.txt"))).section(u'\n', 0, -3),
                 ending.output.section(u'\n', 0, -3));
        for (const char* misuse :
             {"--parts rase", "--output a.zip --folder b", "--output no/folder.zip", "--time-limit 0"})
            QCOMPARE(shell.run(QString("gpu-check ") + misuse).status, 2);
    }
};

QTEST_GUILESS_MAIN(GpuCheckTest)
#include "gpu_check_test.moc"
