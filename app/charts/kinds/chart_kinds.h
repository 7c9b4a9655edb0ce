/// The kinds of chart, and the one way from data to a drawing.
#pragma once

#include "app/charts/layout/chart_frame.h"

namespace layerbench {

/// A kind's name, and which of the options have an effect on it.
struct ChartKindInfo
{
    QString title; ///< in the user's language
    bool usesStatistic = false;
    bool usesGrouping = false; ///< the axis and the colour
    bool usesMeasure = false;
    bool usesScale = false;
    bool compares = false;     ///< uses the baseline source and the matching, or with one source the baseline
    bool followsSweep = false; ///< uses the swept value, the colour, and one statistic at a time
};

ChartKindInfo infoOf(ChartKind kind);

Drawing drawChart(const ChartData& data, const Canvas& canvas);

/// For an export that is to be as high as its canvas. It is higher where the content needs that.
Drawing drawChartToHeight(const ChartData& data, Canvas canvas);

void drawSwarm(ChartFrame& frame, const ChartData& data);
void drawBars(ChartFrame& frame, const ChartData& data);
void drawRoofline(ChartFrame& frame, const ChartData& data);
void drawSamples(ChartFrame& frame, const ChartData& data);
void drawBoxes(ChartFrame& frame, const ChartData& data);
void drawSpeedUps(ChartFrame& frame, const ChartData& data);
void drawHeatMap(ChartFrame& frame, const ChartData& data);
void drawLines(ChartFrame& frame, const ChartData& data);
void drawBreakdown(ChartFrame& frame, const ChartData& data);

} // namespace layerbench
