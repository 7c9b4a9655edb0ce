/// The line, ticks, labels and title of the value axis, on the left of an upright chart or under a horizontal one.
#pragma once

#include "app/charts/chart_options.h"
#include "app/charts/typesetter.h"

namespace layerbench {

/// How much room the axis needs on the left of a plot about `length` high.
double uprightAxisWidth(const ValueScale& scale, Measure measure, double length, const TextStyle& style);

/// How much room the axis needs under a plot.
double horizontalAxisHeight(const TextStyle& style);

/// These need the drawing's plot and scale, and choose its grid. `left` is the edge of the room kept for the axis.
void addUprightAxis(Drawing& drawing, Measure measure, double left, double length, const TextStyle& style);
void addHorizontalAxis(Drawing& drawing, Measure measure, bool alsoOnTop, const TextStyle& style);

} // namespace layerbench
