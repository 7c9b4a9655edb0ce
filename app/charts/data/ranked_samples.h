/// Quantiles of samples that come in rounds, each of which counts the same however many samples it has.
#pragma once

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

} // namespace layerbench
