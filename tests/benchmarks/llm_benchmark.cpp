/// Language models: reported times over those of plain loops, how near decoding comes to the memory roof, and what the
/// suite takes. `llm [loops|growth|suite]...` runs only some of these.
#include "core/host/folders.h"
#include "core/host/host.h"
#include "core/planning/plan.h"
#include "core/planning/selection/suites.h"
#include "core/protocol/probe.h"
#include "core/report/analysis/efficiency.h"
#include "core/run/scheduler.h"
#include "core/stats/comparison.h"
#include "tests/benchmarks/bare_process.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/python_loop.h"

#include <thread>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr std::array backends{"onednn", "onnxruntime", "pytorch"};

Report planOf(const Workers& workers, const std::vector<std::string>& texts, int rounds)
{
    Selection selection{.backends = {backends.begin(), backends.end()}, .devices = {std::string(cpuDevice)}};
    for (const std::string& text : texts)
        selection.sweeps.push_back(parseSweep(text));
    Report plan = planRun(selection, workers);
    for (Result& result : plan.results)
        result.plannedRounds = rounds;
    return plan;
}

std::string attentionOn(const char* contexts)
{
    return Message("CachedAttention(context=%1)@1x1x32x128,1x1x8x128,1x1x8x128").arg(contexts);
}

QString copiesOf(const Result& result)
{
    return QString::number(result.metrics[Metric::WeightCopies].value());
}

/// Of the roofs' own probe, in bytes per nanosecond.
double readRate(const Workers& workers, const Result& like, const std::vector<int>& cpus)
{
    const int threads = like.contender.threads;
    const double all = like.cost.value().bytes * like.metrics[Metric::WeightCopies].value();
    const std::int64_t share = static_cast<std::int64_t>(all) / threads / roofs::grain * roofs::grain;
    WorkerProcess probe(workerProgram(workers.folder, "roofs"));
    probe.ask(HelloRequest{Contender{.backend = "roofs", .threads = threads}, cpus});
    probe.ask(PrepareRequest{Message("read@%1").arg(share)});
    return static_cast<double>(share * threads) / median(probe.ask(MeasureRequest{7, 1}).samples);
}

/// The results are case by case, in the order of the bare loops' cases.
void expectSpeeds(Figures& figures, const Report& report, const Samples& readRates)
{
    const auto bestOf = [&](std::size_t number) -> const Result& {
        return *std::ranges::min_element(std::span(report.results).subspan(number * backends.size(), backends.size()),
                                         {}, [](const Result& result) { return result.stats.value().median; });
    };
    // Other machines share the host's memory, so each round is held against the probe right after it.
    Samples shares;
    for (std::size_t round = 0; round < readRates.size(); ++round)
        shares.push_back(bestOf(0).cost.value().bytes / median(bestOf(0).rounds.at(round)) / readRates[round]);
    Figures::note("Memory roof for reading, GB/s", median(readRates));
    figures.expect("Best f32 Dense, share of that", median(shares), 0.8, HUGE_VAL);
    Figures::note("Its share in the report, of the best rate ever seen",
                  efficiencyOf(report, bestOf(0)).value().shareOfMemoryRoof.value());
    Figures::note("Best int8 Dense, speed-up over that", bestOf(0).stats->median / bestOf(1).stats->median);
    figures.expect("Best int4 Dense, speed-up over that", bestOf(0).stats->median / bestOf(2).stats->median, 3,
                   HUGE_VAL);
}

