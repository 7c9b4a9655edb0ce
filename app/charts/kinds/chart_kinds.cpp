#include "app/charts/kinds/chart_kinds.h"

#include "app/charts/data/chart_wording.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace layerbench {
namespace {

enum Control {
    StatisticControl = 1,
    GroupingControl = 2,
    MeasureControl = 4,
    ScaleControl = 8,
    BaselineControl = 16,
    SweepControl = 32
};
constexpr int everyControl = StatisticControl | GroupingControl | MeasureControl | ScaleControl;

struct Kind
{
    const char* title;
    void (*draw)(ChartFrame&, const ChartData&);
    int controls;
};

/// In the order of ChartKind.
constexpr std::array kinds{
    Kind{QT_TRANSLATE_NOOP("Charts", "Swarm"), drawSwarm, everyControl},
    Kind{QT_TRANSLATE_NOOP("Charts", "Bar"), drawBars, everyControl},
    Kind{QT_TRANSLATE_NOOP("Charts", "Roofline"), drawRoofline, 0},
    Kind{QT_TRANSLATE_NOOP("Charts", "Samples"), drawSamples, ScaleControl},
    Kind{QT_TRANSLATE_NOOP("Charts", "Box"), drawBoxes, GroupingControl | MeasureControl | ScaleControl},
    Kind{QT_TRANSLATE_NOOP("Charts", "Speed-up"), drawSpeedUps, BaselineControl},
    Kind{QT_TRANSLATE_NOOP("Charts", "Heat map"), drawHeatMap, BaselineControl},
    Kind{QT_TRANSLATE_NOOP("Charts", "Line"), drawLines,
         StatisticControl | MeasureControl | ScaleControl | SweepControl},
    Kind{QT_TRANSLATE_NOOP("Charts", "Breakdown"), drawBreakdown, 0},
};
static_assert(kinds.size() == chartKindNames.names.size());

} // namespace

ChartKindInfo infoOf(ChartKind kind)
{
    const Kind& row = kinds.at(static_cast<std::size_t>(kind));
    return {.title = Charts::tr(row.title),
            .usesStatistic = (row.controls & StatisticControl) != 0,
            .usesGrouping = (row.controls & GroupingControl) != 0,
            .usesMeasure = (row.controls & MeasureControl) != 0,
            .usesScale = (row.controls & ScaleControl) != 0,
            .compares = (row.controls & BaselineControl) != 0,
            .followsSweep = (row.controls & SweepControl) != 0};
}

Drawing drawChart(const ChartData& data, const Canvas& canvas)
{
    const auto draw = kinds.at(static_cast<std::size_t>(data.options.kind)).draw;
    ChartFrame frame(data, canvas);
    draw(frame, data);
    if (frame.remark().isEmpty() || canvas.forExport)
        return frame.finish();

    // The remark takes its room from the plot that it is about.
    ChartFrame second(data, canvas, frame.remark());
    draw(second, data);
    return second.finish();
}

Drawing drawChartToHeight(const ChartData& data, Canvas canvas)
{
    constexpr double lowestPlot = 110;
    const double height = canvas.size.height();
    const auto misfit = [&](const Drawing& drawing) {
        const double excess = drawing.size.height() - height;
        return std::pair(excess > 0, std::abs(excess));
    };
    // All around the plot keeps its height, except where the plot's own makes a title wrap; so a few steps settle it.
    Drawing best = drawChart(data, canvas);
    canvas.plotHeight = best.plot.height();
    double excess = best.size.height() - height;
    for (int step = 0; step < 4 && (excess > 0 || excess <= -1); ++step) {
        const double plotHeight = std::max(lowestPlot, std::floor(*canvas.plotHeight - excess));
        if (plotHeight == canvas.plotHeight)
            break;
        canvas.plotHeight = plotHeight;
        Drawing drawing = drawChart(data, canvas);
        const double newExcess = drawing.size.height() - height;
        const bool isStuck = std::exchange(excess, newExcess) == newExcess;
        if (misfit(drawing) < misfit(best))
            best = std::move(drawing);
        if (isStuck)
            break;
    }
    if (best.size.height() > height) {
        // It has to grow anyway, so the plot need not be squeezed.
        canvas.plotHeight.reset();
        return drawChart(data, canvas);
    }
    best.size.setHeight(height);
    return best;
}

} // namespace layerbench
