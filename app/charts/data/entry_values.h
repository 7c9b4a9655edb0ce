/// Gives a chart's entries their figures, or the reason why they have none.
#pragma once

#include "app/charts/data/chart_data.h"

namespace layerbench {

/// A case's title and a pass: what a result shares with its baseline.
using WorkloadKey = std::pair<std::string, Pass>;

/// Per call, or per example for a result that has only a throughput. Nothing where no axis could show them.
std::optional<Summary> drawableTimes(const Result& result);

/// The rounds of a timed result, less what no axis could show. Nothing if no sample is left.
std::vector<Samples> drawableRounds(const Result& result);

/// Says why a result has no times.
void addGap(Entry& entry, const Result& result);

/// For the kinds that draw each result by itself.
void measureEntries(ChartData& data, const Report& report, const Contender& baseline);

} // namespace layerbench
