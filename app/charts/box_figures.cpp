#include "app/charts/box_figures.h"

#include <algorithm>
#include <cmath>

namespace layerbench {

BoxFigures boxFiguresOf(std::vector<double> samples)
{
    std::ranges::sort(samples);
    const auto quantile = [&](double share) {
        const double rank = share * static_cast<double>(samples.size() - 1);
        const auto below = static_cast<std::size_t>(rank);
        return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)], rank - std::floor(rank));
    };
    const Range quartiles{quantile(0.25), quantile(0.75)};
    const double reach = 1.5 * (quartiles.high - quartiles.low);
    const Range fences{quartiles.low - reach, quartiles.high + reach};
    BoxFigures box{.quartiles = quartiles, .median = quantile(0.5), .whiskers = quartiles};
    for (const double sample : samples) {
        if (fences.contains(sample))
            box.whiskers.include(sample);
        else
            box.outliers.push_back(sample);
    }
    return box;
}

} // namespace layerbench
