#include "core/stats/summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace layerbench {

double Summary::value(Statistic statistic) const
{
    return std::array{mean, median, min, max}.at(static_cast<std::size_t>(statistic));
}

bool Summary::has(Statistic statistic) const
{
    return !std::isnan(value(statistic));
}

Statistic Summary::nearestKnown(Statistic statistic) const
{
    if (has(statistic) || statistic == Statistic::Min || statistic == Statistic::Max)
        return statistic;
    return statistic == Statistic::Mean ? Statistic::Median : Statistic::Mean;
}

double mean(std::span<const double> values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::span<const double> values)
{
    std::vector<double> ordered(values.begin(), values.end());
    const auto middle = ordered.begin() + std::ssize(ordered) / 2;
    std::ranges::nth_element(ordered, middle);
    if (ordered.size() % 2 == 1)
        return *middle;
    return std::midpoint(*std::max_element(ordered.begin(), middle), *middle);
}

double geometricMean(std::span<const double> values)
{
    double sum = 0;
    for (const double value : values)
        sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

Samples allSamples(std::span<const Samples> rounds)
{
    Samples samples;
    for (const Samples& round : rounds)
        samples.insert(samples.end(), round.begin(), round.end());
    return samples;
}

double typicalTime(std::span<const Samples> rounds)
{
    std::vector<double> medians;
    for (const Samples& round : rounds)
        medians.push_back(median(round));
    return geometricMean(medians);
}

std::optional<Summary> summarize(std::span<const Samples> rounds)
{
    const Samples samples = allSamples(rounds);
    if (samples.empty())
        return std::nullopt;
    const auto [min, max] = std::ranges::minmax(samples);
    // Rounding can put the mean of equal samples just outside them.
    return Summary{.mean = std::clamp(mean(samples), min, max), .median = median(samples), .min = min, .max = max};
}

std::optional<Summary> summarizeByRound(std::span<const Samples> rounds)
{
    if (rounds.size() < 2)
        return summarize(rounds);
    const auto [min, max] = std::ranges::minmax(allSamples(rounds));
    Samples means(rounds.size());
    std::ranges::transform(rounds, means.begin(), [](const Samples& round) { return mean(round); });
    return Summary{.mean = std::clamp(mean(means), min, max),
                   .median = std::clamp(typicalTime(rounds), min, max),
                   .min = min,
                   .max = max};
}

} // namespace layerbench