/// Each bare loop takes a turn right after its case's round, while the run waits.
void expectLoops(Figures& figures, const Workers& workers)
{
    constexpr std::array forms{"f32", "int8", "int4", "attention"};
    Report report =
        planOf(workers, {"Dense(8192, use_bias=False, quantization={None,int8,int4})@1x4096", attentionOn("2048")}, 32);
    QStringList bareCases;
    for (std::size_t number = 0; number < forms.size(); ++number)
        bareCases << (number < 3 ? forms.at(number) : "2048") +
                         (u':' + copiesOf(report.results[number * backends.size()]));
    std::map<std::string, std::optional<PythonLoop>> loops;
    const auto startLoops = [&] {
        for (const std::string backend : {"onnxruntime", "pytorch"}) {
            loops[backend].emplace(QStringList{SOURCE_FOLDER "/bare_decoding.py", backend.c_str()} + bareCases,
                                   report.cpus, backend == "pytorch");
        }
    };
    std::map<std::size_t, std::vector<Samples>> bare;
    Samples readRates;
    // A shared host's memory can change its speed from one second to the next. So the loops that need no start go
    // first.
    const auto takeTurns = [&](const Report& current, std::span<const std::size_t> changed, const Progress&) {
        std::vector<std::size_t> due(changed.begin(), changed.end());
        std::ranges::stable_partition(due, [&](std::size_t index) { return index % backends.size() > 0; });
        bool areLoopsOld = false;
        for (const std::size_t index : due) {
            const std::string& backend = current.results[index].contender.backend;
            const std::size_t number = index / backends.size();
            // oneDNN has no attention of its own that a loop could call.
            if (bare[index].size() >= current.results[index].rounds.size() || (backend == "onednn" && number == 3))
                continue;
            bare[index].push_back(
                backend == "onednn"
                    ? bareTimes(backend, bareCases[static_cast<int>(number)].toStdString(), current.cpus)
                    : loops.at(backend)->times(number));
            areLoopsOld = areLoopsOld || (index + 1 == current.results.size() && bare[index].size() % 8 == 0);
        }
        if (readRates.size() < current.results[0].rounds.size())
            readRates.push_back(readRate(workers, current.results[0], current.cpus));
        // As a run's workers are fresh in each round, so are these now and then: they get other pages of memory.
        if (areLoopsOld)
            startLoops();
    };
    startLoops();
    report = runReport(report, workers, {.observer = takeTurns});
    for (const std::size_t index : report.allIndices()) {
        const Result& result = report.results[index];
        const std::string name = Message("%1, %2: ").arg(result.contender.backend, forms.at(index / backends.size()));
        Figures::note(name + "reported median, microseconds", result.stats.value().median / 1000);
        if (bare[index].empty())
            continue;
        const Comparison comparison = comparePaired(bare[index], result.rounds);
        figures.expect(name + "reported over bare", comparison.ratio, 0.95, 1.05);
        Figures::note(name + "95% interval from", comparison.interval.value().low);
        Figures::note(name + "to", comparison.interval.value().high);
    }
    expectSpeeds(figures, report, readRates);
}

/// The plain loops show how much of a backend's growth is its kernel's own.
void expectGrowth(Figures& figures, const Workers& workers)
{
    const Report report = runReport(planOf(workers, {attentionOn("{512,8192}")}, 10), workers, {});
    for (std::size_t number = 0; number < backends.size(); ++number) {
        const Result& shorter = report.results[number];
        const Result& longer = report.results[number + backends.size()];
        const std::string& backend = shorter.contender.backend;
        figures.expect(backend + ": decode time for 16 times the context",
                       longer.stats.value().median / shorter.stats.value().median, 1, 16);
        if (backend == "onednn")
            continue;
        PythonLoop loop({SOURCE_FOLDER "/bare_decoding.py", backend.c_str(), "512:" + copiesOf(shorter),
                         "8192:" + copiesOf(longer)},
                        report.cpus, backend == "pytorch");
        Samples growths(10);
        std::ranges::generate(growths, [&] { return median(loop.times(1)) / median(loop.times(0)); });
        Figures::note(backend + ": the same in a plain loop", median(growths));
    }
}

/// On the default backends, at the default effort.
void expectSuite(Figures& figures)
{
    const Workers workers = discoverWorkers(QFileInfo(programPath()).path());
    const std::int64_t before = Host().availableMemory().value();
    std::atomic<std::int64_t> least = before;
    const std::jthread watcher([&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(100)))
            least = std::min(least.load(), Host().availableMemory().value());
    });
    const auto start = std::chrono::steady_clock::now();
    const Report report = runReport(planRun({.sweeps = loadSuite("llm").entries}, workers), workers, {});
    figures.expect("The suite, seconds", Seconds(std::chrono::steady_clock::now() - start).count(), 0, 300);
    figures.expect("The suite, most memory in GB", static_cast<double>(before - least) / 1e9, 0, 8);
    figures.expect("The suite, faults", report.hasFault() ? 1 : 0, 0, 0);
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    const auto isWanted = [&](const char* part) { return count == 1 || QCoreApplication::arguments().contains(part); };
    const Workers workers = workersWithKeras({"pytorch"});
    Figures figures;
    if (isWanted("loops"))
        expectLoops(figures, workers);
    if (isWanted("growth"))
        expectGrowth(figures, workers);
    if (isWanted("suite"))
        expectSuite(figures);
    return figures.exitStatus();
}
