#include "core/run/continuation.h"

#include "core/planning/plan.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/workloads/workloads.h"
#include "core/report/data/labels.h"
#include "core/report/explanations/contrasts.h"
#include "core/run/extra_rounds.h"
#include "core/text/strings.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace layerbench {
namespace {

bool hasAllCpusOf(const Report& report, const Workers& workers)
{
    return std::ranges::all_of(report.cpus,
                               [&](int cpu) { return std::ranges::count(workers.topology().cpus, cpu) > 0; });
}

void requireSameMachine(const Report& report, const Workers& workers)
{
    const Machine here = workers.machine();
    const Machine& there = report.machine;
    if (!report.sources.empty())
        throw InputError(
            translate("Continuation", "This run was made on several machines. Name them with --host.").text());
    if (here.processor != there.processor || here.logicalCores != there.logicalCores) {
        throw InputError(translate("Continuation", "This run was made on another machine ('%1', logical cores: %2), so "
                                                   "new rounds could not be compared with its old ones.")
                             .arg(there.processor, there.logicalCores));
    }
    for (const int cpu : report.cpus) {
        if (std::ranges::count(workers.topology().cpus, cpu) == 0)
            throw InputError(translate("Continuation", "This run used CPU %1, which cannot be used now.").arg(cpu));
    }
}

void requireSameGpu(const Report& report, const std::string& id, const BackendInfo& backend)
{
    const std::vector<Device>& devices = backend.description.devices;
    const auto now = std::ranges::find(devices, id, &Device::id);
    if (const auto then = report.machine.gpus.find(id);
        then != report.machine.gpus.end() && (now == devices.end() || now->name != then->second)) {
        throw InputError(
            translate("Continuation", "This run used a %1 as %2, and there is none now.").arg(then->second, id));
    }
}

/// Each allocation has other CPUs, which do as well unless the user has chosen some.
void moveToAllottedCpus(Report& report, const Workers& workers)
{
    const std::vector<int>& allowed = workers.topology().cpus;
    if (workers.platform && !report.selection.contains("cpus") && !hasAllCpusOf(report, workers) &&
        allowed.size() >= report.cpus.size())
        std::copy_n(allowed.begin(), report.cpus.size(), report.cpus.begin());
}

std::string flagThatAdds(const std::string& backend)
{
    const BackendSpec* spec = findBackendSpec(backend);
    if (spec && !spec->libraryFile.empty())
        return "--" + spec->id;
    return needsPython(backend) ? "--python" : "--worker";
}

void requireSameBackend(const Report& report, const Contender& contender, const Workers& workers)
{
    const std::string name(BackendId::of(contender.backend).withoutCopy());
    const BackendInfo* backend = workers.find(name);
    if (!backend) {
        throw InputError(translate("Continuation", "This run needs the backend '%1'. Name its program with %2.")
                             .arg(name, flagThatAdds(name)));
    }
    if (backend->obstacle) {
        throw InputError(translate("Continuation", "This run needs %1, which cannot run now. %2")
                             .arg(backendTitle(name), reasonText(backend->obstacle->reason)));
    }
    const auto recorded = report.backends.find(name);
    const auto requireSame = [&](const std::string& key, const std::string& library, const std::string& installed) {
        if (recorded != report.backends.end() && recorded->second.contains(key) &&
            recorded->second.at(key) != installed) {
            throw InputError(translate("Continuation", "This run used %1 %2, but version %3 is installed now.")
                                 .arg(library, recorded->second.at(key), installed));
        }
    };
    requireSame("version", backendTitle(name), backend->description.version);
    if (const std::optional<std::string> version = backend->frontEndVersion())
        requireSame(lowerCase(findBackendSpec(name)->frontEnd), findBackendSpec(name)->frontEnd, *version);
    requireSameGpu(report, contender.device, *backend);
    requireThreadCount(contender.threads);
    dataTypeNamed(contender.dataType); // throws for one that is unknown
}

void requireSameSetUp(const Report& report, const Result& result, const Workers& workers)
{
    requireSameBackend(report, result.contender, workers);
    const std::unique_ptr<Workload> workload = workloadOf(result, workers);
    if (!workload)
        throw InputError(fileKindOf(result.kind).fileChanged.arg(result.usersFile));
    // A built-in model has no hash to tell that a report was made without its dropout, but its count of operations
    // does.
    if (result.pass != Pass::Forward && result.cost && !workload->graph().drawingSteps.empty() &&
        result.cost->flops != workload->cost().value().flops) {
        throw InputError(translate("Continuation", "This run timed %1 without its dropout, so new rounds could not "
                                                   "be compared with its old ones. Start a new run.")
                             .arg(result.caseText));
    }
}

void fitForContinuing(Report& report, const Workers& workers)
{
    moveToAllottedCpus(report, workers);
    if (report.isUnfinished())
        requireSameMachine(report, workers);
    std::set<std::tuple<std::string, Pass, Contender>> seen;
    for (const Result& result : report.results) {
        if (!result.hasWork())
            continue;
        requireSameSetUp(report, result, workers);
        // The two would share one worker.
        if (!seen.emplace(result.caseTitle(), result.pass, result.contender).second) {
            throw InputError(translate("Continuation", "This report holds %1 on %2 twice, so it is not of one run.")
                                 .arg(result.caseText, backendTitle(result.contender.backend)));
        }
    }
}

bool isRetried(const Result& result)
{
    return isFault(result.status) && !result.isImported();
}

} // namespace

