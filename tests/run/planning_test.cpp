/// All that is decided without a process or a clock: the CPUs, the plan and the machine's warnings.
#include "core/catalog/layers/catalog.h"
#include "core/host/host.h"
#include "core/host/stream_tail.h"
#include "core/host/topology.h"
#include "core/planning/plan.h"
#include "core/planning/selection/command_text.h"
#include "core/report/data/anonymity.h"
#include "core/report/files/report_json.h"
#include "core/text/json.h"
#include "tests/support/refusals.h"

#include <QDir>
#include <QTemporaryDir>

#include <numeric>
#include <random>

using namespace layerbench;
using namespace std::chrono_literals;
using testing::expectRefusal;
using Cpus = std::vector<int>;
using Names = std::vector<std::string>;

namespace {

class FakeSystem
{
public:
    void write(const QString& path, const QString& text) const
    {
        QFile file(m_root.path() + path);
        QDir().mkpath(QFileInfo(file).path());
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text.toUtf8() + '\n');
    }
    void write(int cpu, const QString& path, const QString& text) const
    {
        write(QString("/sys/devices/system/cpu/cpu%1/%2").arg(cpu).arg(path), text);
    }
    void writeEach(const QString& path, const QStringList& texts) const
    {
        for (int cpu = 0; cpu < texts.size(); ++cpu)
            write(cpu, path, texts[cpu]);
    }
    Host host() const { return Host(m_root.path()); }

private:
    QTemporaryDir m_root;
};

Workers exampleWorkers(bool withGpus = false)
{
    const Description onednn{
        .version = "3.1", .devices = {{"cpu"}}, .modes = {"graph", "eager"}, .canEvictCaches = true};
    BackendInfo cuda{.name = "cuda", .description = {.devices = {{"gpu:0", "A"}, {"gpu:1", "B"}}}};
    if (!withGpus) {
        cuda.description = {.unavailable = Reason{reasons::noDriver}};
        cuda.obstacle = {.reason = {reasons::noDriver}};
    }
    return {.backends = {{.name = "onednn", .description = onednn},
                         {.name = "eigen", .description = {.devices = {{"cpu"}}}},
                         cuda}};
}

/// "onednn cpu graph f32", with the reason's code after it for one that cannot run.
QStringList contendersOf(Selection selection, const Workers& workers = exampleWorkers())
{
    selection.cases = {parseCase("Softmax@2x3")};
    QStringList contenders;
    for (const Result& result : planRun(selection, workers).results) {
        const Contender& each = result.contender;
        const std::string text =
            Message("%1 %2 %3 %4 %5").arg(each.backend, each.device, each.mode, each.dataType, result.reason.code);
        contenders << QString::fromStdString(text).trimmed();
    }
    return contenders;
}

} // namespace

class PlanningTest : public QObject
{
    Q_OBJECT

private slots:
    void aHalfTypeMovesHalfTheBytesExceptForIds()
    {
        const Description both{.devices = {{"cpu"}}, .dataTypes = {"f32", "bf16"}};
        Selection selection;
        selection.cases = {parseCase("Softmax@2x3"), parseCase("Embedding(100, 8)@1x5")};
        selection.dataTypes = {"f32", "bf16"};
        std::vector<double> bytes;
        for (const Result& result : planRun(selection, {.backends = {{.name = "onednn", .description = both}}}).results)
            bytes.push_back(result.cost->bytes);
        // 6 numbers in and 6 out; then 5 ids, and 40 numbers read and written.
        QCOMPARE(bytes, (std::vector<double>{12 * 4, 12 * 2, 5 * 4 + 80 * 4, 5 * 4 + 80 * 2}));
    }

    void cpuListsKeepTheirOrder()
    {
        QCOMPARE(parseCpuList("8, 0-3,2"), (Cpus{8, 0, 1, 2, 3}));
        QCOMPARE(cpuListText(Cpus{8, 0, 1, 2, 3, 5}), "8,0-3,5");
        for (const char* text : {"", "a", "-1", "1-", "3-1", "1,,2", "1 2", "0-99999999999"})
            expectRefusal(parseCpuList, text, {"no list of CPUs"});

        std::mt19937 random(1);
        for (int trial = 0; trial < 200; ++trial) {
            Cpus cpus(12);
            std::iota(cpus.begin(), cpus.end(), 0);
            std::shuffle(cpus.begin() + trial % 12, cpus.end(), random);
            cpus.resize(1 + random() % 12);
            QCOMPARE(parseCpuList(cpuListText(cpus)), cpus);
        }
    }

