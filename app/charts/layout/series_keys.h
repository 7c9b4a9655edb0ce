/// Tells results apart by their series' colour and shape, and by a hollow point for a pass that computes gradients.
#pragma once

#include "app/charts/data/chart_data.h"
#include "app/charts/layout/legend.h"

namespace layerbench {

/// Whether hollow points tell passes apart.
enum class PassMarks { Off, On };

/// A key per series, per pass where they are marked and differ, and one for LayerBench's own code.
std::vector<LegendKey> seriesKeys(const ChartData& data, LegendKey::Symbol symbol, const Theme& theme, PassMarks marks);

/// The entries that none of those keys switches off.
std::vector<const Entry*> shownEntries(const ChartData& data, PassMarks marks);

Look lookOf(const ChartData& data, const Entry& entry, PassMarks marks);

} // namespace layerbench
