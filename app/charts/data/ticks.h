/// Round values for an axis, and their labels.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/charts/data/value_scale.h"

namespace layerbench {

struct Tick
{
    double value = 0;
    QString label; ///< empty for a minor tick
};

int labelCount(const std::vector<Tick>& ticks);

/// Rising ticks within `range`, of which at most `limit` have a label. A limit under 3 counts as 3. Without a measure,
/// labels are bare numbers.
std::vector<Tick> makeTicks(Range range, bool logarithmic, std::optional<Measure> measure, int limit);

/// Three significant digits and a unit: 11.0 µs, 90.9k/s, 1.42×.
QString valueText(double value, std::optional<Measure> measure);

} // namespace layerbench
