#include "app/charts/data/chart_data.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_matches.h"
#include "app/charts/data/entry_values.h"
#include "core/report/answers/short_labels.h"

#include <QRegularExpression>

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

/// Gives each entry its case, pass and contender. Where there is none, it first adds one for each shown result.
void identifyEntries(ChartData& data, const ChartInput& input)
{
    const auto& [report, shown, rows, known, looks] = input;
    if (data.entries.empty()) {
        for (const std::size_t index : shown)
            data.entries.push_back({.result = index});
    }
    std::vector<std::size_t> drawn(data.entries.size());
    std::ranges::transform(data.entries, drawn.begin(), &Entry::result);
    const CaseLabels labels(report, drawn);
    Numbering<std::string> cases;
    Numbering<Contender> contenders;
    for (Entry& entry : data.entries) {
        const Result& result = report.results.at(entry.result);
        entry.caseIndex = cases.of(result.caseTitle());
        entry.pass = result.pass;
        entry.origin = result.implementation.origin;
        entry.contender = contenders.of(result.contender);
        entry.isWinner = rows.isWinner(entry.result);
        if (std::cmp_less(data.cases.size(), cases.size())) {
            data.cases << plainText(known.valueOf(result, fields::caseTitle));
            data.caseLabels << plainText(labels.of(result));
        }
        if (data.contenders.size() < contenders.size())
            data.contenders.push_back(
                {data.named(plainText(known.labels().of(result.contender))), looks.at(result.contender)});
        data.passes.insert(result.pass);
        data.isImported |= result.isImported();
    }
}

/// Numbers the entries by a field, and returns its values: numbers ascending, and others as they come.
std::vector<std::string> sortOut(ChartData& data, const ChartInput& input, const std::string& key,
                                 std::size_t Entry::* place)
{
    Numbering<std::string> numbering;
    std::vector<std::string> values;
    for (Entry& entry : data.entries) {
        std::string value = input.known.valueOf(input.report.results[entry.result], key);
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

/// Of the values by which sortOut() has numbered the entries.
QStringList labelsOf(ChartData& data, const Field& field, const std::vector<std::string>& values,
                     std::size_t Entry::* place)
{
    QStringList labels;
    for (const std::string& value : values)
        labels << labelOf(field, value);
    for (const Entry& entry : field.key == fields::caseTitle ? data.entries : std::span<const Entry>())
        labels[static_cast<qsizetype>(entry.*place)] = data.caseLabels[static_cast<qsizetype>(entry.caseIndex)];
    for (QString& label : labels)
        label = data.named(label);
    return labels;
}

/// Looks come from the whole report, so that a filter changes none of them.
void addSeries(ChartData& data, const ChartInput& input, const Field& colour)
{
    std::map<std::string, Look> looks;
    const std::vector<std::string> values = sortOut(data, input, colour.key, &Entry::series);
    if (colour.key == fields::backend) {
        for (const Entry& entry : data.entries)
            looks.try_emplace(values[entry.series], data.contenders[entry.contender].look);
    } else {
        for (const std::string& value : input.known.valuesOf(colour.key))
            looks.try_emplace(value, seriesLook(static_cast<int>(looks.size())));
    }
    for (const QString& label : labelsOf(data, colour, values, &Entry::series))
        data.series.push_back({label, looks.at(values[data.series.size()])});
}

void groupEntries(ChartData& data, const ChartInput& input, ColourChoice automaticColour)
{
    const std::vector<Field> offered = input.known.all();
    const auto fieldOf = [&](const std::string& key, const char* fallback) {
        const auto field = std::ranges::find(offered, key, &Field::key);
        return field != offered.end() && !key.empty() ? *field : *std::ranges::find(offered, fallback, &Field::key);
    };
    Field axis = fieldOf(data.options.axis, fields::backend);
    // Many tools name no backend, and one nameless column would be no axis at all.
    const Contender& first = input.report.results[data.entries.front().result].contender;
    if (axis.key == fields::backend && data.contenders.size() == 1 && !data.isOfOneCase() &&
        input.known.labels().withinSource(first).empty())
        axis = fieldOf({}, fields::caseTitle);
    data.options.axis = axis.key;
    const Field colour = fieldOf(data.options.colour, automaticColour ? automaticColour(data, input) : fields::backend);
    data.options.colour = colour.key;
    data.axisName = plainText(axis.isUsersOwn ? axis.title : withinSentence(axis.title));
    data.groups = labelsOf(data, axis, sortOut(data, input, axis.key, &Entry::group), &Entry::group);
    addSeries(data, input, colour);
    for (QString& label : data.caseLabels)
        label = data.named(label);
}

/// Orders the groups by their worst change, as Compare's table is: what is broken, then what is clearly slower.
void putWorstFirst(std::vector<Entry>& entries)
{
    std::map<std::size_t, std::tuple<bool, bool, double>> worst;
    for (const Entry& entry : entries) {
        const std::optional<SpeedUp>& change = entry.speedUp;
        worst[entry.group] = std::max(worst[entry.group], {entry.failed, change && change->change == Change::Slower,
                                                           change ? 1 / change->factor : 0});
    }
    std::ranges::stable_sort(entries, std::greater(), [&](const Entry& entry) { return worst.at(entry.group); });
}

/// Rows are cases, and series are the baseline's rivals.
void addMatches(ChartData& data, const ChartInput& input, MatchedEntries matched)
{
    const Report& report = input.report;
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
                                                 : input.looks.at(report.results[each.looksLike].contender);
            data.series.push_back({data.named(plainText(each.rival)), look});
        }
        each.entry.group = cases.of(report.results[each.entry.result].caseTitle());
        data.entries.push_back(std::move(each.entry));
    }
    std::ranges::stable_sort(data.entries, {}, &Entry::group);
    if (data.sourceCount > 1)
        putWorstFirst(data.entries);
    identifyEntries(data, input);
    for (Entry& entry : data.entries)
        entry.group = entry.caseIndex;
    for (QString& label : data.caseLabels)
        label = data.named(label);
    data.groups = data.caseLabels;
    data.baseline = data.named(matched.baseline);
}

} // namespace

QString renamed(const QString& name, const std::map<QString, QString>& renames)
{
    static const QRegularExpression endOfPart(QStringLiteral(R"( \(|, | · |\z)"));
    if (renames.empty())
        return name;
    QString result = name;
    // The longest beginning that has a new name counts.
    for (const QRegularExpressionMatch& end : endOfPart.globalMatch(name)) {
        if (const auto found = renames.find(name.first(end.capturedStart())); found != renames.end())
            result = found->second + name.sliced(end.capturedStart());
    }
    return result;
}

QString ChartData::named(const QString& name)
{
    names << name;
    return renamed(name, options.style.renames);
}

bool ChartData::hasWinner() const
{
    return std::ranges::any_of(entries, [](const Entry& entry) { return entry.isWinner && entry.values; });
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

void collectResults(ChartData& data, const ChartInput& input, ColourChoice automaticColour)
{
    identifyEntries(data, input);
    groupEntries(data, input, automaticColour);
    const Contender baseline = data.options.baseline.value_or(input.report.results[input.shown.front()].contender);
    if (data.options.measure == Measure::SpeedUp)
        data.baseline = data.named(plainText(input.known.labels().of(baseline)));
    measureEntries(data, input.report, baseline);
}

void collectMatches(ChartData& data, const ChartInput& input)
{
    MatchedEntries matched = matchEntries(input.report, input.shown, data.options);
    data.note = matched.note;
    if (matched.entries.empty())
        identifyEntries(data, input);
    else
        addMatches(data, input, std::move(matched));
}

} // namespace layerbench
