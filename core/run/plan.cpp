#include "core/run/plan.h"

#include "core/report/labels.h"
#include "core/run/conditions.h"
#include "core/run/estimates.h"
#include "core/run/frameworks.h"
#include "core/run/topology.h"
#include "core/text/strings.h"

#include <QDateTime>

#include <algorithm>

namespace layerbench {
namespace {

using Names = std::vector<std::string>;

struct Entrant
{
    Contender contender;
    std::optional<Obstacle> obstacle;
};

template <typename Item>
void dropRepeats(std::vector<Item>& items)
{
    std::vector<Item> unique;
    for (const Item& item : items) {
        if (std::ranges::count(unique, item) == 0)
            unique.push_back(item);
    }
    items = unique;
}

bool isGpu(std::string_view device)
{
    return device.starts_with(everyGpu);
}

bool covers(std::string_view listed, std::string_view offered)
{
    return listed == offered || (listed == everyGpu && isGpu(offered));
}

Names deviceIds(const Description& description)
{
    Names ids(description.devices.size());
    std::ranges::transform(description.devices, ids.begin(), &Device::id);
    return ids;
}

void spellOut(Names& typed, Names known, const Message& complaint)
{
    dropRepeats(known);
    for (std::string& name : typed)
        name = known[findName(name, known, complaint)];
}

/// A framework's name stands for that framework in each of the interpreters.
void spellOutBackends(Names& typed, const Workers& workers)
{
    Names known = workers.names();
    std::ranges::transform(frameworks(), std::back_inserter(known), &Framework::name);
    for (const std::string& name : typed) {
        if (findFramework(name) && name.find('@') != std::string::npos && !workers.find(lowerCase(name)))
            throw InputError(
                translate("Plan", "'%1' is a framework in one of several environments. Name them all with --python.")
                    .arg(name));
    }
    spellOut(typed, known, translate("Plan", "Unknown backend '%1'."));
    for (const std::string& name : std::exchange(typed, {})) {
        const std::size_t before = typed.size();
        std::ranges::copy_if(workers.names(), std::back_inserter(typed),
                             [&](const std::string& each) { return each == name || libraryName(each) == name; });
        if (typed.size() == before)
            throw InputError(translate("Plan", "Python has not been asked for '%1'.").arg(name));
    }
}

/// A name may be right although nothing here offers it, such as a GPU on a machine without one.
void spellOutNames(Selection& selection, const Workers& workers)
{
    Names devices{std::string(cpuDevice), std::string(everyGpu), "gpu:0"};
    Names modes(knownModes.begin(), knownModes.end());
    modes.emplace_back(usualMode);
    Names dataTypes(knownDataTypes.begin(), knownDataTypes.end());
    for (const BackendInfo& backend : workers.backends) {
        std::ranges::copy(deviceIds(backend.description), std::back_inserter(devices));
        std::ranges::copy(backend.description.modes, std::back_inserter(modes));
        std::ranges::copy(backend.description.dataTypes, std::back_inserter(dataTypes));
    }
    for (const std::string& typed : selection.devices) {
        const std::string name = lowerCase(typed);
        if (name.size() > 4 && name.starts_with("gpu:") && name.find_first_not_of("0123456789", 4) == std::string::npos)
            devices.push_back(name);
    }
    spellOutBackends(selection.backends, workers);
    spellOut(selection.devices, devices, translate("Plan", "Unknown device '%1'."));
    spellOut(selection.modes, modes, translate("Plan", "Unknown mode '%1'."));
    spellOut(selection.dataTypes, dataTypes, translate("Plan", "Unknown data type '%1'."));
}

/// What a backend has of the listed values, or `fallback` when none are listed.
Names offeredOf(const Names& listed, const Names& offered, const Names& fallback)
{
    Names chosen = listed.empty() ? fallback : Names();
    for (const std::string& name : listed)
        std::ranges::copy_if(offered, std::back_inserter(chosen), [&](const auto& each) { return covers(name, each); });
    dropRepeats(chosen);
    return chosen;
}

/// What the results of a backend that could not tell its devices are filed under.
Names missingDevices(const BackendInfo& backend, const Selection& selection)
{
    if (backend.name != "cuda" && !backend.description.unavailable)
        return {std::string(cpuDevice)};
    const auto gpu = std::ranges::find_if(selection.devices, isGpu);
    return {gpu == selection.devices.end() ? std::string(everyGpu) : *gpu};
}

/// Unlike a mode or a device, a data type means the same on every backend, so its lack is worth a result.
std::optional<Obstacle> lackOfDataType(const Description& offer, const std::string& dataType)
{
    if (std::ranges::count(offer.dataTypes, dataType) > 0)
        return std::nullopt;
    const Message lack("It has no data type %1 on this machine, only %2.");
    return Obstacle{.reason = {reasons::unsupported, lack.arg(dataType, joined(offer.dataTypes, ", "))}};
}

/// A backend that has none of the listed values of some kind gives contenders with an obstacle, and no substitutes.
std::vector<Entrant> entrantsOf(const BackendInfo& backend, const std::string& name, const Selection& selection)
{
    const Description& offer = backend.description;
    std::optional<Obstacle> obstacle = backend.obstacle;
    const auto choose = [&](const Names& listed, const Names& offered, const Names& fallback, const char* lack) {
        Names chosen = offeredOf(listed, offered, fallback);
        if (chosen.empty() && !obstacle)
            obstacle = {
                .reason = {reasons::unsupported, Message(lack).arg(joined(listed, ", "), joined(offered, ", "))}};
        return chosen.empty() ? Names{listed.front()} : chosen;
    };
    const Names devices = offer.devices.empty() ? missingDevices(backend, selection) : deviceIds(offer);
    const Names chosenDevices = choose(selection.devices, devices, devices, "It has no device %1, only %2.");
    Names listedModes = selection.modes;
    std::ranges::replace(listedModes, std::string(usualMode), offer.modes[0]);
    const Names modes = choose(listedModes, offer.modes, {offer.modes[0]}, "It has no mode %1, only %2.");
    Names dataTypes = selection.dataTypes.empty() ? Names{offer.dataTypes[0]} : selection.dataTypes;
    dropRepeats(dataTypes);
    if (!obstacle && selection.cache == CacheState::Cold && !offer.canEvictCaches)
        obstacle = {.reason = {reasons::unsupported, "It cannot empty the caches."}};

    std::vector<Entrant> entrants;
    for (const std::string& device : chosenDevices) {
        for (const std::string& mode : modes) {
            for (const std::string& dataType : dataTypes) {
                for (const int threads : selection.threads) {
                    entrants.push_back({{name, device, mode, dataType, threads},
                                        obstacle ? obstacle : lackOfDataType(offer, dataType)});
                }
            }
        }
    }
    return entrants;
}

bool hasUseFor(const Selection& selection, const BackendInfo& backend)
{
    return selection.functions.empty() || selection.hasLayers() || findFramework(backend.name);
}

/// Every backend that can run the selection or that is broken, and the GPU backend that cannot when a GPU is asked for.
Names defaultBackends(Selection selection, const Workers& workers)
{
    selection.dataTypes.clear(); // one that lacks a data type stays, to say so
    Names names;
    Names candidates;
    for (const BackendInfo& backend : workers.backends) {
        if (!hasUseFor(selection, backend))
            continue;
        candidates.push_back(backend.name);
        const Entrant entrant = entrantsOf(backend, backend.name, selection).front();
        const bool explainsGpu =
            backend.obstacle && backend.description.unavailable && std::ranges::any_of(selection.devices, isGpu);
        if (!entrant.obstacle || explainsGpu || isFault(entrant.obstacle->status))
            names.push_back(backend.name);
    }
    // Where no framework can run the functions, their results say why.
    if (!selection.functions.empty() && std::ranges::none_of(names, findFramework))
        std::ranges::copy_if(candidates, std::back_inserter(names), findFramework);
    return names.empty() ? candidates : names;
}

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

Properties columnsOf(const Case& layerCase)
{
    Properties columns;
    for (const std::string& name : layerCase.layer->columns)
        columns[name] = valueText(layerCase.arguments.value(name));
    return columns;
}

Result plannedResult(Result result, const Entrant& entrant)
{
    result.contender = entrant.contender;
    if (const std::optional<Obstacle>& obstacle = entrant.obstacle) {
        result.status = obstacle->status;
        result.reason = obstacle->reason;
        result.workerEnd = obstacle->workerEnd;
    }
    return result;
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

Report planRun(Selection selection, const Workers& workers)
{
    spellOutNames(selection, workers);
    dropRepeats(selection.threads);
    dropRepeats(selection.passes);
    if (selection.passes.empty())
        selection.passes = Selection().passes;
    Report report{.date = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(),
                  .programVersion = LAYERBENCH_VERSION,
                  .effort = selection.checkOnly ? "" : effortNames.of(selection.effort),
                  .cache = selection.cache,
                  .cpus = placeThreads(selection),
                  .machine = describeMachine(),
                  .tags = selection.tags};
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
    for (const Case& layerCase : selection.allCases()) {
        const Graph graph = lower(layerCase);
        for (const Pass pass : selection.passes) {
            const Result waiting{.caseText = layerCase.text(),
                                 .layer = layerCase.layer->name,
                                 .columns = columnsOf(layerCase),
                                 .pass = pass,
                                 .status = Status::Ok,
                                 .cost = costOf(graph, pass),
                                 .plannedRounds = rounds};
            for (const Entrant& entrant : entrants)
                report.results.push_back(plannedResult(waiting, entrant));
        }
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
    const auto count = std::ranges::count_if(
        report.results, [](const Result& result) { return result.status == Status::Ok && result.isUnfinished(); });
    if (count == 0)
        return translate("Plan", "Nothing to measure").text();
    const std::string wait = waitText(runEstimate(report));
    return count == 1 ? translate("Plan", "1 measurement, about %1").arg(wait)
                      : translate("Plan", "%1 measurements, about %2").arg(count, wait);
}

} // namespace layerbench
