/// Decides whether a race between variants may pass in CI. What could not be compared fails it, as a slowdown does.
#pragma once

#include "core/report/data/report.h"
#include "core/report/explanations/contrasts.h"
#include "core/report/explanations/gate_cause.h"

namespace layerbench {

/// Takes "5" or "5%". Nothing for anything but a number of 0 or more.
std::optional<double> percentIn(std::string_view text);

struct VariantGate
{
    struct Failure
    {
        GateCause cause = GateCause::Slower;
        std::size_t result = 0;
        std::optional<Contrast> contrast;
    };

    double percent = 0;
    std::vector<Failure> failures;
    std::vector<Contrast> open; ///< whose interval still holds the limit, so that more rounds could change the outcome

    bool passes() const { return failures.empty(); }
};

/// Nothing unless the run was asked to gate.
std::optional<VariantGate> variantGateOf(const Report& report);

/// One for each failure.
std::vector<std::string> failureSentences(const Report& report, const VariantGate& gate);

/// "The gate passes: no variant is more than 5% slower than the first."
std::string gateSentence(const VariantGate& gate);

} // namespace layerbench
