#include "core/report/files/report_json.h"

#include "core/report/analysis/breakdown.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/analysis/tally.h"
#include "core/report/analysis/training_figures.h"
#include "core/report/analysis/warnings.h"
#include "core/report/files/explanations_json.h"
#include "core/report/files/migrations.h"
#include "core/report/files/result_json.h"

namespace layerbench {
namespace {

constexpr auto formatName = "layerbench-report";
constexpr int formatVersion = 1;

/// Without the members that are empty or zero, since what is not known is left out.
Json known(const Json& object)
{
    Json json = Json::object();
    for (const auto& member : object.items()) {
        const Json& value = member.value();
        if (!value.empty() && value != 0 && !(value.is_string() && value.get_ref<const std::string&>().empty()))
            json[member.key()] = value;
    }
    return json;
}

void addShares(Json& parts, const Breakdown& breakdown)
{
    for (std::size_t part = 0; part < breakdown.shares.size(); ++part) {
        if (const Breakdown::Share& share = breakdown.shares[part]; share.result)
            parts[part].update(
                {{"result", *share.result}, {"time_ns", share.time}, {"share", share.time / breakdown.total}});
    }
}

Json derivedJson(const Report& report, const Result& result)
{
    const EnglishScope forTheFile;
    Json json = known({{"warnings", warningsJson(warningsOf(result))}});
    if (const std::optional<Total> total = totalOf(result))
        json.update({{"total_ns", total->time.count()}, {"total_calls", total->calls}});
    if (const std::optional<TrainingFigures> figures = trainingFiguresOf(result)) {
        json["training"] = {{"build_ns", figures->build},
                            {"compile_ns", figures->compile},
                            {"first_step_ns", figures->firstStep},
                            {"step_ns", figures->step},
                            {"examples_per_second", figures->examplesPerSecond}};
        if (figures->epoch)
            json["training"]["epoch_ns"] = *figures->epoch;
    }
    if (const std::optional<double> rate = tokensPerSecondOf(result))
        json["tokens_per_second"] = *rate;
    if (const std::optional<double> rate = modelTokensPerSecondOf(result))
        json["estimated_model_tokens_per_second"] = *rate;
    if (const std::optional<Efficiency> efficiency = efficiencyOf(report, result)) {
        Json& figures = json["efficiency"];
        figures["gflops_per_second"] = efficiency->flopsPerSecond / 1e9;
        figures["gigabytes_per_second"] = efficiency->bytesPerSecond / 1e9;
        if (efficiency->shareOfMemoryRoof)
            figures["share_of_memory_roof"] = *efficiency->shareOfMemoryRoof;
        if (const std::optional<Bound>& bound = efficiency->bound) {
            figures["share_of_peak"] = bound->share;
            figures["bound_by"] = bound->byCompute ? "compute" : bound->level;
        }
    }
    return json;
}

Json verdictJson(const Verdict& verdict, std::span<const Result> results)
{
    const Result& best = results[verdict.best];
    const Comparison& comparison = verdict.comparison;
    Json json{{"case", best.caseText},
              {"pass", passNames.of(best.pass)},
              {"dtype", best.contender.dataType},
              {"threads", best.contender.threads},
              {"outcome", outcomeNames.of(comparison.outcome)},
              {"best", verdict.best},
              {"runner_up", verdict.runnerUp},
              {"ratio", comparison.ratio}};
    if (comparison.isBounded()) {
        json["interval"] = {comparison.interval->low, comparison.interval->high};
        json["confidence"] = comparison.confidence;
    }
    json["paired"] = comparison.isPaired;
    if (comparison.doubt)
        json["doubt"] = doubtNames.of(*comparison.doubt);
    if (best.implementation.origin)
        json["best_origin"] = originNames.of(*best.implementation.origin);
    if (const std::optional<Origin> origin = results[verdict.runnerUp].implementation.origin)
        json["runner_up_origin"] = originNames.of(*origin);
    return json;
}

/// Where and how the results were measured.
Json conditionsJson(const Report& report)
{
    Json json = known({{"date", report.date},
                       {"layerbench_version", report.programVersion},
                       {"command", report.command},
                       {"selection", report.selection},
                       {"effort", report.effort},
                       {"cache", report.cache ? cacheStateNames.of(*report.cache) : ""},
                       {"cpus", report.cpus},
                       {"machine", machineJson(report.machine)},
                       {"backends", report.backends},
                       {"roofs", roofsJson(report.roofs)}});
    json["tags"] = report.tags;
    return json;
}

/// `keys` are those that the caller reads itself.
Report readConditions(const JsonReader& json, std::vector<std::string_view> keys)
{
    Report report{.date = json["date"].textOr({}),
                  .programVersion = json["layerbench_version"].textOr({}),
                  .command = json["command"].textOr({}),
                  .effort = json["effort"].textOr({}),
                  .machine = readMachine(json["machine"]),
                  .tags = json["tags"].texts(),
                  .warnings = readWarnings(json["warnings"]),
                  .roofs = readRoofs(json["roofs"])};
    if (!json["selection"])
        report.selection = selectionOfOldCommand(report.command);
    for (const auto& [flag, values] : json["selection"].members())
        std::ranges::transform(values.elements(), std::back_inserter(report.selection[flag]),
                               [](const JsonReader& value) { return value.text(); });
    if (json["cache"])
        report.cache = json["cache"].oneOf(cacheStateNames);
    for (const JsonReader& cpu : json["cpus"].elements())
        report.cpus.push_back(cpu.count());
    for (const auto& [name, properties] : json["backends"].members())
        report.backends[name] = properties.texts();
    keys.insert(keys.end(), {"date", "layerbench_version", "command", "selection", "effort", "cache", "cpus", "machine",
                             "backends", "roofs", "tags", "warnings"});
    report.unknownKeys = json.otherMembers(keys);
    return report;
}

Json tallyJson(const Tally& tally)
{
    Json json{{"wins", Json::object()},
              {"own_wins", tally.ownWins},
              {"same", tally.same},
              {"undecided", tally.undecided},
              {"own_results", tally.ownResults}};
    for (const auto& [name, wins] : tally.wins)
        json["wins"][name] = wins;
    Json& means = json["geometric_means"] = Json::array();
    for (const MeanRatio& each : tally.meanRatios) {
        means.push_back(
            {{"faster", each.faster}, {"slower", each.slower}, {"ratio", each.ratio}, {"cases", each.cases}});
    }
    return json;
}

} // namespace

Json machineJson(const Machine& machine)
{
    return known({{"host", machine.host},
                  {"processor", machine.processor},
                  {"architecture", machine.architecture},
                  {"system", machine.system},
                  {"logical_cores", machine.logicalCores},
                  {"memory_bytes", machine.memoryBytes},
                  {"gpus", machine.gpus},
                  {"native_types", machine.nativeTypes}});
}

Machine readMachine(const JsonReader& json)
{
    std::vector<std::string> nativeTypes;
    for (const JsonReader& type : json["native_types"].elements())
        nativeTypes.push_back(type.text());
    return {json["host"].textOr({}),
            json["processor"].textOr({}),
            json["architecture"].textOr({}),
            json["system"].textOr({}),
            json["logical_cores"] ? json["logical_cores"].count() : 0,
            json["memory_bytes"] ? json["memory_bytes"].integer(0, std::int64_t{1} << 53) : 0,
            json["gpus"].texts(),
            nativeTypes};
}

Json roofsJson(const std::vector<Roof>& roofs)
{
    Json json = Json::array();
    for (const Roof& roof : roofs) {
        Json levels = Json::array();
        for (const MemoryRoof& level : roof.levels) {
            levels.push_back({{"level", level.level}, {"bytes_per_second", level.bytesPerSecond}});
            if (level.capacityBytes > 0)
                levels.back()["capacity_bytes"] = level.capacityBytes;
        }
        json.push_back({{"device", roof.device},
                        {"threads", roof.threads},
                        {"flops_per_second", roof.flopsPerSecond},
                        {"levels", levels}});
        if (roof.readBytesPerSecond > 0)
            json.back()["read_bytes_per_second"] = roof.readBytesPerSecond;
    }
    return json;
}

std::vector<Roof> readRoofs(const JsonReader& json)
{
    std::vector<Roof> roofs;
    for (const JsonReader& entry : json.elements()) {
        Roof roof{entry["device"].text(), entry["threads"].count(), readPositive(entry["flops_per_second"])};
        for (const JsonReader& level : entry["levels"].elements()) {
            const JsonReader capacity = level["capacity_bytes"];
            roof.levels.push_back({level["level"].text(), capacity ? readPositive(capacity) : 0,
                                   readPositive(level["bytes_per_second"])});
        }
        if (roof.levels.empty())
            entry["levels"].fail(translate("Reports", "%1 must not be empty."));
        if (const JsonReader reading = entry["read_bytes_per_second"])
            roof.readBytesPerSecond = readPositive(reading);
        roofs.push_back(std::move(roof));
    }
    return roofs;
}

Json reportJson(Report report)
{
    const EnglishScope forTheFile;
    report.cancelWaiting();
    Json json{{"format", formatName}, {"version", formatVersion}};
    json.update(conditionsJson(report));
    json["warnings"] = warningsJson(warningsOf(report));
    for (const Report& source : report.sources) {
        Json entry{{"name", source.name}};
        if (source.isNamedAfterHost)
            entry["named_after_host"] = true;
        entry.update(conditionsJson(source));
        entry["warnings"] = warningsJson(source.warnings);
        addUnknownKeys(entry, source.unknownKeys);
        json["sources"].push_back(std::move(entry));
    }
    const std::vector<Verdict> verdicts = verdictsOf(report.results);
    json["results"] = Json::array();
    json["verdicts"] = Json::array();
    for (const Verdict& verdict : verdicts)
        json["verdicts"].push_back(verdictJson(verdict, report.results));
    json["summary"] = tallyJson(tallyOf(report.results, verdicts, Naming::ForScripts));
    json.update(explanationsJson(report));
    for (Result& result : report.results) {
        json["results"].push_back(resultJson(result));
        // A script may work a file's rates and shares out from its `stats`.
        result.stats = statsOfAllSamples(result);
        json["results"].back().update(derivedJson(report, result));
    }
    for (const std::vector<Breakdown>& group : breakdownsOf(report, report.allIndices())) {
        for (const Breakdown& breakdown : group)
            addShares(json["results"][breakdown.model]["model"]["breakdown"], breakdown);
    }
    addUnknownKeys(json, report.unknownKeys);
    return json;
}

Report readReport(const JsonReader& json, BadResults badResults)
{
    requireFormat(json, formatName, formatVersion);
    Report report = readConditions(
        json, {"format", "version", "sources", "results", "verdicts", "summary", "contrasts", "advice", "gate"});
    for (const JsonReader& entry : json["sources"].elements()) {
        report.sources.push_back(readConditions(entry, {"name", "named_after_host"}));
        report.sources.back().name = entry["name"].text();
        report.sources.back().isNamedAfterHost = entry["named_after_host"] && entry["named_after_host"].flag();
        report.warnings.clear(); // they repeat those of the sources
    }
    if (!json["results"])
        json["results"].fail(translate("Reports", "%1 must be an array."));
    for (const JsonReader& result : json["results"].elements()) {
        try {
            report.results.push_back(readResult(result));
        } catch (const InputError& error) {
            if (badResults == BadResults::Refuse)
                throw;
            report.warnings.push_back({reasons::badRecord, error.what()});
        }
    }
    return report;
}

std::string reportText(Report report)
{
    const Json json = reportJson(std::move(report));
    std::string text;
    for (const auto& member : json.items()) {
        text.append(text.empty() ? "{\n " : ",\n ").append(jsonText(member.key())).append(": ");
        const Json& value = member.value();
        if (!value.is_array() || value.empty() || !value.front().is_object()) {
            text += jsonText(value);
            continue;
        }
        for (const Json& element : value)
            text.append(&element == &value.front() ? "[\n  " : ",\n  ").append(jsonText(element));
        text += "\n ]";
    }
    return text + "\n}\n";
}

Report parseReport(std::string_view text)
{
    const Json document = parseJson(text);
    return readReport(JsonReader(document));
}

} // namespace layerbench
