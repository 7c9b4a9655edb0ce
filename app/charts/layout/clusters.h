/// Gives each entry a slot of its own within its category, for bars, boxes and the like.
#pragma once

#include "app/charts/layout/chart_frame.h"

#include <functional>

namespace layerbench {

struct Slot
{
    const Entry& entry;
    Statistic statistic = Statistic::Median;
    Band band;
    bool isSlim = false;

    /// The figure, or where the slot is too slim for that, only its mark.
    QString labelFor(const ChartData& data, double value) const;
};

class Clusters
{
public:
    /// Fills in the plan's legend and categories.
    Clusters(const ChartData& data, const ChartFrame& frame, LegendKey::Symbol symbol, FramePlan& plan);

    /// Asks for room for a figure at each slot. Call it once the plan has its values.
    void planRoom();

    /// Lets the slots do without figures, where that brings all categories into view. Call it after planRoom().
    void allowSlimSlots();

    /// Whether each entry has a category, whose label names it.
    bool isAlone() const { return m_isAlone; }
    /// Lets each slot stand for its entry. Where `addMark` gives false, it says why the slot is empty.
    void fill(Plot& plot, const std::function<bool(const Slot&)>& addMark) const;
    /// Where a series stands within a category that has every series.
    Band bandOf(const Plot& plot, std::size_t category, std::size_t series) const;

private:
    bool isSlim(const Plot& plot) const;
    void addGap(Plot& plot, const Entry& entry, Band band) const;
    Band bandAt(const Plot& plot, std::size_t category, std::size_t position, std::size_t count) const;

    const ChartData& m_data;
    const TextStyle& m_style;
    FramePlan& m_plan;
    std::vector<std::size_t> m_series; ///< those that are not hidden
    bool m_isAlone = false;
    std::size_t m_size = 1; ///< the most slots in a category
    double m_figureWidth = 0;
};

} // namespace layerbench
