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
#include "tests/benchmarks/figures.h"
#include "tests/keras/environment.h"

#include <thread>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr std::array backends{"onednn", "onnxruntime", "pytorch"};

std::string loopOf(const std::string& backend)
{
    return backend + "-loop";
}

Workers workersWithLoops()
{
    Workers workers = workersWithKeras({"pytorch"});
    for (const std::string backend : backends) {
        const QStringList loop =
            backend == "onednn"
                ? QStringList{helperPath("bare-projection")}
                : QStringList{kerasPython(), SOURCE_FOLDER "/decoding/bare_decoding.py", backend.c_str()};
        workers.backends.push_back(probed({.name = loopOf(backend),
                                           .program = kerasPython(),
                                           .arguments = QStringList{SOURCE_FOLDER "/decoding/loop_worker.py"} + loop,
                                           .isOutside = true},
                                          std::chrono::seconds(30), {}));
    }
    return workers;
}

/// A shared host's memory can change its speed from one second to the next. So each backend's plain loop is a rival in
/// the same run, and takes its turns in the same laps.
Report planOf(const Workers& workers, const std::vector<std::string>& texts, int rounds)
{
    Selection selection{.devices = {std::string(cpuDevice)}};
    for (const char* backend : backends)
        selection.backends.insert(selection.backends.end(), {backend, loopOf(backend)});
    for (const std::string& text : texts)
        selection.sweeps.push_back(parseSweep(text));
    Report plan = planRun(selection, workers);
    plan.effort.clear(); // and so no extra rounds
    // oneDNN has no attention of its own that a loop could call.
    std::erase_if(plan.results, [](const Result& result) {
        return result.contender.backend == loopOf("onednn") && result.layer != "Dense";
    });
    for (Result& result : plan.results) {
        result.plannedRounds = rounds;
        if (workers.find(result.contender.backend)->isOutside) {
            result.check = Check{.reason = "It has data of its own."};
            result.callsPerSample = 1;
        }
    }
    return plan;
}

/// Case by case. Throws if one has no time.
std::vector<Result> resultsOf(const Report& report, const std::string& backend)
{
    std::vector<Result> own;
    for (const Result& result : report.results) {
        if (!result.isTimed())
            throw std::runtime_error(
                Message("%1 on %2: %3").arg(result.caseText, result.contender.backend, result.reason.detail));
        if (result.contender.backend == backend)
            own.push_back(result);
    }
    return own;
}

std::string attentionOn(const char* contexts)
{
    return Message("CachedAttention(context=%1)@1x1x32x128,1x1x8x128,1x1x8x128").arg(contexts);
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

void expectSpeeds(Figures& figures, const Report& report, const Samples& readRates)
{
    const auto bestOf = [&](std::size_t form) {
        std::vector<Result> rivals;
        rivals.reserve(backends.size());
        for (const char* backend : backends)
            rivals.push_back(resultsOf(report, backend).at(form));
        return std::ranges::min(rivals, {}, [](const Result& result) { return result.stats->median; });
    };
    const Result floats = bestOf(0);
    // Other machines share the host's memory, so each round is held against the probe right after it.
    Samples shares;
    for (std::size_t round = 0; round < readRates.size(); ++round)
        shares.push_back(floats.cost.value().bytes / median(floats.rounds.at(round)) / readRates[round]);
    Figures::note("Memory roof for reading, GB/s", median(readRates));
    figures.expect("Best f32 Dense, share of that", median(shares), 0.8, HUGE_VAL);
    Figures::note("Its share in the report, of the best rate ever seen",
                  efficiencyOf(report, floats).value().shareOfMemoryRoof.value());
    Figures::note("Best int8 Dense, speed-up over that", floats.stats->median / bestOf(1).stats->median);
    figures.expect("Best int4 Dense, speed-up over that", floats.stats->median / bestOf(2).stats->median, 3, HUGE_VAL);
}

void expectLoops(Figures& figures, const Workers& workers)
{
    constexpr std::array forms{"f32", "int8", "int4", "attention"};
    Samples readRates;
    const auto probeMemory = [&](const Report& current, std::span<const std::size_t>, const Progress&) {
        if (readRates.size() < current.results[0].rounds.size())
            readRates.push_back(readRate(workers, current.results[0], current.cpus));
    };
    const std::string dense = "Dense(8192, use_bias=False, quantization={None,int8,int4})@1x4096";
    const Report report =
        runReport(planOf(workers, {dense, attentionOn("2048")}, 16), workers, {.observer = probeMemory});
    for (const char* backend : backends) {
        const std::vector<Result> reported = resultsOf(report, backend);
        const std::vector<Result> loops = resultsOf(report, loopOf(backend));
        for (std::size_t form = 0; form < forms.size(); ++form) {
            const std::string name = Message("%1, %2: ").arg(backend, forms.at(form));
            Figures::note(name + "reported median, microseconds", reported.at(form).stats->median / 1000);
            if (form >= loops.size())
                continue;
            const Comparison comparison = comparePaired(loops[form].rounds, reported[form].rounds);
            figures.expect(name + "reported over bare", comparison.ratio, 0.95, 1.05);
            Figures::note(name + "95% interval from", comparison.interval.value().low);
            Figures::note(name + "to", comparison.interval.value().high);
        }
    }
    expectSpeeds(figures, report, readRates);
}

/// The plain loops show how much of a backend's growth is its kernel's own.
void expectGrowth(Figures& figures, const Workers& workers)
{
    const Report report = runReport(planOf(workers, {attentionOn("{512,8192}")}, 10), workers, {});
    const auto growthOf = [](const std::vector<Result>& pair) { return pair[1].stats->median / pair[0].stats->median; };
    for (const std::string backend : backends) {
        figures.expect(backend + ": decode time for 16 times the context", growthOf(resultsOf(report, backend)), 1, 16);
        if (const std::vector<Result> loops = resultsOf(report, loopOf(backend)); !loops.empty())
            Figures::note(backend + ": the same in a plain loop", growthOf(loops));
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
    const Workers workers = workersWithLoops();
    Figures figures;
    if (isWanted("loops"))
        expectLoops(figures, workers);
    if (isWanted("growth"))
        expectGrowth(figures, workers);
    if (isWanted("suite"))
        expectSuite(figures);
    return figures.exitStatus();
}