void planResumption(Report& report, const Workers& workers)
{
    Report resumed = report;
    for (Result& result : resumed.results) {
        if (result.status == Status::Cancelled) {
            result.status = Status::Ok;
            result.reason = {};
        }
    }
    fitForContinuing(resumed, workers);
    report = std::move(resumed);
}

void planMoreRounds(Report& report, std::span<const std::size_t> chosen, const Workers& workers)
{
    std::set<TurnKey> workloads;
    for (const std::size_t index : chosen)
        workloads.insert(turnKeyOf(report.results.at(index)));
    Report extended = report;
    for (Result& result : extended.results) {
        if (result.status == Status::Ok && !result.rounds.empty() && workloads.contains(turnKeyOf(result)))
            planAnotherLook(result);
    }
    fitForContinuing(extended, workers);
    report = std::move(extended);
}

bool canContinue(const Report& report, const Result& result, const Workers& workers)
{
    try {
        requireSameSetUp(report, result, workers);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

bool canRetry(const Report& report)
{
    return std::ranges::any_of(report.results, isRetried);
}

Report planRetry(const Report& report, const Workers& workers)
{
    Report retry = emptyRun(workers);
    retry.effort = report.effort;
    retry.cache = report.cache;
    retry.cpus = report.cpus;
    std::ranges::copy_if(report.warnings, std::back_inserter(retry.warnings),
                         [](const Reason& warning) { return warning.code == reasons::oversubscribed; });
    retry.tags = report.tags;
    for (const Result& failed : report.results | std::views::filter(isRetried)) {
        retry.results.push_back({.caseText = failed.caseText,
                                 .layer = failed.layer,
                                 .kind = failed.kind,
                                 .usersFile = failed.usersFile,
                                 .columns = failed.columns,
                                 .pass = failed.pass,
                                 .contender = failed.contender,
                                 .status = Status::Ok,
                                 .cost = failed.cost,
                                 .plannedRounds = failed.plannedRounds,
                                 .model = failed.model,
                                 .variant = failed.variant,
                                 .quantized = failed.quantized,
                                 .caseDetail = failed.caseDetail});
        for (const Metric planned :
             {Metric::Tokens, Metric::ModelBlocks, Metric::OutputProjection, Metric::WeightCopies})
            retry.results.back().metrics[planned] = failed.metrics[planned];
        const BackendInfo* backend = workers.find(failed.contender.backend);
        if (backend)
            recordBackend(retry, *backend);
        if (backend && backend->obstacle) { // which must not keep the others from running
            retry.results.back().status = backend->obstacle->status;
            retry.results.back().reason = backend->obstacle->reason;
        }
        recordCommand(retry, flagsFor(report, failed));
    }
    fitForContinuing(retry, workers);
    return retry;
}

} // namespace layerbench
