#include "core/stats/comparison.h"

#include "core/stats/student_t.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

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

} // namespace

double typicalTime(std::span<const Samples> rounds)
{
    std::vector<double> medians;
    for (const Samples& round : rounds)
        medians.push_back(median(round));
    return geometricMean(medians);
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
        return {.ratio = ratio};

    double squares = 0;
    for (const double logRatio : logRatios)
        squares += (logRatio - centre) * (logRatio - centre);
    const double margin = studentCriticalValue(confidence, count - 1) * std::sqrt(squares / (count - 1) / count);
    const Interval interval{std::exp(centre - margin), std::exp(centre + margin)};
    return {outcomeOf(ratio, interval), ratio, interval, confidence};
}

} // namespace layerbench
