/// Tells results apart by their contender's colour and shape, and by a hollow point for the backward pass.
#pragma once

#include "app/charts/chart_data.h"
#include "app/charts/legend.h"

namespace layerbench {

void addPassKeys(std::vector<LegendKey>& keys, const Theme& theme);

/// A key per contender, and per pass where there are several.
std::vector<LegendKey> contenderKeys(const ChartData& data, const Theme& theme);

/// The entries that none of those keys switches off.
std::vector<const Entry*> shownEntries(const ChartData& data);

Look lookOf(const ChartData& data, const Entry& entry);

} // namespace layerbench
