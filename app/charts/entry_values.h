/// Gives a chart's entries their figures, or the reason why they have none.
#pragma once

#include "app/charts/chart_data.h"

namespace layerbench {

/// Per call, or per example for a result that has only a throughput. Nothing where no axis could show them.
std::optional<Summary> drawableTimes(const Result& result);

/// Says why a result has no times.
void addGap(Entry& entry, const Result& result);

/// For the kinds that draw each result by itself.
void measureEntries(ChartData& data, const Report& report, const Contender& baseline);

} // namespace layerbench
