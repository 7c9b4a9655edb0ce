#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_values.h"
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/kinds/swarm_layout.h"
#include "app/charts/layout/series_keys.h"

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

/// A column's entries with their places and values, by case and pass.
using CasePoints = std::multimap<std::pair<std::size_t, Pass>, std::pair<const Entry*, QPointF>>;

/// Whether lines between the columns can show which points are rivals.
bool canJoinCases(const ChartData& data)
{
    constexpr qsizetype mostJoined = 400;
    if (data.isOfOneCase() || data.cases.size() > mostJoined || !data.options.statistic)
        return false;
    std::map<std::pair<std::size_t, Pass>, std::size_t> groups;
    return std::ranges::any_of(data.entries, [&](const Entry& entry) {
        return groups.try_emplace({entry.caseIndex, entry.pass}, entry.group).first->second != entry.group;
    });
}

/// Only a swarm by backend needs its colours to name the cases.
const char* automaticColour(const ChartData& data, const ChartInput& input)
{
    const Report& report = input.report;
    const auto valueCount = [&](const std::string& key) {
        std::set<std::string> values;
        for (const Entry& entry : data.entries)
            values.insert(input.known.valueOf(report.results[entry.result], key));
        return values.size();
    };
    if (data.isOfOneCase() || data.options.axis != fields::backend)
        return fields::backend;
    const std::size_t layers = valueCount(fields::layer);
    // One name for all cases says nothing: that of a function, or the stem of a tool that names no layers or backends.
    const Result& first = report.results[data.entries.front().result];
    constexpr qsizetype fewCases = 12;
    if (layers == 1 && (first.traits().isUsersFile() || (first.layer.empty() && first.contender.backend.empty())) &&
        data.cases.size() <= fewCases)
        return fields::caseTitle;
    // Joined points of one look could not be told apart.
    if (!data.isImported && std::cmp_less(layers, data.cases.size()) && data.cases.size() <= fewCases)
        return fields::caseTitle;
    // No reader matches dozens of looks against a legend.
    constexpr std::size_t fewLayers = 16;
    const auto hasFamily = [&](const Entry& entry) { return !familyTitleOf(report.results[entry.result]).empty(); };
    if (layers > fewLayers && std::ranges::all_of(data.entries, hasFamily) && valueCount(fields::family) > 1)
        return fields::family;
    // A legend in which looks repeat would name nothing.
    return layers <= distinctLookCount ? fields::layer : fields::backend;
}

/// With one case, an entry's `extra` holds its samples, if it has any.
void collectSwarm(ChartData& data, const ChartInput& input)
{
    collectResults(data, input, automaticColour);
    for (Entry& entry : data.isOfOneCase() ? std::span(data.entries) : std::span<Entry>()) {
        if (const RankedSamples samples = samplesOf(entry, input.report); !samples.values().empty())
            entry.extra = samples.values();
    }
}

/// A point per result, or per sample when there is only one case.
class SwarmChart
{
public:
    SwarmChart(ChartFrame& frame, const ChartData& data) : m_frame(frame), m_data(data) {}

