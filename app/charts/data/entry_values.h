/// Gives a chart's entries their figures, or the reason why they have none.
#pragma once

#include "app/charts/data/chart_data.h"
#include "app/charts/data/ranked_samples.h"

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

/// Those behind an entry's figures, in the chart's measure. None for an entry without values.
RankedSamples samplesOf(const Entry& entry, const Report& report);

/// Gives each entry the 5th to the 95th percentile of its samples, where it has several.
void addSpreads(ChartData& data, const Report& report);

} // namespace layerbench
