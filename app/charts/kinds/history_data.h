/// Chooses the lines of a history that one chart can hold, and makes entries of their results.
#pragma once

#include "app/charts/data/chart_data.h"
#include "app/charts/kinds/chart_kinds.h"
#include "core/stats/steps.h"

namespace layerbench {

/// One line. Its place among the others is that of its series.
struct HistoryTrace
{
    std::vector<std::size_t> entries; ///< in ChartData::entries, from left to right
    std::vector<LevelStep> steps;     ///< each `at` is a position among those
    std::optional<double> firstLevel;
};

/// The `extra` of a history chart that has a line. That of an entry is its TooltipRows.
struct HistoryChartData
{
    std::vector<HistoryTrace> traces;
    QString axisTitle;
    QStringList placeNames;  ///< of a tag; empty along dates
    bool isRelative = false; ///< the lines share no scale of time, so each is drawn over its first level
};

void collectHistory(ChartData& data, const ChartInput& input);

} // namespace layerbench
