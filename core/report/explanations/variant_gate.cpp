#include "core/report/explanations/variant_gate.h"

#include "core/report/analysis/verdict_text.h"
#include "core/report/explanations/contrast_text.h"
#include "core/text/strings.h"

#include <QString>

#include <cmath>
#include <set>

namespace layerbench {
namespace {

/// A ratio within the limit passes only if its interval ends within this factor of the limit.
constexpr double widestPassingInterval = 1.1;

std::optional<GateCause> causeOfContrast(const Comparison& comparison, double allowed)
{
    if (!comparison.isBounded())
        return GateCause::TooNoisy;
    const Interval interval = comparison.interval.value();
    if (comparison.ratio > allowed)
        return interval.low > 1 ? GateCause::Slower : GateCause::TooNoisy;
    return interval.high > allowed * widestPassingInterval ? std::optional(GateCause::TooNoisy) : std::nullopt;
}

/// `counterparts` are the other variants' results on its contender.
std::optional<GateCause> causeOfVariant(const Result& result, const std::vector<const Result*>& counterparts)
{
    if (isFault(result.status))
        return GateCause::Faulty;
    if (result.status == Status::Cancelled)
        return GateCause::Cancelled;
    if (result.isUnfinished())
        return GateCause::Unfinished;
    if (result.status == Status::Unsupported)
        return std::ranges::any_of(counterparts, &Result::isTimed) ? std::optional(GateCause::Unsupported)
                                                                   : std::nullopt;
    const auto hasPassed = [](const Result* each) { return each->check && each->check->status == CheckStatus::Passed; };
    if (result.isDisputed() || (result.isUnchecked() && std::ranges::any_of(counterparts, hasPassed)))
        return GateCause::NotChecked;
    return std::nullopt;
}

std::string variantReason(const Report& report, const VariantGate::Failure& failure)
{
    const Result& result = report.results[failure.result];
    if (const std::optional<Contrast>& contrast = failure.contrast) {
        const Message pattern =
            failure.cause == GateCause::Slower
                ? translate("Gate", "%1% slower than %2 (interval %4).")
                : translate("Gate", "It took %3× as long as %2 (interval %4), and the times are too noisy to tell.");
        const double ratio = contrast->comparison.ratio;
        return pattern.arg(roundedText(100 * (ratio - 1)), variantTitle(report.results[contrast->base]),
                           roundedText(ratio), intervalText(contrast->comparison));
    }
    switch (failure.cause) {
    case GateCause::Unsupported:
        return translate("Gate", "It cannot run here, although another variant can. Leave this backend out. %1")
            .arg(reasonText(result.reason));
    case GateCause::Cancelled:
        return translate("Gate", "It was cancelled, and has no time. Resume the run.").text();
    case GateCause::Unfinished:
        return translate("Gate", "It is unfinished, with %1 of %2 rounds. Resume the run.")
            .arg(result.rounds.size(), result.plannedRounds);
    case GateCause::NotChecked:
        return translate("Gate", "Its answer could not be checked. %1").arg(result.check.value().reason);
    case GateCause::NothingCompared:
        return translate("Gate", "No contender has timed both it and the first variant.").text();
    default:
        return Message("%1. %2").arg(statusTitle(result.status), reasonText(result.reason));
    }
}

} // namespace

std::optional<double> percentIn(std::string_view text)
{
    bool isNumber = false;
    const QString typed = QString::fromUtf8(QByteArrayView(text));
    const double percent = (typed.endsWith(u'%') ? typed.chopped(1) : typed).toDouble(&isNumber);
    return isNumber && std::isfinite(percent) && percent >= 0 ? std::optional(percent) : std::nullopt;
}

std::optional<VariantGate> variantGateOf(const Report& report)
{
    const auto given = report.selection.find(gateFlag);
    const std::optional<double> percent =
        given == report.selection.end() || given->second.empty() ? std::nullopt : percentIn(given->second.back());
    if (!percent)
        return std::nullopt;

    VariantGate gate{*percent};
    const double allowed = allowedRatio(*percent);
    std::set<std::pair<TurnKey, int>> compared;
    for (const Contrast& contrast : contrastsOf(report.results, report.allIndices())) {
        if (contrast.between != Between::Variant)
            continue;
        const Result& other = report.results[contrast.other];
        compared.emplace(turnKeyOf(other), other.variant.value().position);
        if (const std::optional<GateCause> cause = causeOfContrast(contrast.comparison, allowed))
            gate.failures.push_back({*cause, contrast.other, contrast});
        const std::optional<Interval>& interval = contrast.comparison.interval;
        if (!interval || (interval->low <= allowed && interval->high > allowed))
            gate.open.push_back(contrast);
    }

    std::map<std::pair<TurnKey, Contender>, std::vector<const Result*>> onContender;
    for (const Result& result : report.results)
        onContender[{turnKeyOf(result), result.contender}].push_back(&result);
    for (const std::size_t index : report.allIndices()) {
        const Result& result = report.results[index];
        if (!result.variant)
            continue;
        if (const auto cause = causeOfVariant(result, onContender.at({turnKeyOf(result), result.contender})))
            gate.failures.push_back({*cause, index});
        if (result.variant->position > 0 && compared.emplace(turnKeyOf(result), result.variant->position).second)
            gate.failures.push_back({GateCause::NothingCompared, index});
    }
    // Such as a part of a report that holds only the first variant.
    return compared.empty() ? std::nullopt : std::optional(gate);
}

std::vector<std::string> failureSentences(const Report& report, const VariantGate& gate)
{
    const ContenderLabels labels(report.results);
    std::vector<std::string> sentences;
    for (const VariantGate::Failure& failure : gate.failures) {
        const Result& result = report.results[failure.result];
        std::vector<std::string> subject{variantTitle(result), passTitle(result.pass)};
        if (failure.cause != GateCause::NothingCompared)
            subject.push_back(labels.of(result.contender));
        sentences.push_back(Message("%1: %2").arg(joined(subject, ", "), variantReason(report, failure)));
    }
    return sentences;
}

std::string gateSentence(const VariantGate& gate)
{
    return (gate.passes() ? translate("Gate", "The gate passes: no variant is more than %1% slower than the first.")
                          : translate("Gate", "The gate of %1% fails."))
        .arg(numberText(gate.percent));
}

} // namespace layerbench
