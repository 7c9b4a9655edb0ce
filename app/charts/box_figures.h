/// The figures of a box plot.
#pragma once

#include "app/charts/value_scale.h"

#include <vector>

namespace layerbench {

struct BoxFigures
{
    Range quartiles; ///< interpolated between ranks, as NumPy and R do by default
    double median = 0;
    Range whiskers;               ///< to the farthest samples within 1.5 interquartile ranges of the box
    std::vector<double> outliers; ///< rising
};

/// It needs at least one sample.
BoxFigures boxFiguresOf(std::vector<double> samples);

} // namespace layerbench
