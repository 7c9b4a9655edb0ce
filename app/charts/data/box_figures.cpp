#include "app/charts/data/box_figures.h"

namespace layerbench {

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
