/// Decides whether a comparison may pass in CI. What could not be compared fails it, as a slowdown does.
#pragma once

#include "core/compare/matching.h"
#include "core/report/explanations/gate_cause.h"

namespace layerbench {

namespace reasons {
/// A source's warning that a file which may hold some of its results was not read.
inline constexpr auto unreadFile = "unread_file";
} // namespace reasons

struct GateRules
{
    double percent = 0;         ///< by which a result may be slower
    bool allowsMissing = false; ///< whether a baseline's result may be absent from another source
};

struct GateFailure
{
    GateCause cause = GateCause::Slower;
    std::string source;                ///< the one that fails; the baseline, if its file is damaged
    std::optional<std::size_t> result; ///< the baseline's where the source has none
    double ratio = 1;                  ///< of a match
    Reason damage;                     ///< of a damaged file
};

struct Gate
{
    GateRules rules;
    std::vector<GateFailure> failures;

    bool passes() const { return failures.empty(); }
};

/// `comparison` is that of the `shown` results.
Gate gateOf(const Report& report, std::span<const std::size_t> shown, const ReportComparison& comparison,
            const GateRules& rules);

} // namespace layerbench
