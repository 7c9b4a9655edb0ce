/// The kinds of chart, and the one way from data to a drawing.
#pragma once

#include "app/charts/chart_frame.h"

namespace layerbench {

Drawing drawChart(const ChartData& data, const Canvas& canvas);

void drawSwarm(ChartFrame& frame, const ChartData& data);
void drawBars(ChartFrame& frame, const ChartData& data);

} // namespace layerbench
