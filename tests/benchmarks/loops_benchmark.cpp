/// What racing adds to the times of ONNX Runtime and PyTorch: the reported median over that of an expert's plain loop.
/// `loops [ROUNDS]`
#include "core/planning/plan.h"
#include "core/planning/workloads/workloads.h"
#include "core/run/scheduler.h"
#include "core/stats/comparison.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/python_loop.h"

#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::testing;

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
    Report plan = planRun({.cases = {parseCase("Conv2D(64, 3, padding=same)@4x56x56x64")},
                           .files = {{model}},
                           .backends = {"onednn", "onnxruntime", "pytorch"},
                           .devices = {std::string(cpuDevice)}},
                          workers);
    for (Result& result : plan.results)
        result.plannedRounds = count > 1 ? QString(arguments[1]).toInt() : 30;

    // A bare loop is a fresh process in each round too. It has its turn right after the race, while the run waits.
    using Key = std::pair<std::string, std::string>;
    std::map<std::string, std::optional<PythonLoop>> loops;
    std::map<Key, std::vector<Samples>> reported;
    std::map<Key, std::vector<Samples>> bare;
    const auto restart = [&](const std::string& backend) {
        loops[backend].emplace(QStringList{script, QString::fromStdString(backend), folder.path()}, plan.cpus,
                               backend == "pytorch");
    };
    restart("onnxruntime");
    restart("pytorch");
    const auto takeTurn = [&](const Report& current, std::span<const std::size_t> changed, const Progress&) {
        std::vector<std::string> finished;
        for (const std::size_t index : changed) {
            const Result& result = current.results[index];
            const Key key{result.contender.backend, result.layer};
            if (!result.isTimed())
                qFatal("%s failed: %s", result.caseText.c_str(), result.reason.detail.c_str());
            if (!loops.contains(key.first) || reported[key].size() == result.rounds.size())
                continue;
            reported[key].push_back(result.rounds.back());
            bare[key].push_back(loops[key.first]->times(result.traits().isUsersModel() ? 1 : 0));
            if (result.traits().isUsersModel())
                finished.push_back(key.first);
        }
        std::ranges::for_each(finished, restart);
    };
    runReport(plan, workers, {.observer = takeTurn});

    Figures figures;
    for (const auto& [key, times] : reported) {
        const Comparison comparison = comparePaired(bare[key], times);
        const std::string name = Message("%1, %2, %3 rounds: ").arg(key.first, key.second, times.size());
        Figures::note(name + "reported median, microseconds", summarizeByRound(times)->median / 1000);
        figures.expect(name + "reported over bare", comparison.ratio, 0.95, 1.05);
        Figures::note(name + "95% interval from", comparison.interval.value().low);
        Figures::note(name + "to", comparison.interval.value().high);
    }
    return figures.exitStatus();
}
