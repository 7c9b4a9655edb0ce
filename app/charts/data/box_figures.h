/// The figures of a box plot.
#pragma once

#include "app/charts/data/ranked_samples.h"
#include "app/charts/data/value_scale.h"

#include <vector>

namespace layerbench {

struct BoxFigures
{
    Range quartiles;
    double median = 0;
    Range whiskers;               ///< to the farthest samples within 1.5 interquartile ranges of the box
    std::vector<double> outliers; ///< rising
};

/// It needs at least one sample. The median is given, so that the box shows the figure that the tables show.
BoxFigures boxFiguresOf(const RankedSamples& samples, double median);

} // namespace layerbench
