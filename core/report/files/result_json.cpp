#include "core/report/files/result_json.h"

#include "core/protocol/profile_json.h"
#include "core/report/analysis/warnings.h"
#include "core/report/files/migrations.h"

#include <cmath>

namespace layerbench {
namespace {

constexpr std::int64_t largestExactInteger = std::int64_t{1} << 53;
constexpr int mostRounds = 1'000'000;

void putText(Json& json, const char* key, const std::string& text)
{
    if (!text.empty())
        json[key] = text;
}

template <typename Value>
void putOptional(Json& json, const char* key, const std::optional<Value>& value)
{
    if (value)
        json[key] = *value;
}

std::optional<std::int64_t> optionalCount(const JsonReader& json)
{
    return json ? std::optional(json.integer(0, largestExactInteger)) : std::nullopt;
}

double readAmount(const JsonReader& json, double highest)
{
    const double value = json.number();
    if (value < 0 || value > highest)
        json.fail(translate("Reports", "%1 is negative or too large."));
    return value;
}

/// The metrics of one unit stand together in a file. Times, bytes and counts are whole numbers there.
void putMetrics(Json& json, const Metrics& metrics, MetricUnit unit)
{
    for (const MetricRow& row : metricRows) {
        if (const std::optional<double> value = metrics[row.metric]; value && row.unit == unit)
            (row.isInStats ? json["stats"] : json)[row.key] =
                unit == MetricUnit::PerSecond || unit == MetricUnit::Share ? Json(*value) : Json(std::llround(*value));
    }
}

double readFigure(const JsonReader& json, MetricUnit unit)
{
    if (unit == MetricUnit::Bytes || unit == MetricUnit::Count)
        return static_cast<double>(json.integer(unit == MetricUnit::Count ? 1 : 0, largestExactInteger));
    return unit == MetricUnit::PerSecond ? readPositive(json) : readAmount(json, 1e18);
}

Metrics readMetrics(const JsonReader& json)
{
    Metrics metrics;
    for (const MetricRow& row : metricRows) {
        if (const JsonReader value = (row.isInStats ? json["stats"] : json)[row.key])
            metrics[row.metric] = readFigure(value, row.unit);
    }
    return metrics;
}

Reason readReasonKeys(const JsonReader& json)
{
    Reason reason{json["reason_code"].textOr({}), json["reason"].textOr({})};
    if (const auto sentence = reasonSentence(reason.code); sentence && reason.detail.starts_with(*sentence))
        reason.detail.erase(0, sentence->size() + 1);
    return reason;
}

Json checkJson(const Check& check)
{
    Json json{{"status", checkStatusNames.of(check.status)}};
    putOptional(json, "error", check.error);
    putOptional(json, "tolerance", check.tolerance);
    putText(json, "tensor", check.tensor);
    putOptional(json, "examples", check.examples);
    putText(json, "reason", check.reason);
    if (check.against)
        json["against"] = oracleKindNames.of(*check.against);
    return json;
}

Check readCheck(const JsonReader& json)
{
    Check check{json["status"].oneOf(checkStatusNames), json["error"].optionalNumber(),
                json["tolerance"].optionalNumber(),     json["tensor"].textOr({}),
                optionalCount(json["examples"]),        json["reason"].textOr({})};
    if (json["against"])
        check.against = json["against"].oneOf(oracleKindNames);
    return check;
}

Json workerEndJson(const WorkerEnd& end)
{
    Json json = Json::object();
    putOptional(json, "exit_code", end.exitCode);
    putOptional(json, "signal", end.signal);
    json["stdout"] = end.standardOutput;
    json["stderr"] = end.standardError;
    return json;
}

WorkerEnd readWorkerEnd(const JsonReader& json)
{
    const auto number = [&](const char* key) { return json[key] ? std::optional(json[key].count()) : std::nullopt; };
    return {number("exit_code"), number("signal"), json["stdout"].textOr({}), json["stderr"].textOr({})};
}

Json modelJson(const ModelFacts& model)
{
    Json json = Json::object();
    if (model.parameters > 0) // they are not counted where only Keras can build the model
        json["parameters"] = model.parameters;
    putText(json, "file", model.fileName);
    putOptional(json, "epoch_examples", model.epochExamples);
    for (const ModelPart& part : model.parts) {
        json["breakdown"].push_back({{"case", part.caseText}, {"layers", part.names}});
        if (part.isForwardOnly)
            json["breakdown"].back()["forward_only"] = true;
    }
    return json;
}

ModelFacts readModelFacts(const JsonReader& json)
{
    ModelFacts model{json["file"].textOr({}), optionalCount(json["parameters"]).value_or(0),
                     optionalCount(json["epoch_examples"])};
    for (const JsonReader& part : json["breakdown"].elements()) {
        model.parts.push_back({part["case"].text()});
        model.parts.back().isForwardOnly = part["forward_only"] && part["forward_only"].flag();
        for (const JsonReader& name : part["layers"].elements())
            model.parts.back().names.push_back(name.text());
    }
    return model;
}

void putVariantAndProfile(Json& json, const Result& result)
{
    if (const std::optional<Variant>& variant = result.variant) {
        json["variant"] = {{"name", variant->name}, {"race", variant->race}, {"position", variant->position}};
        putOptional(json["variant"], "output_difference", variant->outputDifference);
    }
    if (!result.profile.nodes.empty())
        json["profile"] = profileNodesJson(result.profile.nodes);
    putText(json, "profile_untold", result.profile.untold);
    if (result.profiledRounds > 0)
        json["profiled_rounds"] = result.profiledRounds;
}

void readVariantAndProfile(const JsonReader& json, Result& result)
{
    if (const JsonReader variant = json["variant"]) {
        result.variant = {variant["race"].count(), variant["position"].count(), variant["name"].text(),
                          variant["output_difference"].optionalNumber()};
    }
    result.profile = {readProfileNodes(json["profile"]), json["profile_untold"].textOr({})};
    result.profiledRounds = json["profiled_rounds"] ? json["profiled_rounds"].count() : 0;
}

void putQuantization(Json& json, const Result& result)
{
    if (result.quantized)
        json.update(
            {{"quantization", result.quantized->type}, {"unquantized_case", result.quantized->unquantizedCase}});
    if (result.implementation.quantizedMath)
        json["quantized_math"] = quantizedMathNames.of(*result.implementation.quantizedMath);
    putMetrics(json, result.metrics, MetricUnit::Share);
}

void readQuantization(const JsonReader& json, Result& result)
{
    if (json["unquantized_case"])
        result.quantized = {json["quantization"].text(), json["unquantized_case"].text()};
    if (json["quantized_math"])
        result.implementation.quantizedMath = json["quantized_math"].oneOf(quantizedMathNames);
}

std::string statisticKey(Statistic statistic)
{
    return statisticNames.of(statistic) + "_ns";
}

void putTimes(Json& json, const Result& result)
{
    const std::optional<Summary> stats = statsOfAllSamples(result);
    for (const Statistic statistic : allStatistics) {
        if (stats && stats->has(statistic))
            json["stats"][statisticKey(statistic)] = stats->value(statistic);
    }
    putMetrics(json, result.metrics, MetricUnit::PerSecond);
    if (result.isTimed())
        json["time_ns"] = result.stats->typical();
    if (!result.rounds.empty())
        json["rounds"] = result.rounds;
    if (!result.disturbedRounds.empty())
        json["disturbed_rounds"] = result.disturbedRounds;
    if (!result.tookTurns)
        json["took_turns"] = false;
    if (!result.control.empty())
        json["control_ns"] = result.control;
    if (const std::optional<Nanoseconds> time = deviceTimeOf(result))
        json["gpu_time_ns"] = std::llround(time->count());
    if (!result.deviceMedians.empty())
        json["gpu_round_medians_ns"] = result.deviceMedians;
}

void readTimes(const JsonReader& json, Result& result)
{
    for (const JsonReader& round : json["rounds"].elements())
        result.rounds.push_back(round.positiveNumbers());
    for (const JsonReader& round : json["disturbed_rounds"].elements()) {
        const int lowest = result.disturbedRounds.empty() ? 0 : result.disturbedRounds.back() + 1;
        result.disturbedRounds.push_back(static_cast<int>(round.integer(lowest, std::ssize(result.rounds) - 1)));
    }
    result.summarizeRounds();
    result.tookTurns = !json["took_turns"] || json["took_turns"].flag();
    for (const auto& [part, times] : json["control_ns"].members())
        result.control[part] = times.positiveNumbers();
    if (const JsonReader medians = json["gpu_round_medians_ns"])
        result.deviceMedians = medians.positiveNumbers();
    const JsonReader stats = json["stats"];
    if (!stats || result.stats ||
        (result.metrics[Metric::ExamplesPerSecond] && !stats["mean_ns"] && !stats["median_ns"]))
        return;
    const auto read = [&](Statistic statistic) {
        const JsonReader figure = stats[statisticKey(statistic)];
        const bool isNeeded = statistic == Statistic::Mean && !stats["median_ns"];
        return figure || isNeeded ? readPositive(figure) : unknownFigure;
    };
    result.stats = {read(Statistic::Mean), read(Statistic::Median), read(Statistic::Min), read(Statistic::Max)};
}

/// A file tells the kind by the key that only that kind has.
void readKind(const JsonReader& json, Result& result)
{
    result.kind = json["model"] ? WorkloadKind::Model : WorkloadKind::Layer;
    for (const WorkloadTraits& traits : workloadTraits) {
        if (std::string file = traits.isUsersFile() ? json[std::string(traits.name)].textOr({}) : ""; !file.empty()) {
            result.kind = traits.kind;
            result.usersFile = std::move(file);
        }
    }
    if (!result.importedFrom.empty())
        result.kind = WorkloadKind::Imported;
}

/// A result of our own has all of its pass and contender. Another tool's has what that tool says.
void readIdentity(const JsonReader& json, Result& result)
{
    result.importedFrom = json["imported_from"].textOr({});
    readKind(json, result);
    const auto isGiven = [&](const char* key) { return json[key] || !result.isImported(); };
    const auto text = [&](const char* key) { return isGiven(key) ? json[key].text() : std::string(); };
    result.pass = isGiven("pass") ? json["pass"].oneOf(passNames) : Pass::Unstated;
    if (!result.isImported())
        result.pass = json["pass"].oneOf(runnablePassNames);
    result.contender = {text("backend"),
                        text("device"),
                        text("mode"),
                        text("dtype"),
                        isGiven("threads") ? json["threads"].count() : 0,
                        json["feature"].textOr({}),
                        json["backend_version"].textOr({}),
                        json["source"].textOr({})};
    result.caseDetail = json["case_detail"].textOr({});
    result.columns = json["columns"].texts();
    // Only the releases that left the device in the name gave these results no layer.
    if (result.importedFrom == "nvbench" && result.layer.empty())
        takeDeviceOutOfNvbenchName(result);
}

std::vector<std::string_view> knownKeys()
{
    // clang-format off
    std::vector<std::string_view> keys{
        "case", "case_detail", "layer", "pass", "backend", "device", "mode", "dtype", "threads", "feature",
        "backend_version", "source", "imported_from", "status", "reason", "reason_code", "check", "worker",
        "implementation", "flops", "bytes", "calls_per_sample", "planned_rounds", "look", "columns", "stats", "rounds",
        "efficiency", "warnings", "total_ns", "total_calls", "gpu_time_ns", "gpu_round_medians_ns", "model",
        "training", "origin", "settling_calls", "time_ns", "disturbed_rounds", "took_turns", "control_ns",
        "variant", "profile", "profile_untold", "profiled_rounds", "quantization", "unquantized_case",
        "quantized_math", "tokens_per_second", "estimated_model_tokens_per_second"};
    // clang-format on
    for (const WorkloadTraits& traits : workloadTraits) {
        if (traits.isUsersFile())
            keys.push_back(traits.name);
    }
    for (const MetricRow& row : metricRows)
        keys.emplace_back(row.isInStats ? "stats" : row.key);
    return keys;
}

} // namespace

double readPositive(const JsonReader& json)
{
    const double value = json.number();
    if (value < 1e-30 || value > 1e30)
        json.fail(translate("Reports", "%1 must be above zero, and not absurdly large."));
    return value;
}

Json reasonJson(const Reason& reason)
{
    std::string text = reasonSentence(reason.code).value_or("");
    text += text.empty() || reason.detail.empty() ? "" : " ";
    text += reason.detail;
    Json json{{"reason", text.empty() ? reason.code : text}};
    putText(json, "reason_code", reason.code);
    return json;
}

Json warningsJson(const std::vector<Reason>& warnings)
{
    Json json = Json::array();
    for (const Reason& warning : warnings)
        json.push_back(reasonJson(warning));
    return json;
}

std::vector<Reason> readWarnings(const JsonReader& json)
{
    std::vector<Reason> warnings;
    for (const JsonReader& entry : json.elements()) {
        if (Reason warning = readReasonKeys(entry); !followsFromSamples(warning.code))
            warnings.push_back(std::move(warning));
    }
    return warnings;
}

void addUnknownKeys(Json& json, const std::string& text)
{
    if (text.empty())
        return;
    const Json unknown = parseJson(text);
    for (const auto& member : unknown.items()) {
        if (!json.contains(member.key()))
            json[member.key()] = member.value();
    }
}

Json identityJson(const Result& result)
{
    const Contender& contender = result.contender;
    Json json{{"case", result.caseText}};
    const auto put = [&](const char* key, const std::string& text) {
        if (!text.empty() || !result.isImported())
            json[key] = text;
    };
    putText(json, "case_detail", result.caseDetail);
    put("layer", result.layer);
    if (result.traits().isUsersFile())
        json[std::string(result.traits().name)] = result.usersFile;
    put("pass", passNames.of(result.pass));
    put("backend", contender.backend);
    put("device", contender.device);
    put("mode", contender.mode);
    put("dtype", contender.dataType);
    if (contender.threads > 0 || !result.isImported())
        json["threads"] = contender.threads;
    putText(json, "feature", contender.feature);
    putText(json, "backend_version", contender.version);
    putText(json, "source", contender.source);
    putText(json, "imported_from", result.importedFrom);
    return json;
}

Json resultJson(const Result& result)
{
    Json json = identityJson(result);
    json["status"] = statusNames.of(result.status);
    if (result.status != Status::Ok)
        json.update(reasonJson(result.reason));
    if (result.check)
        json["check"] = checkJson(*result.check);
    if (result.workerEnd)
        json["worker"] = workerEndJson(*result.workerEnd);
    if (!result.warnings.empty())
        json["warnings"] = warningsJson(result.warnings);
    putText(json, "implementation", result.implementation.text);
    if (result.implementation.origin)
        json["origin"] = originNames.of(*result.implementation.origin);
    putMetrics(json, result.metrics, MetricUnit::Nanoseconds);
    if (result.cost)
        json.update({{"flops", result.cost->flops}, {"bytes", result.cost->bytes}});
    putMetrics(json, result.metrics, MetricUnit::Bytes);
    putMetrics(json, result.metrics, MetricUnit::Count);
    putQuantization(json, result);
    putOptional(json, "calls_per_sample", result.callsPerSample);
    putOptional(json, "settling_calls", result.settlingCalls);
    if (result.plannedRounds > 0 || result.look > 1)
        json.update({{"planned_rounds", result.plannedRounds}, {"look", result.look}});
    if (!result.columns.empty())
        json["columns"] = result.columns;
    if (result.model)
        json["model"] = modelJson(*result.model);
    putTimes(json, result);
    putVariantAndProfile(json, result);
    addUnknownKeys(json, result.unknownKeys);
    return json;
}

Result readResult(const JsonReader& json)
{
    Result result{.caseText = json["case"].text(),
                  .layer = json["layer"].textOr({}),
                  .status = json["status"].oneOf(statusNames),
                  .reason = readReasonKeys(json),
                  .implementation = {json["implementation"].textOr({})},
                  .metrics = readMetrics(json),
                  .callsPerSample = optionalCount(json["calls_per_sample"]),
                  .settlingCalls = optionalCount(json["settling_calls"])};
    readIdentity(json, result);
    if (json["origin"])
        result.implementation.origin = json["origin"].oneOf(originNames);
    else if (!result.isImported() && !result.implementation.text.empty())
        result.implementation.origin = originInOldReport(result.implementation.text);
    if (json["model"])
        result.model = readModelFacts(json["model"]);
    if (json["check"])
        result.check = readCheck(json["check"]);
    // Whatever its status claims, a result that failed its check must not win.
    if (result.status == Status::Ok && result.check && result.check->status == CheckStatus::Failed) {
        result.status = Status::Wrong;
        result.reason = {reasons::mismatch};
    }
    if (json["worker"])
        result.workerEnd = readWorkerEnd(json["worker"]);
    result.warnings = readWarnings(json["warnings"]);
    if (json["flops"] || json["bytes"])
        result.cost = {readAmount(json["flops"], 1e30), readAmount(json["bytes"], 1e30)};
    readTimes(json, result);
    readVariantAndProfile(json, result);
    readQuantization(json, result);
    if (json["planned_rounds"])
        result.plannedRounds = static_cast<int>(json["planned_rounds"].integer(0, mostRounds));
    if (json["look"])
        result.look = static_cast<int>(json["look"].integer(1, mostRounds));
    static const std::vector<std::string_view> keys = knownKeys();
    result.unknownKeys = json.otherMembers(keys);
    return result;
}

} // namespace layerbench
