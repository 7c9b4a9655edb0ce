#include "core/planning/plan.h"

#include "core/check/preparation.h"
#include "core/host/topology.h"
#include "core/planning/contenders.h"
#include "core/planning/estimates.h"
#include "core/planning/experience.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/selection/spelling.h"
#include "core/planning/weight_planner.h"
#include "core/planning/workloads/memory_estimate.h"
#include "core/planning/workloads/workloads.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <QDateTime>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// Spells out what the user typed, and puts the defaults in where nothing was.
void resolve(Selection& selection, const Workers& workers)
{
    spellOutNames(selection, workers);
    dropRepeats(selection.threads);
    dropRepeats(selection.passes);
    if (selection.passes.empty())
        selection.passes = Selection().passes;
    for (const int cpu : selection.cpus) {
        if (std::ranges::count(workers.topology().cpus, cpu) == 0) {
            throw InputError(translate("Plan", "CPU %1 cannot be used. These can: %2.")
                                 .arg(cpu, cpuListText(workers.topology().cpus)));
        }
    }
    std::ranges::for_each(selection.threads, requireThreadCount);
    if (selection.threads.empty())
        selection.threads = {selection.cpus.empty() ? workers.topology().defaultThreads
                                                    : static_cast<int>(selection.cpus.size())};
    selection.backends = chosenBackends(selection, workers);
}

/// All of the plan but its results.
Report headOf(const Selection& selection, const Workers& workers)
{
    Report report = emptyRun(workers);
    recordCommand(report, flagsFor(selection));
    report.effort = selection.checkOnly ? "" : effortNames.of(selection.effort);
    report.cache = selection.cache;
    report.tags = selection.tags;
    report.cpus = selection.cpus.empty() ? workers.topology().cpus : selection.cpus;
    const int threads = std::ranges::max(selection.threads);
    report.cpus.resize(std::min<std::size_t>(report.cpus.size(), threads));
    if (!report.cpus.empty() && threads > std::ssize(report.cpus))
        report.warn(
            {reasons::oversubscribed, Message("%1 threads share CPUs %2.").arg(threads, cpuListText(report.cpus))});
    for (const std::string& name : selection.backends) {
        if (const BackendInfo& backend = *workers.find(name); selection.hasWorkFor(backend))
            recordBackend(report, backend);
    }
    return report;
}

Result plannedResult(Result result, const Workload& workload, const PlannedContender& planned)
{
    result.contender = planned.contender;
    const std::optional<DataType> type = findDataType(result.contender.dataType);
    result.cost = result.cost && type ? std::optional(costIn(*type, *result.cost)) : std::nullopt;
    const Description& offer = planned.backend->description;
    const auto require = [&](const char* what, std::string_view name, const Names& offered) {
        if (std::ranges::count(offered, name) == 0) {
            result.status = Status::Unsupported;
            result.reason = {reasons::unsupported,
                             Message("It takes no %1 '%2', only %3.").arg(what, name, joined(offered, ", "))};
        }
    };
    require("pass", passNames.of(result.pass), offer.passes);
    if (!planned.backend->canRun(result.kind)) {
        require("workload", result.traits().name, offer.workloads);
    } else if (!planned.backend->takes(result.kind) && result.pass != Pass::Forward) {
        result.status = Status::Unsupported;
        result.reason = {reasons::unsupported,
                         "It runs this model by way of ONNX, which is for the forward pass alone."};
    }
    if (const std::optional<std::string> why = workload.whyKerasOnly();
        why && !planned.backend->takes(WorkloadKind::Keras)) {
        result.status = Status::Unsupported;
        result.reason = {reasons::unsupported, *why};
    }
    if (result.status == Status::Ok && result.quantized && !offer.canQuantize) {
        result.status = Status::Unsupported;
        result.reason = {reasons::unsupported, noQuantizedKernels};
    }
    if (const std::optional<Obstacle>& obstacle = planned.obstacle) {
        result.status = obstacle->status;
        result.reason = obstacle->reason;
        result.workerEnd = obstacle->workerEnd;
    }
    return result;
}

