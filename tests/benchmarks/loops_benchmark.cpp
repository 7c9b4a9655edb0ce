/// What racing adds to the times of ONNX Runtime and PyTorch: the reported median over that of an expert's plain loop.
/// `loops [STARTS]` starts all processes another number of times than 12.
#include "core/planning/plan.h"
#include "core/planning/workloads/workloads.h"
#include "core/run/conversions.h"
#include "core/run/race.h"
#include "core/run/worker_pool.h"
#include "core/stats/comparison.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/python_loop.h"

#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// The machine's speed changes within a second, so only many short pairs can tell a few percent.
constexpr std::array roundsPerStart{16, 6};

/// The medians of each round, by the start of the processes that they come from.
struct Pairs
{
    std::vector<Samples> reported;
    std::vector<Samples> bare;
};

struct Field
{
    Workers workers;
    Report plan;
    WorkerPool pool{workers, plan, {}, {}};
    Conversions conversions{workers, {}, {}};
    RunState state{CacheState::Hot, TurnWatch(plan.cpus), Control(workers.folder, plan.cpus, {})};
    std::map<std::string, std::optional<PythonLoop>> loops;
    std::map<const Result*, Pairs> pairs;

    Racer preparedFor(Result& result)
    {
        const std::unique_ptr<Workload> workload = workloadOf(result, workers);
        const BackendInfo& backend = *workers.find(result.contender.backend);
        const PrepareRequest request = conversions.of(workload->request(), result, {}).request;
        WorkerProcess& worker = pool.ready(result.contender, workload->usersCode());
        result.metrics[Metric::FirstCall] =
            Nanoseconds(worker.ask(tailoredTo(backend.description, request)).firstCall).count();
        return {&result, &worker};
    }

    /// The rounds of a run in fresh workers, except that those stay. The bare loops have their turns after each round.
    void race(std::size_t caseNumber)
    {
        pool.discardAll();
        std::vector<Racer> racers;
        for (Result& result : plan.results) {
            if (result.traits().isUsersModel() == (caseNumber == 1))
                racers.push_back(preparedFor(result));
        }
        std::vector<Racer*> all;
        for (Racer& racer : racers) {
            all.push_back(&racer);
            if (loops.contains(racer.result->contender.backend)) {
                pairs[racer.result].reported.emplace_back();
                pairs[racer.result].bare.emplace_back();
            }
        }
        for (int round = 0; round < roundsPerStart.at(caseNumber); ++round) {
            Race race(state, [](Racer&, const std::function<void()>& step) { step(); });
            std::ranges::shuffle(all, state.random);
            for (Racer* racer : all)
                race.warmUp(*racer, Nanoseconds(*racer->result->metrics[Metric::FirstCall]));
            race.run(all);
            for (const Racer* racer : all) {
                race.record(*racer);
                if (const auto loop = loops.find(racer->result->contender.backend); loop != loops.end()) {
                    pairs[racer->result].reported.back().push_back(median(racer->result->rounds.back()));
                    pairs[racer->result].bare.back().push_back(median(loop->second->times(caseNumber)));
                }
            }
        }
    }
};

/// Each start's geometric mean of its first rounds, as a round of its own.
std::vector<Samples> meansOf(const std::vector<Samples>& starts, std::size_t mostRounds = SIZE_MAX)
{
    std::vector<Samples> means;
    means.reserve(starts.size());
    for (const Samples& rounds : starts)
        means.push_back({geometricMean(std::span(rounds).first(std::min(mostRounds, rounds.size())))});
    return means;
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    const QTemporaryDir folder;
    const QString script = SOURCE_FOLDER "/bare_runtimes.py";
    if (QProcess::execute(kerasPython(), {script, "export", folder.path()}) != 0)
        qFatal("`packaging/dev keras` installs what this needs.");

    // As in the script.
    const UserFile model =
        fileKindOf(WorkloadKind::Module).open(SOURCE_FOLDER "/../pytorch/architectures.py:resnet50", {});
    Workers workers = workersWithKeras({"pytorch"});
    workers.files = {model};
    Field field{workers, planRun({.cases = {parseCase("Conv2D(64, 3, padding=same)@4x56x56x64")},
                                  .files = {{model}},
                                  .backends = {"onednn", "onnxruntime", "pytorch"},
                                  .devices = {std::string(cpuDevice)}},
                                 workers)};
    for (int starts = count > 1 ? std::stoi(arguments[1]) : 12; starts > 0; --starts) {
        for (const char* backend : {"onnxruntime", "pytorch"}) {
            field.loops[backend].emplace(QStringList{script, backend, folder.path()}, field.plan.cpus,
                                         backend == std::string_view("pytorch"));
        }
        field.race(0);
        field.race(1);
    }

    Figures figures;
    for (const auto& [result, pairs] : field.pairs) {
        const Comparison comparison = comparePaired(meansOf(pairs.bare), meansOf(pairs.reported));
        const std::string name = Message("%1, %2: ").arg(result->contender.backend, result->layer);
        Figures::note(name + "reported median, microseconds", result->stats->median / 1000);
        figures.expect(name + "reported over bare", comparison.ratio, 0.95, 1.05);
        Figures::note(name + "95% interval from", comparison.interval.value().low);
        Figures::note(name + "to", comparison.interval.value().high);
        Figures::note(name + "in a fresh worker's first round",
                      comparePaired(meansOf(pairs.bare, 1), meansOf(pairs.reported, 1)).ratio);
    }
    return figures.exitStatus();
}
