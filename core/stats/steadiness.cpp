#include "core/stats/steadiness.h"

#include "core/stats/student_t.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double notableRatio = 1.1;

} // namespace

std::optional<double> driftOf(std::span<const Samples> rounds)
{
    const auto count = static_cast<int>(rounds.size());
    if (count < 4)
        return std::nullopt;
    std::vector<double> logs(count);
    std::ranges::transform(rounds, logs.begin(), [](const Samples& round) { return std::log(median(round)); });

    const double centre = mean(logs);
    double positionSquares = 0;
    double products = 0;
    double logSquares = 0;
    for (int round = 0; round < count; ++round) {
        const double position = round - (count - 1) / 2.0;
        positionSquares += position * position;
        products += position * (logs[round] - centre);
        logSquares += (logs[round] - centre) * (logs[round] - centre);
    }
    const double slope = products / positionSquares;
    const double slopeError = std::sqrt(std::max(0.0, logSquares - slope * products) / (count - 2) / positionSquares);
    // A run has many results, so 95% would cry wolf in most runs.
    const bool significant = std::abs(slope) > studentCriticalValue(0.99, count - 2) * slopeError;
    if (!significant || std::abs(slope) * (count - 1) < std::log(notableRatio))
        return std::nullopt;
    return std::exp(slope * (count - 1));
}

std::optional<Humps> humpsOf(std::span<const Samples> rounds)
{
    constexpr std::size_t fewestSamples = 40;
    constexpr double leastSeparation = 3; // an even spread gives 1, and the halves of a bell curve less

    Samples samples = allSamples(rounds);
    if (samples.size() < fewestSamples)
        return std::nullopt;
    std::ranges::sort(samples);
    const auto quartile = [](std::span<const double> sorted, std::size_t quarters) {
        return sorted[(sorted.size() - 1) * quarters / 4];
    };

    std::optional<Humps> humps;
    double bestGap = 0;
    for (std::size_t split = samples.size() / 5; split <= samples.size() - samples.size() / 5; ++split) {
        const auto low = std::span(samples).first(split);
        const auto high = std::span(samples).subspan(split);
        const double ratio = quartile(high, 2) / quartile(low, 2);
        const double widths = quartile(low, 3) / quartile(low, 1) * quartile(high, 3) / quartile(high, 1);
        const double gap = high.front() / low.back();
        // Of the splits that separate well, the one in the deepest valley tells the groups' sizes.
        if (gap > bestGap && ratio > notableRatio && std::log(ratio) > leastSeparation * std::log(widths)) {
            bestGap = gap;
            humps = {quartile(low, 2), quartile(high, 2),
                     static_cast<double>(high.size()) / static_cast<double>(samples.size())};
        }
    }
    return humps;
}

} // namespace layerbench
