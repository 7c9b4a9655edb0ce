#include "app/charts/chart_kinds.h"

#include <QCoreApplication>

namespace layerbench {
namespace {

enum Control { StatisticControl = 1, GroupingControl = 2, MeasureControl = 4, ScaleControl = 8 };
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
};
static_assert(kinds.size() == chartKindNames.names.size());

} // namespace

ChartKindInfo infoOf(ChartKind kind)
{
    const Kind& row = kinds.at(static_cast<std::size_t>(kind));
    return {.title = QCoreApplication::translate("Charts", row.title),
            .usesStatistic = (row.controls & StatisticControl) != 0,
            .usesGrouping = (row.controls & GroupingControl) != 0,
            .usesMeasure = (row.controls & MeasureControl) != 0,
            .usesScale = (row.controls & ScaleControl) != 0};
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

} // namespace layerbench
