#include "core/check/checking.h"

#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace layerbench {

bool isAllSilenced(const Answer& reference)
{
    Index silenced = 0;
    for (const ElementRange& range : reference.scope.silenced)
        silenced += range.count;
    return !reference.tensors.empty() && silenced == reference.tensors.front().size;
}

std::optional<std::string> whyUnusable(const Answer& reference)
{
    const auto overflows = [](const TensorSketch& tensor) {
        return !tensor.finite || tensor.norm > std::numeric_limits<float>::max();
    };
    if (reference.tensors.empty() || std::ranges::any_of(reference.tensors, overflows))
        return "The right answer overflows single precision.";

    const TensorSketch& output = reference.tensors.front();
    if (output.slack > output.norm / 2)
        return "Rounding alone can change its output by half in this data type.";

    if (isAllSilenced(reference))
        return "Every gradient passes through a kink or a tied maximum, where more than one answer is right.";
    return std::nullopt;
}

double largestNormOf(const Answer& answer)
{
    return answer.tensors.empty() ? 0 : std::ranges::max(answer.tensors, {}, &TensorSketch::norm).norm;
}

Judgement judge(const Answer& reference, const Answer& answer, DataType type)
{
    const Deviation deviation = deviationFrom(reference, answer);
    const double tolerance = toleranceOf(type) + deviation.slack;
    Check check{.status = CheckStatus::Failed, .tolerance = tolerance, .tensor = deviation.tensor};
    if (!reference.scope.examples.empty())
        check.examples = std::ssize(reference.scope.examples);

    if (!deviation.finite)
        return {check, Reason{reasons::notFinite, Message("The tensor is %1.").arg(deviation.tensor)}};
    if (!std::isfinite(deviation.error))
        return {check,
                Reason{reasons::mismatch, Message("%1 is missing or has the wrong size.").arg(deviation.tensor)}};

    check.error = deviation.error;
    if (deviation.error > tolerance) {
        return {check, Reason{reasons::mismatch,
                              Message("%1 has a relative error of %2, where %3 is allowed.")
                                  .arg(deviation.tensor, scientificText(deviation.error), scientificText(tolerance))}};
    }
    check.status = CheckStatus::Passed;
    return {check};
}

Answer allowingFor(const Implementation& implementation, Answer reference)
{
    for (TensorSketch& tensor : reference.tensors)
        tensor.slack += implementation.roundsActivations() ? tensor.activationSlack : 0;
    return reference;
}

std::optional<double> quantizationErrorOf(const Answer& reference, const Answer& answer)
{
    if (reference.unquantized.empty())
        return std::nullopt;
    const double error = deviationFrom({.tensors = reference.unquantized}, answer).error;
    return std::isfinite(error) ? std::optional(error) : std::nullopt;
}

} // namespace layerbench
