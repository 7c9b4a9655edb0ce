#include "core/report/files/explanations_json.h"

#include "core/report/analysis/change.h"
#include "core/report/explanations/advice.h"
#include "core/report/explanations/variant_gate.h"

namespace layerbench {
namespace {

Json contrastJson(const Report& report, const Contrast& contrast)
{
    const Comparison& comparison = contrast.comparison;
    Json json{{"between", betweenNames.of(contrast.between)},
              {"base", contrast.base},
              {"other", contrast.other},
              {"outcome", changeName(comparison)},
              {"ratio", comparison.ratio}};
    if (comparison.isBounded()) {
        json["interval"] = {comparison.interval->low, comparison.interval->high};
        json["confidence"] = comparison.confidence;
    }
    json["paired"] = comparison.isPaired;
    if (comparison.doubt)
        json["doubt"] = doubtNames.of(*comparison.doubt);
    if (const std::optional<double> difference = outputDifferenceOf(report.results, contrast))
        json["output_difference"] = *difference;
    return json;
}

Json variantGateJson(const Report& report, const VariantGate& gate)
{
    Json json{{"percent", gate.percent}, {"passed", gate.passes()}, {"failures", Json::array()}};
    const std::vector<std::string> sentences = failureSentences(report, gate);
    for (std::size_t index = 0; index < sentences.size(); ++index) {
        const VariantGate::Failure& failure = gate.failures[index];
        json["failures"].push_back(
            {{"cause", gateCauseNames.of(failure.cause)}, {"result", failure.result}, {"reason", sentences[index]}});
    }
    return json;
}

} // namespace

Json explanationsJson(const Report& report)
{
    Json json{{"contrasts", Json::array()}, {"advice", Json::array()}};
    for (const Contrast& contrast : contrastsOf(report.results, report.allIndices()))
        json["contrasts"].push_back(contrastJson(report, contrast));
    for (const Advice& advice : adviceOf(report, report.allIndices())) {
        json["advice"].push_back(
            {{"rule", adviceRuleNames.of(advice.rule)}, {"result", advice.result}, {"text", advice.sentence}});
    }
    if (const std::optional<VariantGate> gate = variantGateOf(report))
        json["gate"] = variantGateJson(report, *gate);
    return json;
}

} // namespace layerbench
