#include "app/charts/data/chart_data.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_matches.h"
#include "app/charts/data/entry_values.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/kinds/stacks.h"
#include "app/charts/kinds/traces.h"
#include "core/report/data/sources.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace layerbench {
namespace {

/// Numbers keys in the order in which they first come.
template <typename Key>
class Numbering
{
public:
    std::size_t of(const Key& key) { return m_numbers.try_emplace(key, m_numbers.size()).first->second; }
    std::size_t size() const { return m_numbers.size(); }

private:
    std::map<Key, std::size_t> m_numbers;
};

using ContenderLooks = std::map<Contender, Look>;

ChartOptions applicable(ChartOptions options)
{
    const ChartKindInfo kind = infoOf(options.kind);
    const ChartOptions defaults;
    options.statistic = kind.usesStatistic ? options.statistic : defaults.statistic;
    options.measure = kind.usesMeasure ? options.measure : defaults.measure;
    options.scale = kind.usesScale ? options.scale : defaults.scale;
    if (!kind.usesGrouping) {
        options.axis = kind.compares ? fields::caseTitle : fields::backend;
        options.colour = kind.followsSweep ? options.colour : fields::backend;
    }
    if (kind.followsSweep && !options.statistic)
        options.statistic = defaults.statistic;
    if (options.kind == ChartKind::Breakdown) {
        options.colour = fields::layer;
        options.scale = AxisScale::Linear;
    }
    if (kind.compares) {
        options.measure = Measure::SpeedUp;
        options.scale = AxisScale::Log;
    }
    return options;
}

/// Gives each entry its case, pass and contender.
void identifyEntries(ChartData& data, const Report& report, const Fields& known, const ContenderLooks& looks)
{
    Numbering<std::string> cases;
    Numbering<Contender> contenders;
    for (Entry& entry : data.entries) {
        const Result& result = report.results.at(entry.result);
        entry.caseIndex = cases.of(result.caseTitle());
        entry.pass = result.pass;
        entry.origin = result.origin;
        entry.contender = contenders.of(result.contender);
        if (std::cmp_less(data.cases.size(), cases.size()))
            data.cases << plainText(known.valueOf(result, fields::caseTitle));
        if (data.contenders.size() < contenders.size())
            data.contenders.push_back({plainText(known.labels().of(result.contender)), looks.at(result.contender)});
        data.passes.insert(result.pass);
        data.isImported |= result.isImported();
        data.hasDisturbed |= result.isTimed() && !result.disturbedRounds.empty();
    }
}

/// Numbers the entries by a field, and returns its values: numbers ascending, and others as they come.
std::vector<std::string> sortOut(ChartData& data, const Report& report, const Fields& known, const std::string& key,
                                 std::size_t Entry::* place)
{
    Numbering<std::string> numbering;
    std::vector<std::string> values;
    for (Entry& entry : data.entries) {
        std::string value = known.valueOf(report.results[entry.result], key);
        entry.*place = numbering.of(value);
        if (values.size() < numbering.size())
            values.push_back(std::move(value));
    }
    if (!std::ranges::all_of(values, [](const std::string& value) { return value.empty() || numberIn(value); }))
        return values;
    std::ranges::stable_sort(values, {}, [](const std::string& value) { return numberIn(value).value_or(HUGE_VAL); });
    std::vector<std::size_t> ranks(values.size());
    for (std::size_t rank = 0; rank < values.size(); ++rank)
        ranks[numbering.of(values[rank])] = rank;
    for (Entry& entry : data.entries)
        entry.*place = ranks[entry.*place];
    return values;
}

/// A bare "8" or "true" would tell a reader nothing, so such a value comes with its field's name.
QString labelOf(const Field& field, const std::string& value)
{
    const QString title = plainText(field.title);
    if (value.empty())
        return Charts::tr("%1: not stated").arg(title);
    const bool isBare =
        field.isUsersOwn || field.key == fields::origin || (numberIn(value) && field.key != fields::caseTitle);
    return isBare ? Charts::tr("%1: %2").arg(title, plainText(value)) : plainText(value);
}

/// Looks come from the whole report, so that a filter changes none of them.
void addSeries(ChartData& data, const Report& report, const Fields& known, const Field& colour)
{
    std::map<std::string, Look> looks;
    const std::vector<std::string> values = sortOut(data, report, known, colour.key, &Entry::series);
    if (colour.key == fields::backend) {
        for (const Entry& entry : data.entries)
            looks.try_emplace(values[entry.series], data.contenders[entry.contender].look);
    } else {
        for (const std::string& value : known.valuesOf(colour.key))
            looks.try_emplace(value, seriesLook(static_cast<int>(looks.size())));
    }
    for (const std::string& value : values)
        data.series.push_back({labelOf(colour, value), looks.at(value)});
}

/// Only a swarm by backend needs its colours to name the cases.
const char* automaticColour(ChartData& data, const Report& report, const Fields& known)
{
    if (data.options.kind != ChartKind::Swarm || data.isOfOneCase() || data.options.axis != fields::backend)
        return fields::backend;
    const std::size_t layers = sortOut(data, report, known, fields::layer, &Entry::series).size();
    // One name for all cases says nothing: that of a function, or the stem of a tool that names no layers or backends.
    const Result& first = report.results[data.entries.front().result];
    constexpr qsizetype fewCases = 12;
    if (layers == 1 && (first.isFunction() || (first.layer.empty() && first.contender.backend.empty())) &&
        data.cases.size() <= fewCases)
        return fields::caseTitle;
    // No reader matches dozens of looks against a legend.
    constexpr std::size_t fewLayers = 16;
    const auto hasFamily = [&](const Entry& entry) { return !familyTitleOf(report.results[entry.result]).empty(); };
    if (layers > fewLayers && std::ranges::all_of(data.entries, hasFamily) &&
        sortOut(data, report, known, fields::family, &Entry::series).size() > 1)
        return fields::family;
    // A legend in which looks repeat would name nothing.
    return layers <= distinctLookCount ? fields::layer : fields::backend;
}

void groupEntries(ChartData& data, const Report& report, const Fields& known)
{
    const std::vector<Field> offered = known.all();
    const auto fieldOf = [&](const std::string& key, const char* fallback) {
        const auto field = std::ranges::find(offered, key, &Field::key);
        return field != offered.end() && !key.empty() ? *field : *std::ranges::find(offered, fallback, &Field::key);
    };
    Field axis = fieldOf(data.options.axis, fields::backend);
    // Many tools name no backend, and one nameless column would be no axis at all.
    const Contender& first = report.results[data.entries.front().result].contender;
    if (axis.key == fields::backend && data.contenders.size() == 1 && !data.isOfOneCase() &&
        known.labels().withinSource(first).empty())
        axis = fieldOf({}, fields::caseTitle);
    data.options.axis = axis.key;
    const Field colour = fieldOf(data.options.colour, automaticColour(data, report, known));
    data.options.colour = colour.key;
    data.axisName = plainText(axis.isUsersOwn ? axis.title : withinSentence(axis.title));
    for (const std::string& value : sortOut(data, report, known, axis.key, &Entry::group))
        data.groups << labelOf(axis, value);
    addSeries(data, report, known, colour);
}

/// Rows are cases, and series are the baseline's rivals.
void addMatches(ChartData& data, const Report& report, MatchedEntries matched, const Fields& known,
                const ContenderLooks& looks)
{
    // The order of the report keeps a source's series together, and a failed case in its place among the others.
    Numbering<std::string> cases;
    for (const Result& result : report.results)
        cases.of(result.caseTitle());
    std::ranges::stable_sort(matched.entries, {}, &MatchedEntry::looksLike);
    Numbering<std::string> rivals;
    for (MatchedEntry& each : matched.entries) {
        each.entry.series = rivals.of(each.rival);
        if (data.series.size() < rivals.size()) {
            const Look look = matched.isBySource ? seriesLook(static_cast<int>(data.series.size()))
                                                 : looks.at(report.results[each.looksLike].contender);
            data.series.push_back({plainText(each.rival), look});
        }
        each.entry.group = cases.of(report.results[each.entry.result].caseTitle());
        data.entries.push_back(std::move(each.entry));
    }
    std::ranges::stable_sort(data.entries, {}, &Entry::group);
    identifyEntries(data, report, known, looks);
    for (Entry& entry : data.entries)
        entry.group = entry.caseIndex;
    data.groups = data.cases;
    data.baseline = matched.baseline;
}

} // namespace

