/// Sorts a line chart's entries into lines, and says how those are told apart.
#pragma once

#include "app/charts/data/chart_data.h"

namespace layerbench {

/// Chooses the axis, and adds an entry for each result that lies on a line. It adds nothing where none does.
void addTraces(ChartData& data, const Report& report, const Fields& known, const std::vector<std::size_t>& shown);

/// Once the entries have their series: gives each line one series, and a dash for what its colour does not tell.
void styleTraces(ChartData& data, bool isColourAutomatic);

} // namespace layerbench
