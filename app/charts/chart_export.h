/// Writes a chart to a file, on white, with its title, legend and footer, and as tall as its content needs.
#pragma once

#include "app/charts/chart_data.h"

namespace layerbench {

/// PNG, SVG or PDF by the path's suffix. Needs a QApplication, but no display. On failure it throws InputError, and
/// leaves any file that was there as it was.
void exportChart(const ChartData& data, const QString& path);

} // namespace layerbench
