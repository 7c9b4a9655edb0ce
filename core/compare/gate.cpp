#include "core/compare/gate.h"

#include "core/compare/repetitions.h"

#include <algorithm>

namespace layerbench {
namespace {

/// An undecided ratio a little beyond the percentage passes, or noise would fail every small percentage. These need a
/// second look: one that is this much beyond it once the drift is taken out, and without a control, one this large.
constexpr double largestUndecidedExcess = 1.1;
constexpr double largestUndecidedRatio = 1.5;
/// Other programs can lengthen a turn by this much before it counts as disturbed, and the control may not show that.
constexpr double largestUnseenLoad = 1.2;

/// Of a result that is not the baseline's, with or without a counterpart.
std::optional<GateCause> causeOf(const Result& result)
{
    if (isFault(result.status))
        return GateCause::Faulty;
    if (result.status == Status::Cancelled)
        return GateCause::Cancelled;
    if (result.isDisputed())
        return GateCause::NotChecked;
    return result.isUnfinished() ? std::optional(GateCause::Unfinished) : std::nullopt;
}

std::optional<GateCause> causeOf(const Result& base, const Result& other)
{
    if (causeOf(other) || base.status == Status::Unsupported || isFault(base.status))
        return std::nullopt;
    if (other.status == Status::Unsupported)
        return GateCause::Unsupported;
    if (hasFigure(base) && (!hasFigure(other) || base.isTimed() != other.isTimed()))
        return GateCause::NotTimed;
    if (hasFigure(other) && (!hasFigure(base) || base.isUnfinished()))
        return GateCause::IncompleteBaseline;
    if (other.isUnchecked() && base.check && base.check->status == CheckStatus::Passed)
        return GateCause::NotChecked;
    return std::nullopt;
}

std::optional<GateCause> causeOf(const Report& report, const Counterpart& counterpart, const GateRules& rules)
{
    const Result& base = report.results[counterpart.base];
    if (counterpart.other)
        return causeOf(base, report.results[*counterpart.other]);
    if (base.status == Status::Unsupported)
        return std::nullopt;
    if (counterpart.isAmbiguous)
        return GateCause::Ambiguous;
    return rules.allowsMissing ? std::nullopt : std::optional(GateCause::Missing);
}

/// Any one match fails the gate, so all `matches` share the chance of blaming the code for the machine.
std::optional<GateCause> causeOf(const Match& match, const Drift& drift, double allowed, std::size_t matches)
{
    const Comparison& comparison = match.comparison;
    const Interval code =
        drift.without(comparison.ratio, 1 - (1 - comparison.confidence) / static_cast<double>(matches));
    if (comparison.doubt && code.high > allowed)
        return GateCause::MachineChanged;
    const double farBeyond = allowed * largestUndecidedExcess;
    const double ratio = comparison.ratio / drift.factor;
    // A machine that has become faster can make slower code look the same. And a new kind of disturbance can reach a
    // case in another mix than the rounds have shown, so the code is blamed only beyond every part of the control.
    if ((code.low > 1 && ratio > allowed) || match.leastRatio / drift.factor > farBeyond)
        return comparison.ratio > std::max(allowed, drift.largestPart) ? GateCause::Slower : GateCause::MachineChanged;
    return ratio > farBeyond ? std::optional(GateCause::TooNoisy) : std::nullopt;
}

std::optional<GateCause> causeOf(const Match& match, double allowed, std::size_t matches)
{
    const Comparison& comparison = match.comparison;
    if (comparison.doubt == Doubt::Busy)
        return GateCause::BusyMachine;
    if (comparison.drift)
        return causeOf(match, *comparison.drift, allowed, matches);
    const bool isCertain = !comparison.interval || comparison.interval->low > 1;
    // Rounds that differ much among themselves give a wide interval, even if each is slower than all of the baseline's.
    if ((isCertain ? comparison.ratio : match.leastRatio) > allowed)
        return GateCause::Slower;
    return comparison.ratio > std::max(allowed, largestUndecidedRatio) ? std::optional(GateCause::TooNoisy)
                                                                       : std::nullopt;
}

bool hadForeignLoad(const Report& report, const std::string& name)
{
    return std::ranges::any_of(report.sources, [&](const Report& source) {
        return source.name == name && std::ranges::count(source.warnings, reasons::busyMachine, &Reason::code) > 0;
    });
}

void addDamage(Gate& gate, const Report& source)
{
    for (const Reason& warning : source.warnings) {
        if (warning.code == reasons::cutShort || warning.code == reasons::badRecord ||
            warning.code == reasons::unreadFile)
            gate.failures.push_back({.cause = GateCause::DamagedFile, .source = source.name, .damage = warning});
    }
}

void addFailures(Gate& gate, const Report& report, std::span<const std::size_t> shown, const SourceComparison& other)
{
    const auto add = [&](std::optional<GateCause> cause, std::size_t result, double ratio = 1) {
        if (cause)
            gate.failures.push_back({*cause, other.source, result, ratio});
    };
    const double allowed = allowedRatio(gate.rules.percent);
    const double leastBlamed = hadForeignLoad(report, other.source) ? allowed * largestUnseenLoad : 0;
    for (const Match& match : other.matches) {
        const std::optional<GateCause> cause = causeOf(match, allowed, other.matches.size());
        const double ratio = match.comparison.ratio;
        add(cause == GateCause::Slower && ratio < leastBlamed ? GateCause::BusyMachine : cause, match.other, ratio);
    }
    for (const std::size_t index : shown) {
        if (report.results[index].contender.source == other.source)
            add(causeOf(report.results[index]), index);
    }
    for (const Counterpart& counterpart : other.counterparts)
        add(causeOf(report, counterpart, gate.rules), counterpart.other.value_or(counterpart.base));
    if (other.matches.empty())
        gate.failures.push_back({GateCause::NothingCompared, other.source});
}

} // namespace

Gate gateOf(const Report& report, std::span<const std::size_t> shown, const ReportComparison& comparison,
            const GateRules& rules)
{
    Gate gate{rules};
    for (const Report& source : report.sources)
        addDamage(gate, source);
    for (const SourceComparison& other : comparison.others)
        addFailures(gate, report, shown, other);
    if (comparison.others.empty())
        gate.failures.push_back({GateCause::NothingCompared, report.name});
    return gate;
}

} // namespace layerbench
