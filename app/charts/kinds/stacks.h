/// Takes the bars of a breakdown chart from a report.
#pragma once

#include "app/charts/data/chart_data.h"

namespace layerbench {

/// Adds a stack for each shown model that has a breakdown, and an entry for each of its layers' results.
void addStacks(ChartData& data, const Report& report, const Fields& known, const std::vector<std::size_t>& shown);

} // namespace layerbench
