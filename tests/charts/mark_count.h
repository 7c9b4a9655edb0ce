/// Counts what a chart's widget draws.
#pragma once

#include "app/charts/layout/drawing.h"
#include "app/charts/view/chart_view.h"

namespace layerbench {

/// Points and bars.
inline int markCount(ChartView& view)
{
    return static_cast<int>(view.drawing().content.dots.size() + view.drawing().content.bars.size());
}

} // namespace layerbench
