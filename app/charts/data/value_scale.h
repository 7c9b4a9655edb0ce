/// Chooses the range of a value axis, and maps between values and pixels.
#pragma once

#include <algorithm>
#include <limits>

namespace layerbench {

/// Starts out empty.
struct Range
{
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    bool isEmpty() const { return low > high; }
    bool contains(double value) const { return value >= low && value <= high; }
    void include(double value) { include({value, value}); }
    void include(Range other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
    bool operator==(const Range&) const = default;
};

struct ValueScale
{
    Range range{0, 1};
    bool logarithmic = false;
    double start = 0; ///< the pixel of range.low
    double end = 1;   ///< the pixel of range.high

    double pixel(double value) const;
    double value(double pixel) const;
};

bool deservesLogScale(Range values);

/// A range with air around positive `values`. Bars need `fromZero`, which a logarithmic axis cannot give.
/// `headroom` is the share of the axis to keep free above the largest.
Range axisRange(Range values, bool logarithmic, bool fromZero, double headroom);

} // namespace layerbench