    void draw()
    {
        FramePlan plan{.legend = legend(), .caption = caption(), .columnWidth = 44, .rowHeight = 34, .rowSlack = 6};
        plan.categories =
            arrange(m_data, shownEntries(m_data, m_passMarks), m_data.isOfOneCase() ? Sharing::None : Sharing::All,
                    !m_ofSamples && !m_data.options.statistic);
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
    Stroke medianStroke() const { return {m_frame.theme().text, 1.6}; }
    Stroke meanStroke() const { return {m_frame.theme().text, 1.2, Qt::DashLine}; }
    Stroke extremeStroke() const { return {m_frame.theme().muted, 1}; }

    std::vector<LegendKey> legend() const
    {
        using Symbol = LegendKey::Symbol;
        std::vector<LegendKey> keys = seriesKeys(m_data, Symbol::Dot, m_frame.theme(), m_passMarks);
        if (m_ofSamples) {
            const Measure measure = m_data.options.measure;
            keys.push_back({statisticLabel(Statistic::Median, measure), Symbol::Line, {}, medianStroke(), true});
            keys.push_back({statisticLabel(Statistic::Mean, measure), Symbol::Line, {}, meanStroke(), true});
            keys.push_back({Charts::tr("Min and max"), Symbol::Line, {}, extremeStroke(), true});
        }
        return keys;
    }

    QString caption() const
    {
        if (m_ofSamples) {
            const QString what = m_data.isImported
                                     ? Charts::tr("Each point is one sample.")
                                     : Charts::tr("Each point is one sample: the mean over a timed batch of calls.");
            const auto lacksSamples = [](const Entry& entry) { return entry.values && !entry.extra.has_value(); };
            QStringList sentences{what};
            if (std::ranges::any_of(m_data.entries, lacksSamples))
                sentences << Charts::tr("Results without samples have only their lines.");
            return (sentences << winnerText(m_data)).join(u' ');
        }
        QString what = Charts::tr("Each point is one result.");
        if (m_data.options.axis == fields::backend && !m_data.isOfOneCase())
            what = Charts::tr("Each point is one case.");
        if (m_data.options.axis == fields::caseTitle && m_data.contenders.size() > 1)
            what = Charts::tr("Each point is one backend.");
        if (m_joinsCases)
            what += u' ' + Charts::tr("Lines join the points of one case.");
        return m_data.options.statistic ? what + u' ' + statisticText(m_data, Charts::tr("Statistic: %1.")) : what;
    }

    /// What has no point is named under its column, so that a failure cannot go unseen.
    void addNote(Category& category) const
    {
        std::map<QString, QStringList> seriesByGap;
        for (const Entry* entry : category.entries) {
            category.alarm |= entry->failed;
            if (m_ofSamples ? !entry->values : !m_data.valueOf(*entry, category.statistic))
                seriesByGap[gapOf(*entry)] << m_data.series[entry->series].label;
        }
        QStringList lines;
        for (const auto& [gap, series] : seriesByGap) {
            const bool isNamed =
                series.size() == 1 && m_data.options.statistic && m_data.options.axis != m_data.options.colour;
            const QString which = isNamed ? series.front() : QString::number(series.size());
            lines << (m_data.isOfOneCase() ? gap : Charts::tr("%1: %2").arg(gap, which));
        }
        if (const std::optional<Summary>& values = category.entries.front()->values; values && m_ofSamples) {
            lines << (values->has(Statistic::Median) ? Charts::tr("median %1") : Charts::tr("mean %1"))
                         .arg(figureOf(m_data, *category.entries.front(), values->typical()));
        }
        category.note = lines.join(m_data.options.statistic ? phraseSeparator : QStringLiteral("\n"));
    }

    std::vector<Point> pointsOf(const Category& category, Range& range) const
    {
        std::vector<Point> points;
        for (const Entry* entry : category.entries) {
            if (!entry->values)
                continue;
            if (!m_ofSamples) {
                if (const std::optional<double> value = m_data.valueOf(*entry, category.statistic))
                    points.push_back({entry, *value});
                continue;
            }
            if (const auto* samples = std::any_cast<Samples>(&entry->extra)) {
                for (const double sample : *samples)
                    points.push_back({entry, sample});
            }
            for (const Statistic statistic : allStatistics) {
                if (entry->values->has(statistic))
                    range.include(entry->values->value(statistic));
            }
        }
        for (const Point& point : points)
            range.include(point.value);
        return points;
    }

    Swarm layOut(const std::vector<Point>& points, Band band, double diameter, std::size_t columnCount) const
    {
        std::vector<double> pixels(points.size());
        std::ranges::transform(points, pixels.begin(), [&](Point point) { return m_plot->scale().pixel(point.value); });
        const std::size_t limit = std::clamp<std::size_t>(pointsPerChart / columnCount, 500, 3000);
        return layOutSwarm(pixels, {band.thickness * 0.9, diameter, m_ofSamples ? 2.5 : 4, limit});
    }

    void addSwarms(std::vector<std::vector<Point>>& columns, const std::vector<Category>& categories)
    {
        // Points of unequal size would suggest unequal weight, so all take that of the fullest column.
        double diameter = m_ofSamples ? 7 : 13;
        std::vector<Swarm> swarms;
        for (std::vector<Point>& points : columns) {
            std::erase_if(points, [&](Point point) { return !m_plot->scale().range.contains(point.value); });
            swarms.push_back(layOut(points, m_plot->band(swarms.size()), diameter, columns.size()));
            diameter = swarms.back().diameter;
        }

        std::size_t drawn = 0;
        std::size_t total = 0;
        CasePoints previous;
        for (std::size_t index = 0; index < columns.size(); ++index) {
            const Band band = m_plot->band(index);
            if (swarms[index].diameter > diameter)
                swarms[index] = layOut(columns[index], band, diameter, columns.size());
            const double width = addDots(columns[index], swarms[index], band);
            if (m_ofSamples)
                addStatistics(*categories[index].entries.front(), band, width);
            if (m_joinsCases)
                previous = addJoins(previous, columns[index], swarms[index], band);
            drawn += swarms[index].points.size();
            total += columns[index].size();
        }
        if (drawn < total)
            m_frame.setRemark(thinnedText(drawn, total));
    }

    /// Returns this column's points. A case that has none or several in a column is not joined to it.
    CasePoints addJoins(const CasePoints& previous, const std::vector<Point>& points, const Swarm& swarm, Band band)
    {
        CasePoints own;
        for (const auto& [index, offset] : swarm.points) {
            const auto& [entry, value] = points[index];
            own.insert({{entry->caseIndex, entry->pass}, {entry, QPointF(band.center + offset, value)}});
        }
        // Many lines must not bury the points.
        const auto strength =
            static_cast<float>(std::clamp(2.2 / std::sqrt(static_cast<double>(own.size())), 0.12, 0.7));
        for (const auto& [key, end] : own) {
            if (own.count(key) != 1 || previous.count(key) != 1)
                continue;
            const auto& [entry, place] = previous.find(key)->second;
            const Theme& theme = m_frame.theme();
            QColor color = entry->series == end.first->series ? theme.legible(m_data.series[entry->series].look).color
                                                              : theme.muted;
            color.setAlphaF(strength);
            m_plot->addJoin(place, end.second, {color, 1.3}, entry->result);
        }
        return own;
    }

    /// Returns the width of the swarm.
    double addDots(const std::vector<Point>& points, const Swarm& swarm, Band band)
    {
        double width = 0;
        for (const auto& [index, offset] : swarm.points) {
            const auto& [entry, value] = points[index];
            Dot dot{.diameter = swarm.diameter, .look = lookOf(m_data, *entry, m_passMarks), .result = entry->result};
            if (m_ofSamples)
                dot.sample = value;
            m_plot->addDot(band.center + offset, value, dot);
            width = std::max(width, 2 * std::abs(offset) + swarm.diameter);
        }
        return width;
    }

    void addStatistics(const Entry& entry, Band band, double swarmWidth)
    {
        m_plot->addTarget(band, entry);
        if (!entry.values)
            return;
        const Band wide{band.center, std::min(band.thickness * 0.94, std::max(60.0, swarmWidth + 16))};
        const Band narrow{band.center, std::min(wide.thickness * 0.5, 36.0)};
        m_plot->addLineAcross(narrow, entry.values->min, extremeStroke());
        m_plot->addLineAcross(narrow, entry.values->max, extremeStroke());
        m_plot->addLineAcross(wide, entry.values->mean, meanStroke());
        m_plot->addLineAcross(wide, entry.values->median, medianStroke());
    }

    ChartFrame& m_frame;
    std::optional<Plot> m_plot;
    const ChartData& m_data;
    bool m_ofSamples = std::ranges::any_of(m_data.entries, [](const Entry& entry) { return entry.extra.has_value(); });
    bool m_joinsCases = canJoinCases(m_data);
    PassMarks m_passMarks = m_data.isOfOneCase() ? PassMarks::Off : PassMarks::On;
};

} // namespace

const ChartKind swarmChart{.name = "swarm",
                           .title = QT_TRANSLATE_NOOP("Charts", "Swarm"),
                           .usesStatistic = true,
                           .usesGrouping = true,
                           .usesMeasure = true,
                           .usesScale = true,
                           .collect = collectSwarm,
                           .draw = [](ChartFrame& frame, const ChartData& data) { SwarmChart(frame, data).draw(); }};

} // namespace layerbench
