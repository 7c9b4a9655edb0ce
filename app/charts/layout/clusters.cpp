#include "app/charts/layout/clusters.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/ticks.h"
#include "app/charts/layout/series_keys.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/origins.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double thickestUpright = 90;
constexpr double widening = 12; ///< of a horizontal slot beyond its figure, at most
constexpr double groupGap = 8;

/// Labels differ in width by their unit and their leading zeros, so a try in each decade finds the widest.
double widestValueLabel(const ChartData& data, Range values, const TextStyle& style)
{
    double widest = style.lineHeight();
    for (int decade = 0; values.low * std::pow(10, decade - 1) < values.high; ++decade) {
        const double value = std::min(values.low * std::pow(10, decade), values.high);
        widest = std::max(widest, style.widthOf(valueText(value, data.options.measure)));
    }
    return widest;
}

} // namespace

QString Slot::labelFor(const ChartData& data, double value) const
{
    if (!isSlim)
        return figureOf(data, entry, value);
    return entry.isWinner ? QString::fromUtf8(winnerMark) : markedFigure({}, entry);
}

Clusters::Clusters(const ChartData& data, const ChartFrame& frame, LegendKey::Symbol symbol, FramePlan& plan)
    : m_data(data), m_style(frame.type().small), m_plan(plan)
{
    plan.legend = seriesKeys(data, symbol, frame.theme(), PassMarks::Off);
    for (std::size_t index = 0; index < data.series.size(); ++index) {
        if (!data.hidden.contains(data.series[index].label))
            m_series.push_back(index);
    }
    const std::vector<const Entry*> entries = shownEntries(data, PassMarks::Off);
    const bool everyStatistic = !data.options.statistic;
    // Where the colour only repeats the axis, it cannot name an entry. And a lone cluster reads better with labels.
    const bool isOneCluster = data.options.axis == fields::caseTitle && data.isOfOneCase() && data.passes.size() == 1;
    m_isAlone = data.options.axis == data.options.colour || (isOneCluster && !everyStatistic);
    plan.categories = arrange(data, entries, m_isAlone ? Sharing::None : Sharing::OnePerSeries, everyStatistic);

    for (Category& category : plan.categories) {
        std::ranges::stable_sort(category.entries, {}, &Entry::series);
        m_size = std::max(m_size, category.entries.size());
        if (data.compares && m_isAlone)
            category.label = data.series[category.entries.front()->series].label;
    }
    // Each series keeps its position in every category, unless most positions would then be empty.
    if (!m_isAlone && (data.compares || m_series.size() <= 2 * m_size))
        m_size = std::max(m_size, m_series.size());
}

void Clusters::planRoom()
{
    m_figureWidth = widestValueLabel(m_data, m_plan.values, m_style) + 6;
    if (m_data.hasMarked())
        m_figureWidth += m_style.widthOf(QString::fromUtf8(ownMark));
    if (m_data.hasWinner() && !m_data.compares)
        m_figureWidth += m_style.widthOf(QString::fromUtf8(winnerMark));
    const auto size = static_cast<double>(m_size);
    m_plan.columnWidth = size * m_figureWidth + groupGap;
    m_plan.rowHeight = size * (m_style.lineHeight() + 1) + (m_size > 1 ? groupGap : groupGap / 2);
    m_plan.rowSlack = m_size > 1 ? groupGap - 2 : 2;
    m_plan.headroom = {m_figureWidth + 8, m_style.lineHeight() + 6};
}

void Clusters::allowSlimSlots()
{
    // A line's height lets an empty slot say why, in turned text.
    if (m_size > 1)
        m_plan.slimColumnWidth = static_cast<double>(m_size) * m_style.lineHeight() + groupGap / 2;
}

bool Clusters::isSlim(const Plot& plot) const
{
    return !plot.isHorizontal() && plot.band(0).thickness < m_plan.columnWidth;
}

void Clusters::fill(Plot& plot, const std::function<bool(const Slot&)>& addMark) const
{
    const bool keepsPositions = !m_isAlone && m_size == m_series.size();
    for (std::size_t index = 0; index < m_plan.categories.size(); ++index) {
        const Category& category = m_plan.categories[index];
        for (std::size_t position = 0; position < category.entries.size(); ++position) {
            const Entry* entry = category.entries[position];
            const Band band = keepsPositions ? bandOf(plot, index, entry->series)
                                             : bandAt(plot, index, position, category.entries.size());
            plot.addTarget(band, *entry);
            if (!addMark({*entry, category.statistic, band, isSlim(plot)}))
                addGap(plot, *entry, band);
        }
    }
}

Band Clusters::bandOf(const Plot& plot, std::size_t category, std::size_t series) const
{
    return bandAt(plot, category, std::ranges::lower_bound(m_series, series) - m_series.begin(), m_size);
}

Band Clusters::bandAt(const Plot& plot, std::size_t category, std::size_t position, std::size_t count) const
{
    const Band band = plot.band(category);
    const auto size = static_cast<double>(m_size);
    const double pitch = plot.isHorizontal() ? std::clamp((band.thickness - groupGap) / size, m_style.lineHeight() + 1,
                                                          m_style.lineHeight() + widening)
                                             : std::max(isSlim(plot) ? m_style.lineHeight() : m_figureWidth,
                                                        std::min(thickestUpright, band.thickness * 0.8 / size));
    return {band.center + (static_cast<double>(position) - static_cast<double>(count - 1) / 2) * pitch, pitch};
}

void Clusters::addGap(Plot& plot, const Entry& entry, Band band) const
{
    const QString gap = gapOf(entry);
    // Without a mark there is no colour to say whose place this is.
    const QString named = Charts::tr("%1: %2").arg(gap, m_data.series[entry.series].label);
    plot.addGap(band, m_isAlone || m_data.series.size() == 1 ? QStringList{gap} : QStringList{named, gap},
                entry.failed);
}

} // namespace layerbench
