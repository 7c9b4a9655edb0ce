#include "core/run/profiling/profiler.h"

#include "core/catalog/model_lowering.h"
#include "core/report/data/labels.h"
#include "core/run/profiling/node_facts.h"
#include "core/workers/worker_process.h"

namespace layerbench {
namespace {

/// A process has a speed of its own, so one round's profile would not add up to the median of all.
constexpr int mostProfiledRounds = 10;

Index profiledCalls(const Result& result)
{
    constexpr Nanoseconds budget = std::chrono::milliseconds(300);
    return static_cast<Index>(std::clamp(budget.count() / result.stats.value().median, 3.0, 50.0));
}

} // namespace

bool needsProfile(const Result& result)
{
    return result.isTimed() && (result.profiledRounds == 0 ||
                                (!result.profile.nodes.empty() && std::ssize(result.rounds) <= mostProfiledRounds));
}

bool takeProfile(Result& result, WorkerProcess& worker, const Description& description)
{
    Profile taken{.untold = "It has no profiler."};
    bool isSound = true;
    try {
        if (description.canProfile)
            taken = worker.ask(ProfileRequest{profiledCalls(result)});
    } catch (const Failure& failure) {
        const EnglishScope forTheReport;
        taken.untold = "The profiler failed. " + reasonText(failure.reason());
        isSound = false;
    }
    if (result.profiledRounds == 0)
        result.profile = std::move(taken);
    else if (!addToMean(result.profile, result.profiledRounds, std::move(taken)))
        return isSound;
    ++result.profiledRounds;
    return isSound;
}

void describeNodes(Result& result, const Graph& graph, const Models& models)
{
    std::map<std::string, std::string> layerCases;
    if (result.kind == WorkloadKind::Model && !graph.nodes.empty()) {
        for (const StepCase& step : stepCases(parseCase(result.caseText, models), result.pass))
            layerCases[step.name] = step.layerCase.text();
    }
    addNodeFacts(result.profile, graph, result.pass, layerCases);
    for (ProfileNode& node : result.profile.nodes) {
        if (node.cost)
            node.cost = costIn(dataTypeNamed(result.contender.dataType), *node.cost);
    }
}

} // namespace layerbench
