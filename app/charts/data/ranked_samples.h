/// Quantiles and box plots of samples that come in rounds, each of which counts the same however many samples it has.
#pragma once

#include "app/charts/data/value_scale.h"
#include "core/stats/summary.h"

namespace layerbench {

class RankedSamples
{
public:
    explicit RankedSamples(std::span<const Samples> rounds);

    /// Rising.
    const Samples& values() const { return m_values; }
    /// It needs a sample. For rounds of one length, this interpolates between ranks as NumPy and R do by default.
    double quantile(double share) const;

private:
    Samples m_values;
    std::vector<double> m_places; ///< of each value: the weight below it, and half of its own
};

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