void addMemoryEstimate(Result& result, const Workload& workload)
{
    constexpr double mostThatFilesHold = 0x1p53 - 1;
    if (const std::optional<double> bytes =
            result.status == Status::Ok ? workload.memoryFor(result.contender) : std::nullopt)
        result.metrics[Metric::MemoryEstimate] =
            std::floor(std::min(*bytes + bytesOfCopies(result), mostThatFilesHold));
}

std::string workSummary(const Report& report)
{
    const auto count = std::ranges::count_if(report.results, &Result::hasWork);
    if (count == 0)
        return translate("Plan", "Nothing to measure").text();
    const Experience known = experienceWith(report).value_or(Experience());
    const std::string wait = waitText(runEstimate(report) * known.pace * known.extension);
    return count == 1 ? translate("Plan", "1 measurement, about %1").arg(wait)
                      : translate("Plan", "%1 measurements, about %2").arg(count, wait);
}

} // namespace

Report emptyRun(const Workers& workers)
{
    return {.date = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(),
            .programVersion = LAYERBENCH_VERSION,
            .machine = workers.machine()};
}

void recordBackend(Report& report, const BackendInfo& backend)
{
    if (backend.obstacle)
        return;
    const Description& description = backend.description;
    Properties& properties = report.backends[backend.name] = description.properties;
    if (!description.version.empty())
        properties["version"] = description.version;
    if (const auto optimised = properties.find("optimised"); optimised != properties.end() && optimised->second == "no")
        report.warn({reasons::debugBuild, Message("It is %1.").arg(backendTitle(backend.name))});
    for (const Device& device : description.devices) {
        if (isGpu(device.id))
            report.machine.gpus[device.id] = device.name;
    }
}

Report planRun(Selection selection, const Workers& workers)
{
    resolve(selection, workers);
    const std::vector<PlannedContender> contenders = contendersOf(selection, workers);
    Report report = headOf(selection, workers);
    const WeightPlanner weights(selection, workers.cacheSizes(report.cpus), report.machine.memoryBytes);
    forEachWorkload(selection, [&](const Workload& workload, Result waiting) {
        waiting.plannedRounds = selection.checkOnly ? 0 : roundsOf(selection.effort);
        const bool readsMemory = weights.describe(workload, waiting);
        for (const PlannedContender& planned : contenders) {
            // Most backends run no Python, and nobody needs a result that says so.
            if (waiting.kind == WorkloadKind::Function && !planned.backend->takes(waiting.kind))
                continue;
            Result& result = report.results.emplace_back(plannedResult(waiting, workload, planned));
            if (readsMemory)
                weights.planCopies(workload, result, planned.backend->description);
            addMemoryEstimate(result, workload);
        }
    });
    return report;
}

std::vector<std::string> unusedChoices(const Selection& selection, const Report& report)
{
    Names unused;
    const auto collect = [&](const Names& listed, std::string Contender::* kind) {
        std::ranges::copy_if(listed, std::back_inserter(unused), [&](const std::string& name) {
            return std::ranges::none_of(
                report.results, [&](const Result& result) { return covers(lowerCase(name), result.contender.*kind); });
        });
    };
    collect(selection.devices, &Contender::device);
    collect(selection.modes, &Contender::mode);
    collect(selection.dataTypes, &Contender::dataType);
    std::erase_if(unused, [](const std::string& name) { return lowerCase(name) == usualMode; });
    return unused;
}

std::string planSummary(const Report& report)
{
    const auto refused = std::ranges::count(report.results, Status::OutOfMemory, &Result::status);
    if (refused == 0)
        return workSummary(report);
    return translate("Plan", "%1; too large for the memory limit: %2").arg(workSummary(report), refused);
}

} // namespace layerbench
