#include "app/charts/data/ranked_samples.h"

#include <algorithm>
#include <cmath>

namespace layerbench {

RankedSamples::RankedSamples(std::span<const Samples> rounds)
{
    std::size_t longest = 0;
    for (const Samples& round : rounds)
        longest = std::max(longest, round.size());
    std::vector<std::pair<double, double>> weighted;
    for (const Samples& round : rounds) {
        for (const double sample : round)
            weighted.emplace_back(sample, static_cast<double>(longest) / static_cast<double>(round.size()));
    }
    std::ranges::sort(weighted);
    double below = 0;
    for (const auto& [value, weight] : weighted) {
        m_values.push_back(value);
        m_places.push_back(below + weight / 2);
        below += weight;
    }
}

double RankedSamples::quantile(double share) const
{
    const double place = std::lerp(m_places.front(), m_places.back(), share);
    const auto above = static_cast<std::size_t>(std::ranges::upper_bound(m_places, place) - m_places.begin());
    if (above == m_values.size())
        return m_values.back();
    const std::size_t below = above - 1;
    return std::lerp(m_values[below], m_values[above], (place - m_places[below]) / (m_places[above] - m_places[below]));
}

BoxFigures boxFiguresOf(const RankedSamples& samples, double median)
{
    const Range quartiles{samples.quantile(0.25), samples.quantile(0.75)};
    const double reach = 1.5 * (quartiles.high - quartiles.low);
    const Range fences{quartiles.low - reach, quartiles.high + reach};
    BoxFigures box{.quartiles = quartiles, .median = median, .whiskers = quartiles};
    for (const double sample : samples.values()) {
        if (fences.contains(sample))
            box.whiskers.include(sample);
        else
            box.outliers.push_back(sample);
    }
    return box;
}

} // namespace layerbench
