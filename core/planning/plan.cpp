#include "core/planning/plan.h"

#include "core/host/host.h"
#include "core/host/topology.h"
#include "core/planning/command_text.h"
#include "core/planning/entrants.h"
#include "core/planning/estimates.h"
#include "core/planning/memory_estimate.h"
#include "core/planning/spelling.h"
#include "core/planning/workloads.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"
#include "core/workers/frameworks.h"

#include <QDateTime>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

std::vector<int> placeThreads(Selection& selection)
{
    const Topology& topology = ownTopology();
    for (const int cpu : selection.cpus) {
        if (std::ranges::count(topology.cpus, cpu) == 0) {
            throw InputError(
                translate("Plan", "CPU %1 cannot be used. These can: %2.").arg(cpu, cpuListText(topology.cpus)));
        }
    }
    std::ranges::for_each(selection.threads, requireThreadCount);
    if (selection.threads.empty())
        selection.threads = {selection.cpus.empty() ? topology.defaultThreads
                                                    : static_cast<int>(selection.cpus.size())};
    std::vector<int> cpus = selection.cpus.empty() ? topology.cpus : selection.cpus;
    cpus.resize(std::min<std::size_t>(cpus.size(), std::ranges::max(selection.threads)));
    return cpus;
}

Result plannedResult(Result result, const Entrant& entrant)
{
    result.contender = entrant.contender;
    if (result.cost)
        result.cost = costIn(dataTypeNamed(result.contender.dataType), *result.cost);
    if (const std::optional<Obstacle>& obstacle = entrant.obstacle) {
        result.status = obstacle->status;
        result.reason = obstacle->reason;
        result.workerEnd = obstacle->workerEnd;
    }
    return result;
}

Result withMemoryEstimate(Result result, const MemoryDemand& demand)
{
    constexpr double mostThatFilesHold = 0x1p53 - 1;
    if (result.status == Status::Ok) {
        result.metrics[Metric::MemoryEstimate] =
            std::floor(std::min(memoryEstimate(demand, result.contender), mostThatFilesHold));
    }
    return result;
}

std::string workSummary(const Report& report)
{
    const auto count = std::ranges::count_if(report.results, &Result::hasWork);
    if (count == 0)
        return translate("Plan", "Nothing to measure").text();
    const std::string wait = waitText(runEstimate(report));
    return count == 1 ? translate("Plan", "1 measurement, about %1").arg(wait)
                      : translate("Plan", "%1 measurements, about %2").arg(count, wait);
}

void planFunctions(Report& report, const Selection& selection, std::vector<Entrant> entrants, int rounds)
{
    std::erase_if(entrants, [](const Entrant& entrant) { return !findFramework(entrant.contender.backend); });
    if (entrants.empty() && !selection.functions.empty())
        throw InputError(translate("Plan", "A function runs only on JAX, PyTorch and TensorFlow. Choose one.").text());
    std::map<std::string, QString> files;
    for (const FunctionSweep& sweep : selection.functions) {
        for (const Properties& arguments : sweep.combinations()) {
            const Result waiting{.caseText = sweep.function.caseText(arguments),
                                 .layer = sweep.function.name,
                                 .function = sweep.function.title(),
                                 .columns = arguments,
                                 .status = Status::Ok,
                                 .plannedRounds = rounds};
            const auto [earlier, isNew] = files.emplace(waiting.caseText, sweep.function.path);
            if (earlier->second != sweep.function.path) {
                throw InputError(
                    translate("Plan", "'%1' and '%2' have the same content, so their results could not be told apart.")
                        .arg(earlier->second.toStdString(), sweep.function.path.toStdString()));
            }
            if (!isNew)
                continue;
            for (const Entrant& entrant : entrants)
                report.results.push_back(plannedResult(waiting, entrant));
        }
    }
}

} // namespace

Report emptyRun()
{
    return {.date = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(),
            .programVersion = LAYERBENCH_VERSION,
            .machine = Host().describe()};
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
    spellOutNames(selection, workers);
    dropRepeats(selection.threads);
    dropRepeats(selection.passes);
    if (selection.passes.empty())
        selection.passes = Selection().passes;
    Report report = emptyRun();
    report.effort = selection.checkOnly ? "" : effortNames.of(selection.effort);
    report.cache = selection.cache;
    report.cpus = placeThreads(selection);
    report.tags = selection.tags;
    if (const int threads = std::ranges::max(selection.threads);
        !report.cpus.empty() && threads > std::ssize(report.cpus))
        report.warn(
            {reasons::oversubscribed, Message("%1 threads share CPUs %2.").arg(threads, cpuListText(report.cpus))});

    if (selection.backends.empty())
        selection.backends = defaultBackends(selection, workers);
    for (const BackendInfo& backend : workers.backends) {
        if (backend.isOutside && std::ranges::count(selection.backends, backend.name) == 0)
            selection.backends.push_back(backend.name);
    }
    report.command = commandFor(selection);

    std::vector<Entrant> entrants;
    std::map<std::string, int> copies;
    for (const std::string& name : selection.backends) {
        const BackendInfo& backend = *workers.find(name);
        const int copy = ++copies[name];
        std::ranges::copy(entrantsOf(backend, copy == 1 ? name : Message("%1#%2").arg(name, copy), selection),
                          std::back_inserter(entrants));
        if (hasUseFor(selection, backend))
            recordBackend(report, backend);
    }
    const int rounds = selection.checkOnly ? 0 : roundsOf(selection.effort);
    for (PlannedCase& waiting : workloadsOf(selection)) {
        waiting.result.plannedRounds = rounds;
        for (const Entrant& entrant : entrants)
            report.results.push_back(withMemoryEstimate(plannedResult(waiting.result, entrant), waiting.memory));
    }
    planFunctions(report, selection, entrants, rounds);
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
