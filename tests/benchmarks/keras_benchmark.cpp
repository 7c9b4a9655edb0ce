/// What LayerBench adds to a framework's time: the reported median over that of a plain loop.
#include "core/planning/plan.h"
#include "core/run/scheduler.h"
#include "core/stats/comparison.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/python_loop.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr int rounds = 30;

/// As in bare_keras.py. A shared machine's speed can jump by half within a second, and that hits small calls hardest.
/// So Dense comes in eight sizes, which make eight times the pairs for the same starts of Python.
std::vector<Case> cases()
{
    std::vector all{parseCase("Conv2D(128, 3, padding=same)@32x28x28x128")};
    for (int units = 25; units <= 32; ++units)
        all.push_back(parseCase(Message("Dense(%1)@1x16").arg(units)));
    return all;
}

/// The bare loop is a fresh process in each round too. It takes its turn right after the worker's, while the run waits.
void compare(Figures& figures, const Workers& workers, const std::string& framework)
{
    Report report = planRun({.cases = cases(), .backends = {framework}, .devices = {"cpu"}}, workers);
    for (Result& result : report.results)
        result.plannedRounds = rounds;
    const QStringList script{SOURCE_FOLDER "/bare_keras.py", QString::fromStdString(framework)};
    std::optional<PythonLoop> loop(std::in_place, script, report.cpus, framework == "torch");
    std::map<std::string, std::vector<Samples>> reported;
    std::map<std::string, std::vector<Samples>> bare;
    const auto takeTurn = [&](const Report& current, std::span<const std::size_t> changed, const Progress&) {
        for (const std::size_t index : changed) {
            const Result& result = current.results[index];
            if (!result.isTimed())
                qFatal("%s failed: %s", result.caseText.c_str(), result.reason.detail.c_str());
            reported[result.layer].push_back(result.rounds.back());
            bare[result.layer].push_back(loop->times(index));
            if (index + 1 == current.results.size())
                loop.emplace(script, current.cpus, framework == "torch");
        }
    };
    runReport(report, workers, {.observer = takeTurn});
    for (const auto& [layer, times] : reported) {
        const Comparison comparison = comparePaired(bare[layer], times);
        const std::string name = Message("%1, %2: ").arg(framework, layer);
        Figures::note(name + "reported median, microseconds", summarize(times)->median / 1000);
        figures.expect(name + "reported over bare", comparison.ratio, 0.9, 1.1);
        Figures::note(name + "95% interval from", comparison.interval.value().low);
        Figures::note(name + "to", comparison.interval.value().high);
    }
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (!QFileInfo::exists(kerasPython())) {
        std::puts("Skipped: `packaging/dev keras` installs what this needs.");
        return 0;
    }
    const Workers workers = workersWithKeras();
    Figures figures;
    for (const std::string& framework : count > 1 ? std::vector<std::string>{arguments[1]} : kerasBackendIds())
        compare(figures, workers, framework);
    return figures.exitStatus();
}
