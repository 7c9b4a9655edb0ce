#include "app/charts/chart_kinds.h"

namespace layerbench {
namespace {

/// In the order of ChartKind.
constexpr std::array kinds{drawSwarm, drawBars};
static_assert(kinds.size() == chartKindNames.names.size());

} // namespace

Drawing drawChart(const ChartData& data, const Canvas& canvas)
{
    const auto draw = kinds.at(static_cast<std::size_t>(data.options.kind));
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
