#include "core/compare/gate_text.h"

#include "core/report/data/labels.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

std::string resultTitle(const ContenderLabels& labels, const Result& result)
{
    std::vector<std::string> parts{result.caseTitle(), passTitle(result.pass), labels.of(result.contender)};
    std::erase(parts, "");
    return joined(parts, ", ");
}

std::string reasonOf(const Report& report, const GateFailure& failure)
{
    const auto result = [&]() -> const Result& { return report.results[failure.result.value()]; };
    switch (failure.cause) {
    case GateCause::Slower:
        return translate("Gate", "%1% slower than the baseline.").arg(roundedText(100 * (failure.ratio - 1)));
    case GateCause::TooNoisy:
        return translate("Gate", "It took %1× as long as the baseline, but the times are too noisy to tell why. "
                                 "Measure again, with more effort.")
            .arg(roundedText(failure.ratio));
    case GateCause::BusyMachine:
        return translate("Gate", "The machine was too busy to tell: other programs disturbed one of the runs. "
                                 "Measure again when it is idle.")
            .text();
    case GateCause::MachineChanged:
        return translate("Gate", "The machine changed too much between the runs to tell: a fixed control workload "
                                 "took another time. Measure both sides again.")
            .text();
    case GateCause::Missing:
        return translate("Gate",
                         "It is missing from %1. If that is on purpose, allow missing results (--allow-missing).")
            .arg(failure.source);
    case GateCause::Ambiguous:
        return translate("Gate", "It was not compared, since choosing its counterpart in %1 would be a guess.")
            .arg(failure.source);
    case GateCause::Unsupported:
        return translate("Gate", "It is now unsupported. %1").arg(reasonText(result().reason));
    case GateCause::Cancelled:
        return translate("Gate", "It was cancelled, and has no time. Resume the run.").text();
    case GateCause::Unfinished:
        return translate("Gate", "It is unfinished, with %1 of %2 rounds. Resume the run.")
            .arg(result().rounds.size(), result().plannedRounds);
    case GateCause::NotTimed:
        return (result().isImported() || result().isTimed()
                    ? translate("Gate", "It has no figure of the baseline's kind.")
                    : translate("Gate", "It was only checked, and not timed."))
            .text();
    case GateCause::NotChecked:
        return translate("Gate", "Its answer could not be checked. %1").arg(result().check->reason);
    case GateCause::Faulty:
        return Message("%1. %2").arg(statusTitle(result().status), reasonText(result().reason));
    case GateCause::IncompleteBaseline:
        return translate("Gate", "The baseline's result is cancelled, unfinished or only checked. Measure it again.")
            .text();
    case GateCause::DamagedFile:
        return translate("Gate", "Results may be lost. %1").arg(reasonText(failure.damage));
    case GateCause::NothingCompared:
        return translate("Gate", "It has no timed case in common with the baseline.").text();
    }
    return {};
}

} // namespace

std::vector<std::string> failureSentences(const Report& report, const Gate& gate)
{
    const ContenderLabels labels(report.results);
    std::vector<std::string> sentences;
    sentences.reserve(gate.failures.size());
    for (const GateFailure& failure : gate.failures) {
        const std::string subject =
            failure.result ? resultTitle(labels, report.results[*failure.result]) : failure.source;
        sentences.push_back(Message("%1: %2").arg(subject, reasonOf(report, failure)));
    }
    return sentences;
}

} // namespace layerbench