bool ChartData::hasValues() const
{
    return std::ranges::any_of(entries, [](const Entry& entry) { return entry.values.has_value(); });
}

bool ChartData::hasMarked() const
{
    return std::ranges::any_of(entries, &Entry::isMarked);
}

std::optional<double> ChartData::valueOf(const Entry& entry, Statistic statistic) const
{
    if (entry.values && options.statistic)
        statistic = entry.values->nearestKnown(statistic);
    return entry.values && entry.values->has(statistic) ? std::optional(entry.values->value(statistic)) : std::nullopt;
}

ChartData makeChartData(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options)
{
    const std::vector<const Report*> sources = sourcesOf(report, shown);
    ChartData data{.options = applicable(options), .sourceCount = sources.size(), .footer = footerText(sources)};
    if (shown.empty())
        return data;

    data.hasUnchecked =
        std::ranges::any_of(shown, [&](std::size_t index) { return report.results[index].isUnchecked(); });
    const Fields known(report);
    const ContenderLooks looks = contenderLooks(report.results);
    const bool compares = infoOf(options.kind).compares;
    if (compares) {
        MatchedEntries matched = matchEntries(report, shown, options);
        data.note = matched.note;
        if (!matched.entries.empty()) {
            addMatches(data, report, std::move(matched), known, looks);
            return data;
        }
    }
    if (infoOf(options.kind).followsSweep)
        addTraces(data, report, known, shown);
    if (options.kind == ChartKind::Breakdown)
        addStacks(data, report, known, shown);
    if (data.traces.empty() && data.stacks.empty()) {
        for (const std::size_t index : shown)
            data.entries.push_back({.result = index});
    }
    identifyEntries(data, report, known, looks);
    // With nothing to compare there are no series, and the chart shows its note instead.
    if (compares)
        return data;

    groupEntries(data, report, known);
    if (!data.traces.empty())
        styleTraces(data, options.colour.empty());
    const Contender& baseline = options.baseline ? *options.baseline : report.results[shown.front()].contender;
    if (options.kind == ChartKind::Roofline && sources.size() == 1)
        data.roofs = sources.front()->roofs;
    if (data.options.measure == Measure::SpeedUp)
        data.baseline = plainText(known.labels().of(baseline));
    measureEntries(data, report, baseline);
    return data;
}

} // namespace layerbench
