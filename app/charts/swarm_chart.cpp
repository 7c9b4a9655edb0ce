#include "app/charts/chart_kinds.h"
#include "app/charts/chart_wording.h"
#include "app/charts/series_keys.h"
#include "app/charts/swarm_layout.h"
#include "app/charts/ticks.h"
#include "core/report/labels.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr std::size_t pointsPerChart = 12000;

struct Point
{
    const Entry* entry;
    double value;
};

class SwarmChart
{
public:
    SwarmChart(ChartFrame& frame, const ChartData& data)
        : m_frame(frame),
          m_data(data),
          m_ofSamples(data.caseCount == 1),
          m_byLayer(!m_ofSamples && data.options.grouping == Grouping::Backend),
          m_marksPass(!m_ofSamples && !data.onlyPass)
    {
    }

    void draw()
    {
        FramePlan plan{.legend = legend(), .caption = caption(), .columnWidth = 44, .rowHeight = 34};
        const Arrangement arrangement{m_data.options.grouping, m_ofSamples, !m_ofSamples && !m_data.options.statistic};
        plan.categories = arrange(m_data, visibleEntries(), arrangement);
        std::vector<std::vector<Point>> columns;
        for (Category& category : plan.categories) {
            addNote(category);
            columns.push_back(pointsOf(category, plan.values));
            // A swarm widens with about the root of its number of points.
            plan.rowHeight =
                std::clamp(5 * std::sqrt(static_cast<double>(columns.back().size())), plan.rowHeight, 80.0);
        }
        m_plot.emplace(m_frame.layOut(plan));
        addSwarms(columns, plan.categories);
    }

private:
    const Series& seriesOf(const Entry& entry) const
    {
        return m_byLayer ? m_data.layers[entry.layer] : m_data.contenders[entry.contender];
    }

    Pass passOf(const Entry& entry) const { return m_data.workloads[entry.workload].pass; }
    Stroke medianStroke() const { return {m_frame.theme().text, 1.6}; }
    Stroke meanStroke() const { return {m_frame.theme().text, 1.2, Qt::DashLine}; }
    Stroke extremeStroke() const { return {m_frame.theme().muted, 1}; }

    std::vector<const Entry*> visibleEntries() const
    {
        std::vector<const Entry*> entries;
        for (const Entry& entry : m_data.entries) {
            const bool passHidden = m_marksPass && m_data.hidden.contains(plainText(passTitle(passOf(entry))));
            if (!passHidden && !m_data.hidden.contains(seriesOf(entry).label))
                entries.push_back(&entry);
        }
        return entries;
    }

    std::vector<LegendKey> legend() const
    {
        using Symbol = LegendKey::Symbol;
        std::vector<LegendKey> keys;
        for (const Series& series : m_byLayer ? m_data.layers : m_data.contenders)
            keys.push_back({series.label, Symbol::Dot, series.look});
        if (m_marksPass)
            addPassKeys(keys, m_frame.theme());
        if (m_ofSamples) {
            const Measure measure = m_data.options.measure;
            keys.push_back({statisticLabel(Statistic::Median, measure), Symbol::Line, {}, medianStroke(), true});
            keys.push_back({statisticLabel(Statistic::Mean, measure), Symbol::Line, {}, meanStroke(), true});
            keys.push_back(
                {QCoreApplication::translate("Charts", "Min and max"), Symbol::Line, {}, extremeStroke(), true});
        }
        return keys;
    }

    QString caption() const
    {
        if (m_ofSamples)
            return QCoreApplication::translate("Charts",
                                               "Each point is one sample: the mean over a timed batch of calls.");
        QString what = m_byLayer ? QCoreApplication::translate("Charts", "Each point is one case.")
                                 : QCoreApplication::translate("Charts", "Each point is one backend.");
        if (!m_data.options.statistic)
            return what;
        const QString statistic = statisticLabel(*m_data.options.statistic, m_data.options.measure);
        return what + u' ' + QCoreApplication::translate("Charts", "Statistic: %1.").arg(statistic);
    }

