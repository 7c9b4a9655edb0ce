#include "app/charts/data/value_scale.h"

#include <cmath>

namespace layerbench {

double ValueScale::pixel(double value) const
{
    const double share = logarithmic ? std::log(value / range.low) / std::log(range.high / range.low)
                                     : (value - range.low) / (range.high - range.low);
    return start + share * (end - start);
}

double ValueScale::value(double pixel) const
{
    const double share = (pixel - start) / (end - start);
    return logarithmic ? range.low * std::pow(range.high / range.low, share)
                       : range.low + share * (range.high - range.low);
}

bool deservesLogScale(Range values)
{
    return !values.isEmpty() && values.high >= 30 * values.low;
}

Range axisRange(Range values, bool logarithmic, bool fromZero, double headroom)
{
    if (values.isEmpty())
        return {1, 10};
    if (values.high < values.low * 1.01)
        values = {values.low / 1.02, values.high * 1.02};

    constexpr double air = 0.05;
    const double above = std::max(air, headroom / (1 - headroom));
    if (logarithmic) {
        const double ratio = values.high / values.low;
        const double low = values.low / std::pow(ratio, air);
        return {low, values.high * std::pow(values.high / low, above)};
    }
    // An axis that stops just short of zero would only look like a mistake.
    const bool zero = fromZero || values.low < values.high / 10;
    const double low = zero ? 0 : values.low - air * (values.high - values.low);
    return {low, values.high + above * (values.high - low)};
}

} // namespace layerbench
