#include "core/stats/comparison.h"

#include "core/stats/student_t.h"

#include <algorithm>

namespace layerbench {
namespace {

/// The mean of the logarithms of the rounds' medians.
struct LogMean
{
    explicit LogMean(std::span<const Samples> rounds)
        : value(std::log(typicalTime(rounds))), degrees(static_cast<double>(rounds.size()) - 1)
    {
        for (const Samples& round : rounds)
            variance += std::pow(std::log(median(round)) - value, 2) / std::max(degrees, 1.0) / (degrees + 1);
    }

    double value;
    double degrees;
    double variance = 0; ///< of `value`
};

} // namespace

Interval Drift::without(double ratio, double confidence) const
{
    const double margin = std::exp(studentCriticalValue(confidence, degrees) * error);
    return {ratio / factor / margin, ratio / factor * margin};
}

Outcome outcomeOf(double ratio, Interval interval)
{
    const bool slower = interval.low > 1 && ratio > negligibleRatio;
    const bool faster = interval.high < 1 && ratio < 1 / negligibleRatio;
    if (slower || faster)
        return Outcome::Winner;
    if (interval.low >= 1 / negligibleRatio && interval.high <= negligibleRatio)
        return Outcome::Same;
    return Outcome::Undecided;
}

std::vector<Samples> roundMedians(std::span<const Samples> rounds)
{
    std::vector<Samples> medians(rounds.size());
    std::ranges::transform(rounds, medians.begin(), [](const Samples& round) { return Samples{median(round)}; });
    return medians;
}

double marginOfTime(std::span<const Samples> rounds)
{
    const LogMean time(rounds);
    const int degrees = static_cast<int>(std::min(time.degrees, 1000.0));
    return std::exp(studentCriticalValue(confidenceOfLook(1), degrees) * std::sqrt(time.variance));
}

double confidenceOfLook(int look)
{
    // The terms 1 / (k (k - 1)) sum to one.
    return look <= 1 ? 0.95 : 1 - 0.01 / look / (look - 1);
}

Comparison comparePaired(std::span<const Samples> first, std::span<const Samples> second, int look)
{
    const double confidence = confidenceOfLook(look);
    const int count = static_cast<int>(std::min(first.size(), second.size()));
    std::vector<double> logRatios(count);
    for (int round = 0; round < count; ++round)
        logRatios[round] = std::log(median(second[round]) / median(first[round]));

    const double centre = mean(logRatios);
    const double ratio = std::exp(centre);
    if (count < 2)
        return {.ratio = ratio, .isPaired = true};

    double squares = 0;
    for (const double logRatio : logRatios)
        squares += (logRatio - centre) * (logRatio - centre);
    const double margin = studentCriticalValue(confidence, count - 1) * std::sqrt(squares / (count - 1) / count);
    const Interval interval{std::exp(centre - margin), std::exp(centre + margin)};
    return {outcomeOf(ratio, interval), ratio, interval, confidence, true};
}

Comparison compareUnpaired(std::span<const Samples> first, std::span<const Samples> second, int look)
{
    const LogMean one(first);
    const LogMean other(second);
    Comparison comparison{.ratio = std::exp(other.value - one.value), .confidence = confidenceOfLook(look)};
    if (one.degrees < 1 || other.degrees < 1)
        return comparison;
    const double variance = one.variance + other.variance;
    const double share = variance > 0 ? one.variance / variance : 1;
    const double degrees = 1 / (share * share / one.degrees + (1 - share) * (1 - share) / other.degrees);
    // Rounding down errs on the wide side. Beyond a thousand, the critical value hardly changes.
    const int wholeDegrees = static_cast<int>(std::clamp(degrees + 1e-9, 1.0, 1000.0));
    const double factor = std::exp(studentCriticalValue(comparison.confidence, wholeDegrees) * std::sqrt(variance));
    comparison.interval = {comparison.ratio / factor, comparison.ratio * factor};
    comparison.outcome = outcomeOf(comparison.ratio, *comparison.interval);
    return comparison;
}

} // namespace layerbench
