#include "core/compare/comparison_json.h"

#include "core/compare/differences.h"
#include "core/compare/gate_text.h"
#include "core/report/files/flat_csv.h"
#include "core/report/files/result_json.h"

namespace layerbench {
namespace {

Json sideJson(const Result& result, double time)
{
    Json json = identityJson(result);
    for (const char* shared : {"case", "case_detail", "layer", "pass"})
        json.erase(shared);
    json[result.isTimed() ? "time_ns" : "time_per_example_ns"] = time;
    return json;
}

Json matchJson(const Report& report, const Match& match)
{
    const Comparison& comparison = match.comparison;
    Json json = identityJson(report.results[match.other]);
    json["base"] = sideJson(report.results[match.base], match.baseTime);
    json["other"] = sideJson(report.results[match.other], match.otherTime);
    json["ratio"] = comparison.ratio;
    if (comparison.isBounded())
        json["interval"] = {comparison.interval->low, comparison.interval->high};
    if (comparison.drift)
        json["drift"] = comparison.drift->factor;
    if (comparison.doubt)
        json["doubt"] = doubtNames.of(*comparison.doubt);
    if (match.isEdited) {
        json["changed"] = true;
        json["base"]["case"] = report.results[match.base].caseText;
    }
    json["outcome"] = changeName(comparison);
    return json;
}

Json leftoversJson(const Report& report, const std::vector<std::size_t>& results, const char* outcome)
{
    Json json = Json::array();
    for (const std::size_t index : results) {
        json.push_back(identityJson(report.results[index]));
        json.back().update({{"status", statusNames.of(report.results[index].status)}, {"outcome", outcome}});
    }
    return json;
}

Json sourceJson(const Report& report, const SourceComparison& other)
{
    Json json{{"source", other.source}, {"matching", matchingNames.of(other.matching)}};
    if (other.geometricMean)
        json["geometric_mean"] = *other.geometricMean;
    json["matches"] = Json::array();
    for (const Match& match : other.matches)
        json["matches"].push_back(matchJson(report, match));
    json["broken"] = leftoversJson(report, other.broken, "broken");
    json["unmatched"] = leftoversJson(report, other.unmatched, "unmatched");
    return json;
}

Json gateJson(const Report& report, const Gate& gate)
{
    Json json{{"percent", gate.rules.percent},
              {"allow_missing", gate.rules.allowsMissing},
              {"passed", gate.passes()},
              {"failures", Json::array()}};
    const std::vector<std::string> sentences = failureSentences(report, gate);
    for (std::size_t index = 0; index < sentences.size(); ++index) {
        const GateFailure& failure = gate.failures[index];
        Json entry = failure.result ? identityJson(report.results[*failure.result]) : Json::object();
        entry.update(
            {{"source", failure.source}, {"cause", gateCauseNames.of(failure.cause)}, {"reason", sentences[index]}});
        json["failures"].push_back(std::move(entry));
    }
    return json;
}

} // namespace

std::string comparisonJsonText(const Report& report, const ReportComparison& comparison,
                               const std::optional<Gate>& gate)
{
    Json json{{"format", "layerbench-comparison"}, {"version", 1}, {"baseline", comparison.baseline}};
    json["comparisons"] = Json::array();
    for (const SourceComparison& other : comparison.others)
        json["comparisons"].push_back(sourceJson(report, other));
    json["differences"] = Json::object();
    for (const Condition& condition : conditionsOf(report)) {
        for (std::size_t source = 0; source < report.sources.size() && condition.differs(); ++source) {
            if (!condition.values[source].empty())
                json["differences"][condition.key][report.sources[source].name] = condition.values[source];
        }
    }
    json["warnings"] = comparisonWarnings(report);
    if (gate)
        json["gate"] = gateJson(report, *gate);
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string comparisonCsv(const Report& report, const ReportComparison& comparison)
{
    Json records = Json::array();
    for (const SourceComparison& other : comparison.others) {
        const Json json = sourceJson(report, other);
        for (const char* list : {"matches", "broken", "unmatched"})
            records.insert(records.end(), json[list].begin(), json[list].end());
    }
    return flatCsv(records, {{"source"},
                             {"case"},
                             {"case_detail", {}, true},
                             {"pass"},
                             {"backend"},
                             {"feature", {}, true},
                             {"device"},
                             {"mode"},
                             {"dtype"},
                             {"threads"},
                             {"base_backend", "/base/backend"},
                             {"base_ns", "/base/time_ns"},
                             {"other_ns", "/other/time_ns"},
                             {"base_per_example_ns", "/base/time_per_example_ns", true},
                             {"other_per_example_ns", "/other/time_per_example_ns", true},
                             {"ratio"},
                             {"interval_low", "/interval/0"},
                             {"interval_high", "/interval/1"},
                             {"outcome"},
                             {"drift", {}, true},
                             {"doubt", {}, true},
                             {"changed", {}, true},
                             {"base_case", "/base/case", true}});
}

} // namespace layerbench