    /// What has no point is named under its column, so that a failure cannot go unseen.
    void addNote(Category& category) const
    {
        std::map<QString, QStringList> seriesByGap;
        for (const Entry* entry : category.entries) {
            category.alarm |= entry->failed;
            if (!entry->values)
                seriesByGap[entry->gap] << seriesOf(*entry).label;
        }
        QStringList lines;
        for (const auto& [gap, series] : seriesByGap) {
            const QString which =
                series.size() == 1 && m_data.options.statistic ? series.front() : QString::number(series.size());
            lines << (m_ofSamples ? gap : QCoreApplication::translate("Charts", "%1: %2").arg(gap, which));
        }
        if (const std::optional<Summary>& values = category.entries.front()->values; values && m_ofSamples) {
            const QString median = valueText(values->median, m_data.options.measure);
            lines << QCoreApplication::translate("Charts", "median %1").arg(median);
        }
        category.note = lines.join(m_data.options.statistic ? QStringLiteral(" · ") : QStringLiteral("\n"));
    }

    std::vector<Point> pointsOf(const Category& category, Range& range) const
    {
        std::vector<Point> points;
        for (const Entry* entry : category.entries) {
            if (!entry->values)
                continue;
            if (!m_ofSamples) {
                points.push_back({entry, entry->values->value(category.statistic)});
                continue;
            }
            for (const double sample : entry->samples)
                points.push_back({entry, sample});
            for (const Statistic statistic : allStatistics)
                range.include(entry->values->value(statistic));
        }
        for (const Point& point : points)
            range.include(point.value);
        return points;
    }

    Swarm layOut(const std::vector<Point>& points, Lane lane, double diameter, std::size_t columnCount) const
    {
        std::vector<double> pixels(points.size());
        std::ranges::transform(points, pixels.begin(), [&](Point point) { return m_plot->scale().pixel(point.value); });
        const std::size_t limit = std::clamp<std::size_t>(pointsPerChart / columnCount, 500, 3000);
        return layOutSwarm(pixels, {lane.thickness * 0.9, diameter, m_ofSamples ? 2.5 : 4, limit});
    }

    void addSwarms(std::vector<std::vector<Point>>& columns, const std::vector<Category>& categories)
    {
        // Points of unequal size would suggest unequal weight, so all take that of the fullest column.
        double diameter = m_ofSamples ? 7 : 13;
        std::vector<Swarm> swarms;
        for (std::vector<Point>& points : columns) {
            std::erase_if(points, [&](Point point) { return !m_plot->scale().range.contains(point.value); });
            swarms.push_back(layOut(points, m_plot->lane(swarms.size()), diameter, columns.size()));
            diameter = swarms.back().diameter;
        }

        std::size_t drawn = 0;
        std::size_t total = 0;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const Lane lane = m_plot->lane(index);
            if (swarms[index].diameter > diameter)
                swarms[index] = layOut(columns[index], lane, diameter, columns.size());
            const double width = addDots(columns[index], swarms[index], lane);
            if (m_ofSamples)
                addStatistics(*categories[index].entries.front(), lane, width);
            drawn += swarms[index].points.size();
            total += columns[index].size();
        }
        if (drawn < total)
            m_frame.setRemark(thinnedText(drawn, total));
    }

    /// Returns the width of the swarm.
    double addDots(const std::vector<Point>& points, const Swarm& swarm, Lane lane)
    {
        double width = 0;
        for (const auto& [index, offset] : swarm.points) {
            const auto& [entry, value] = points[index];
            Dot dot{.diameter = swarm.diameter, .look = seriesOf(*entry).look, .result = entry->result};
            dot.look.hollow = m_marksPass && passOf(*entry) == Pass::Backward;
            if (m_ofSamples)
                dot.sample = value;
            m_plot->addDot(lane.center + offset, value, dot);
            width = std::max(width, 2 * std::abs(offset) + swarm.diameter);
        }
        return width;
    }

    void addStatistics(const Entry& entry, Lane lane, double swarmWidth)
    {
        m_plot->addTarget(lane, entry);
        if (!entry.values)
            return;
        const Lane wide{lane.center, std::min(lane.thickness * 0.94, std::max(60.0, swarmWidth + 16))};
        const Lane narrow{lane.center, std::min(wide.thickness * 0.5, 36.0)};
        m_plot->addLineAcross(narrow, entry.values->min, extremeStroke());
        m_plot->addLineAcross(narrow, entry.values->max, extremeStroke());
        m_plot->addLineAcross(wide, entry.values->mean, meanStroke());
        m_plot->addLineAcross(wide, entry.values->median, medianStroke());
    }

    ChartFrame& m_frame;
    std::optional<Plot> m_plot;
    const ChartData& m_data;
    bool m_ofSamples;
    bool m_byLayer;
    bool m_marksPass;
};

} // namespace

/// A point per result, or per sample when there is only one case.
void drawSwarm(ChartFrame& frame, const ChartData& data)
{
    SwarmChart(frame, data).draw();
}

} // namespace layerbench
