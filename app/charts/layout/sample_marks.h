/// Puts a result's samples into a plot whose x axis counts rounds.
#pragma once

#include "app/charts/layout/scatter_plot.h"
#include "core/stats/summary.h"

namespace layerbench {

struct SampleSeries
{
    std::span<const Samples> rounds;
    Dot dot;                ///< how each sample looks, and whose it is
    Range slot{0.04, 0.96}; ///< the part of each round that its samples are spread over
    double unit = 1;        ///< the time that is drawn as 1
};

struct SampleCount
{
    std::size_t drawn = 0;
    std::size_t inView = 0;
};

/// Draws about `limit` samples at most. Beyond that, each round is thinned evenly by rank, which keeps its spread and
/// its extremes.
SampleCount addSamples(ScatterPlot& plot, const std::vector<SampleSeries>& series, std::size_t limit);

/// A line through each round, at its median. A lone sample is its own median, and a line would only hide it.
void addRoundMedians(ScatterPlot& plot, const SampleSeries& series, const Stroke& stroke);

} // namespace layerbench
