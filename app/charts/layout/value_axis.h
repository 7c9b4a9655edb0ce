/// The line, ticks, labels and title of an axis of numbers, on the left of a plot or under it.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/charts/data/ticks.h"
#include "app/charts/layout/typesetter.h"

#include <functional>

namespace layerbench {

struct AxisLabel
{
    QString title;
    std::optional<Measure> unit; ///< of the ticks; nothing where the title names it
    std::vector<double> ticks;   ///< rising; empty for round ones
    bool isUsersOwn = false;     ///< nothing is added to its title
    /// For values that are no quantities, such as dates: so many ticks at most, in place of round ones.
    std::function<std::vector<Tick>(Range range, int limit)> namedTicks;
};

/// How much room the axis needs on the left of a plot about `length` high.
double uprightAxisWidth(const ValueScale& scale, const AxisLabel& label, double length, const TextStyle& style);

/// How much room the axis needs under a plot.
double horizontalAxisHeight(const TextStyle& style);

/// These need the drawing's plot and scale, and choose its grid. `left` is the edge of the room kept for the axis.
void addUprightAxis(Drawing& drawing, const AxisLabel& label, double left, double length, const TextStyle& style);
void addHorizontalAxis(Drawing& drawing, const AxisLabel& label, bool alsoOnTop, const TextStyle& style);

/// The drawing's second scale, under an upright chart.
void addAcrossAxis(Drawing& drawing, const AxisLabel& label, const TextStyle& style);

/// Likewise, for a scale on which round 1 reaches from 0 to 1, round 2 from 1 to 2, and so on.
void addRoundAxis(Drawing& drawing, const AxisLabel& label, const TextStyle& style);

} // namespace layerbench