    void performanceCoresComeFirstAndSiblingsLast()
    {
        const FakeSystem intel;
        intel.writeEach("topology/thread_siblings_list", {"0-1", "0-1", "2-3", "2-3", "4", "5"});
        intel.write("/sys/devices/cpu_atom/cpus", "4-5");
        QCOMPARE(intel.host().topology({0, 1, 2, 3, 4, 5}).cpus, (Cpus{0, 2, 4, 5, 1, 3}));
        QCOMPARE(intel.host().topology({0, 1, 2, 3, 4, 5}).defaultThreads, 2);
        QCOMPARE(intel.host().topology({2, 3, 4}).defaultThreads, 1);
        QCOMPARE(intel.host().topology({4, 5}).defaultThreads, 2);

        const FakeSystem arm;
        arm.writeEach("cpu_capacity", {"400", "400", "1000", "1024"});
        QCOMPARE(arm.host().topology({0, 1, 2, 3}).cpus, (Cpus{2, 3, 0, 1}));
        QCOMPARE(FakeSystem().host().topology({0, 1, 2}).defaultThreads, 3);
        QCOMPARE(FakeSystem().host().topology({}).defaultThreads, 1);
    }

    void controlGroupsLimitThreadsAndMemory()
    {
        const FakeSystem second;
        second.write("/proc/self/cgroup", "0::/outer/inner");
        second.write("/proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB");
        QCOMPARE(second.host().availableMemory(), 8'192'000);
        second.write("/sys/fs/cgroup/outer/inner/cpu.max", "max 100000");
        second.write("/sys/fs/cgroup/outer/cpu.max", "250000 100000");
        second.write("/sys/fs/cgroup/outer/inner/memory.max", "max");
        second.write("/sys/fs/cgroup/outer/memory.max", "5000");
        second.write("/sys/fs/cgroup/outer/memory.stat", "anon_thp 7\nanon 1000\nfile 3000");
        QCOMPARE(second.host().topology({0, 1, 2, 3}).defaultThreads, 2);
        QCOMPARE(second.host().availableMemory(), 4000);

        const FakeSystem first;
        first.write("/proc/self/cgroup", "4:memory:/\n3:cpu,cpuacct:/job");
        first.write("/sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "50000");
        first.write("/sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000");
        first.write("/sys/fs/cgroup/memory/memory.limit_in_bytes", "7000");
        QCOMPARE(first.host().topology({0, 1, 2, 3}).defaultThreads, 1);
        QCOMPARE(first.host().availableMemory(), 7000);
        QVERIFY(!FakeSystem().host().availableMemory());
    }

    void aSharedCacheCountsOnce()
    {
        const FakeSystem system;
        const auto addCache = [&](const QString& folder, const QString& level, const QString& type, const QString& size,
                                  const QStringList& owners) {
            system.writeEach(folder + "/level", {level, level});
            system.writeEach(folder + "/type", {type, type});
            system.writeEach(folder + "/size", {size, size});
            system.writeEach(folder + "/shared_cpu_list", owners);
        };
        addCache("cache/index0", "1", "Data", "48K", {"0", "1"});
        addCache("cache/index1", "1", "Instruction", "32K", {"0", "1"});
        addCache("cache/index2", "2", "Unified", "1024K", {"0-1", "0-1"});
        QCOMPARE(system.host().cacheSizes(Cpus{0, 1}), (std::vector<std::int64_t>{98'304, 1'048'576}));
    }

    void powerSavingAndTheBatteryAreWarnedOf()
    {
        const FakeSystem system;
        system.writeEach("cpufreq/scaling_governor", {"performance", "powersave", "powersave"});
        system.write(2, "cpufreq/energy_performance_preference", "balance_performance");
        system.write("/sys/class/power_supply/mouse/status", "Discharging");
        system.write("/sys/class/power_supply/mouse/scope", "Device");
        QVERIFY(system.host().powerWarnings(Cpus{0, 2}).empty());
        QCOMPARE(system.host().powerWarnings(Cpus{0, 1}).at(0).code, reasons::powerSaving);
        system.write("/sys/class/power_supply/BAT0/status", "Discharging");
        QCOMPARE(system.host().powerWarnings(Cpus{0}).at(0).code, reasons::onBattery);
    }

    void aVirtualMachineIsKnownByItsProcessorsFlag()
    {
        const FakeSystem system;
        system.write("/proc/cpuinfo", "flags\t\t: fpu avx2");
        QVERIFY(!system.host().isVirtual());
        system.write("/proc/cpuinfo", "flags\t\t: fpu hypervisor avx2");
        QVERIFY(system.host().isVirtual());
    }

    void theDefaultsAreThoseOfTheContract()
    {
        QCOMPARE(contendersOf({}), (QStringList{"onednn cpu graph f32", "eigen cpu graph f32"}));
        QCOMPARE(contendersOf({}, exampleWorkers(true)).mid(2),
                 (QStringList{"cuda gpu:0 graph f32", "cuda gpu:1 graph f32"}));

        const Layer& dense = findLayer("Dense");
        for (const Selection& selection :
             {Selection{{&dense}}, Selection{.layers = {&dense}, .shapes = {}, .passes = {}}}) {
            const Result result = planRun(selection, exampleWorkers()).results.at(0);
            QCOMPARE(result.caseText, parseCase(dense.preset(ShapeSize::Normal).text).text());
            QCOMPARE(result.pass, Pass::Forward);
            QCOMPARE(result.contender.threads, ownTopology().defaultThreads);
            QCOMPARE(result.plannedRounds, 5);
            QVERIFY(result.isWaiting());
        }
        QVERIFY(roundsOf(Effort::Quick) == 3 && roundsOf(Effort::Thorough) == 10);
    }

    void onlyABackendThatIsNamedTwiceRunsTwice()
    {
        QCOMPARE(contendersOf({.backends = {"onednn", "oneDNN"}}),
                 (QStringList{"onednn cpu graph f32", "onednn#2 cpu graph f32"}));
        const Selection repeating{.cases = {parseCase("Dense(3)@2x2"), parseCase("dense(units=3)@2x2")},
                                  .passes = {Pass::Forward, Pass::Forward},
                                  .backends = {"eigen"},
                                  .devices = {"cpu", "CPU"},
                                  .modes = {"graph", "graph"},
                                  .threads = {1, 1}};
        QCOMPARE(planRun(repeating, exampleWorkers()).results.size(), 1U);
    }

    void aListedValueAppliesToTheBackendsThatHaveIt()
    {
        QCOMPARE(contendersOf({.modes = {"eager", "graph"}}),
                 (QStringList{"onednn cpu eager f32", "onednn cpu graph f32", "eigen cpu graph f32"}));
        QCOMPARE(contendersOf({.modes = {"eager"}}), QStringList{"onednn cpu eager f32"});
        QCOMPARE(contendersOf({.backends = {"eigen"}, .modes = {"eager"}}),
                 QStringList{"eigen cpu eager f32 unsupported"});
        QCOMPARE(contendersOf({.devices = {"gpu"}}, exampleWorkers(true)).size(), 2);
        QCOMPARE(contendersOf({.devices = {"gpu:1"}}, exampleWorkers(true)), QStringList{"cuda gpu:1 graph f32"});
        QCOMPARE(contendersOf({.backends = {"onednn", "eigen"}, .cache = CacheState::Cold}),
                 (QStringList{"onednn cpu graph f32", "eigen cpu graph f32 unsupported"}));

        const Selection selection{.cases = {parseCase("Softmax@2x3")}, .modes = {"Graph", "fused"}};
        QCOMPARE(unusedChoices(selection, planRun(selection, exampleWorkers())), Names{"fused"});
    }

    void aGpuThatCannotBeEmptiedLeavesTheCpuItsColdCaches()
    {
        Workers workers = exampleWorkers();
        workers.backends[0].description.devices.push_back({.id = "gpu:0", .canEvictCaches = false});
        QCOMPARE(contendersOf({.backends = {"onednn"}, .cache = CacheState::Cold}, workers),
                 (QStringList{"onednn cpu graph f32", "onednn gpu:0 graph f32 unsupported"}));
    }

    void aDataTypeThatABackendLacksIsUnsupported()
    {
        Workers workers = exampleWorkers();
        workers.backends[0].description.dataTypes = {"f32", "bf16"};
        QCOMPARE(contendersOf({.dataTypes = {"bf16"}}, workers),
                 (QStringList{"onednn cpu graph bf16", "eigen cpu graph bf16 unsupported"}));
        QCOMPARE(contendersOf({.backends = {"eigen"}, .dataTypes = {"f32", "BF16", "bf16"}}, workers),
                 (QStringList{"eigen cpu graph f32", "eigen cpu graph bf16 unsupported"}));
    }

    void aDataTypeThatOnlyAWorkerKnowsIsRefusedByNameAndBlocksNoOther()
    {
        Workers workers = exampleWorkers();
        workers.backends[0].description.dataTypes = {"f8"};
        const Report report = planRun({.cases = {parseCase("Softmax@2x3")}, .backends = {"onednn", "eigen"}}, workers);
        QCOMPARE(report.results.at(0).status, Status::Unsupported);
        QVERIFY(report.results[0].reason.detail.starts_with("Its data type f8 is unknown"));
        QVERIFY(!report.results[0].cost);
        QVERIFY(report.results.at(1).hasWork());
    }

    void aWorkerGetsOnlyTheWorkloadsAndPassesOfItsHello()
    {
        Workers workers = exampleWorkers();
        workers.backends[0].description.passes = {"backward"};
        QCOMPARE(contendersOf({}, workers), (QStringList{"onednn cpu graph f32 unsupported", "eigen cpu graph f32"}));
        workers.backends[0].description.workloads = {"model", "future"};
        const Report report = planRun({.cases = {parseCase("Softmax@2x3")}}, workers);
        QCOMPARE(report.results.at(0).reason.detail, "It takes no workload 'layer', only model, future.");
        QVERIFY(report.results.at(1).hasWork());
    }

    void aBackendsNameFallsIntoItsParts()
    {
        const auto partsOf = [](std::string_view name) {
            const BackendId id = BackendId::of(name);
            return Message("%1|%2|%3|%4|%5").arg(id.library, id.environment, id.copy, id.withoutCopy(), id.text());
        };
        QCOMPARE(partsOf("eigen"), "eigen|||eigen|eigen");
        QCOMPARE(partsOf("eigen#2"), "eigen||2|eigen|eigen#2");
        QCOMPARE(partsOf("jax@old"), "jax|old||jax@old|jax@old");
        QCOMPARE(partsOf("jax@old#12"), "jax|old|12|jax@old|jax@old#12");
    }

    void aBatchSizeReachesEveryCaseAndEqualOnesRunOnce()
    {
        const Report report = planRun({.layers = {&findLayer("Softmax")},
                                       .shapes = {ShapeSize::Small},
                                       .cases = {parseCase("Dense(3)@9x2")},
                                       .sweeps = {parseSweep("Dense({3,4})@{1..8}x2")},
                                       .batch = 5,
                                       .backends = {"eigen"}},
                                      exampleWorkers());
        QCOMPARE(report.results.size(), 3U);
        QVERIFY(report.results[0].caseText.starts_with("Softmax@5x"));
        QCOMPARE(report.results[1].caseText, "Dense(units=3)@5x2");
        QCOMPARE(report.results[2].caseText, "Dense(units=4)@5x2");
        QVERIFY(report.command.find(" --case 'Dense({3,4})@{1..8}x2' --batch 5 ") != std::string::npos);
    }

    void aLayersChiefArgumentsBecomeColumns()
    {
        const Report report =
            planRun({.cases = {parseCase("RandomMatMulSum(size=5, inner_iters=2)@1")}}, exampleWorkers());
        const Result& result = report.results.at(0);
        QCOMPARE(result.columns, (Properties{{"inner_iters", "2"}, {"size", "5"}}));
        QVERIFY(result.kind == WorkloadKind::Layer &&
                commandFor(flagsFor(report, result)).starts_with("layerbench run --case "));
    }

    void aMissingGpuIsReportedAndNothingFallsBack()
    {
        QCOMPARE(contendersOf({.devices = {"gpu"}}), QStringList{"cuda gpu graph f32 no_driver"});
        QCOMPARE(contendersOf({.backends = {"cuda"}}), QStringList{"cuda gpu graph f32 no_driver"});
        QCOMPARE(contendersOf({.devices = {"cpu", "gpu:0"}}).mid(2), QStringList{"cuda gpu:0 graph f32 no_driver"});
        QCOMPARE(contendersOf({.backends = {"eigen"}, .devices = {"gpu"}}),
                 QStringList{"eigen gpu graph f32 unsupported"});
    }

    void mistakesAreRefusedWithTheNearestName()
    {
        const auto expect = [](const Selection& selection, const std::string& phrase) {
            expectRefusal([&](const std::string&) { contendersOf(selection); }, phrase, {phrase});
        };
        expect({.backends = {"onedn"}}, "Did you mean 'onednn'?");
        expect({.devices = {"cpus"}}, "Did you mean 'cpu'?");
        expect({.modes = {"grpah"}}, "Did you mean 'graph'?");
        expect({.dataTypes = {"fp32"}}, "Did you mean 'f32'?");
        expect({.cpus = {9999}}, "CPU 9999");
        expect({.threads = {0}}, "0 threads");
        expect({.threads = {1, -1}}, "-1 threads");
        expect({.threads = {mostThreads + 1}}, "1025 threads");
    }

    void theReportRecordsCpusVersionsAndWarnings()
    {
        Workers workers = exampleWorkers(true);
        const int cpu = ownTopology().cpus.back();
        Report report = planRun({.cases = {parseCase("Softmax@2x3")}, .cpus = {cpu}}, workers);
        QCOMPARE(report.cpus, Cpus{cpu});
        QCOMPARE(report.results[0].contender.threads, 1);
        QCOMPARE(report.backends["onednn"]["version"], "3.1");
        QCOMPARE(report.machine.gpus["gpu:1"], "B");
        QVERIFY(report.warnings.empty());

        workers.backends[1].description.properties["optimised"] = "no";
        report = planRun({.threads = {2}, .cpus = {cpu}}, workers);
        QCOMPARE(report.warnings.at(0).code, reasons::oversubscribed);
        QCOMPARE(report.warnings.at(1).code, reasons::debugBuild);
    }

    void theCommandIsQuotedForTheShell()
    {
        const Selection selection{.cases = {parseCase("Dense(3)@2x2")}, .threads = {1}, .tags = {{"who", "it's $me"}}};
        QCOMPARE(planRun(selection, exampleWorkers()).command,
                 "layerbench run --case 'Dense(units=3)@2x2' --passes forward --backends onednn,eigen --threads 1 "
                 "--effort normal --tag 'who=it'\\''s $me'");
    }

    void aReportHoldsWhatWasAskedFor()
    {
        const Selection selection{
            .cases = {parseCase("Dense(3)@2x2")}, .threads = {1}, .checkOnly = true, .tags = {{"note", "no --cpus 0"}}};
        const Report report = parseReport(reportText(planRun(selection, exampleWorkers())));
        QCOMPARE(jsonText(reportJson(report).at("selection")),
                 R"({"backends":["onednn","eigen"],"case":["Dense(units=3)@2x2"],"check-only":[],)"
                 R"("passes":["forward"],"tag":["note=no --cpus 0"],"threads":["1"]})");
        const auto repeatsCpus = [](const Report& run) {
            return std::ranges::count(flagsFor(run, run.results.at(0)), "cpus", &RunFlag::name) > 0;
        };
        QVERIFY(!repeatsCpus(report));
        QVERIFY(repeatsCpus(planRun({.cases = selection.cases, .cpus = {ownTopology().cpus[0]}}, exampleWorkers())));
    }

    void anImportedResultThatNamesAFunctionCanBeSaved()
    {
        const Report report =
            parseReport(R"({"format": "layerbench-report", "version": 1, "results": [)"
                        R"({"case": "a", "status": "ok", "imported_from": "x", "function": "f.py:g"}]})");
        QVERIFY(parseReport(reportText(report)).results.at(0).isImported());
    }

    void anAnonymousSelectionNamesNoFolder()
    {
        const Report report = planRun({.tags = {{"build", "/srv/secret/a.so"}}}, exampleWorkers());
        QVERIFY(reportText(withoutNames(report)).find("secret") == std::string::npos);
    }

    void aReportOfTheFirstReleaseGetsItsSelectionFromItsCommand()
    {
        const Names pieces{"'", " ", "--cpus", ",", "; ", "\\", "a", "é", "-", "\n", "$"};
        std::mt19937 random(1);
        for (int trial = 0; trial < 200; ++trial) {
            Selection selection{.cases = {parseCase("Add@2x2,2x2")}, .threads = {1, 2}, .checkOnly = trial % 2 == 0};
            for (int piece = 0; piece < trial % 12; ++piece)
                selection.tags["text"] += pieces[random() % pieces.size()];
            const Report report = planRun(selection, exampleWorkers());
            Json old = reportJson(report);
            old.erase("selection");
            QVERIFY2(parseReport(jsonText(old)).selection == report.selection, report.command.c_str());
        }
    }

    void aTailKeepsTheLastLinesHoweverTheyArrive()
    {
        StreamTail tail;
        tail.append(std::string(1 << 20, 'x'));
        QCOMPARE_LT(tail.text().size(), 400U);
        for (int line = 1; line <= 100; ++line) {
            tail.append("\n\x1bline ");
            tail.append(std::to_string(line));
        }
        QVERIFY(tail.text().starts_with(" line 81\n") && tail.text().ends_with("\n line 100"));
    }
};

QTEST_GUILESS_MAIN(PlanningTest)
#include "planning_test.moc"
