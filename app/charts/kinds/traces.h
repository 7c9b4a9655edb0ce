/// Sorts a line chart's entries into lines, and says how those are told apart.
#pragma once

#include "app/charts/data/chart_data.h"
#include "core/report/analysis/curves.h"

namespace layerbench {

/// One line of a line chart.
struct Trace
{
    QString pattern; ///< what its cases share
    QString contender;
    std::vector<std::size_t> entries; ///< in ChartData::entries, from left to right
    std::size_t dash = 0;             ///< in LineData::dashes
};

/// Where one backend overtakes another.
struct Crossing
{
    Lead before;
    Lead after;
    QString sentence;
};

/// The `extra` of a line chart in which some result lies on a line.
struct LineData
{
    std::vector<Trace> traces;
    QStringList dashes; ///< what each stands for
    std::vector<Crossing> crossings;
    QString throughputTitle; ///< where that is not of calls
};

inline const LineData& lineDataOf(const ChartData& data)
{
    return std::any_cast<const LineData&>(data.extra);
}

/// Chooses the axis, and adds an entry for each result that lies on a line; where none does, for each that is shown.
void collectLines(ChartData& data, const ChartInput& input);

} // namespace layerbench
