#include "core/history/timeline.h"

#include "core/history/natural_order.h"
#include "core/report/data/groups.h"
#include "core/text/strings.h"

#include <QDateTime>

#include <algorithm>
#include <array>
#include <set>

namespace layerbench {
namespace {

/// Days since 1970. A date without a zone counts as UTC, so that the order is the same everywhere.
std::optional<double> daysOf(std::string_view text)
{
    const QString typed = QString::fromUtf8(QByteArrayView(text));
    const QDateTime date =
        typed.size() == 8 ? QDateTime::fromString(typed, "yyyyMMdd") : QDateTime::fromString(typed, Qt::ISODate);
    if (!date.isValid())
        return std::nullopt;
    const qint64 offset = date.timeSpec() == Qt::LocalTime ? date.offsetFromUtc() : 0;
    return static_cast<double>(date.toMSecsSinceEpoch() + 1000 * offset) / 86'400'000;
}

/// Empty where there is none.
std::string_view valueIn(const Properties& properties, const std::string& name)
{
    const auto found = name == dateAxis
                           ? std::ranges::find_if(properties, [](const auto& each) { return namesDate(each.first); })
                           : properties.find(name);
    return found == properties.end() ? std::string_view() : std::string_view(found->second);
}

std::string_view ownValueOf(const Result& result, const std::string& name)
{
    if (!result.isImported())
        return {};
    const std::string_view value = valueIn(result.columns, name);
    return value.empty() && name == "version" ? std::string_view(result.contender.version) : value;
}

/// A result before the places are known.
struct Dated
{
    PlacedResult placed;
    std::string_view value; ///< empty if it has no place
};

/// "2026-03-14" of "nightly-2026-03-14".
std::string_view dateInName(std::string_view name)
{
    constexpr std::string_view pattern = "0000-00-00";
    const auto fits = [](char letter, char wanted) {
        return wanted == '0' ? letter >= '0' && letter <= '9' : letter == wanted;
    };
    const auto found = std::ranges::search(name, pattern, fits);
    return {found.begin(), found.end()};
}

class Locator
{
public:
    Locator(const Report& report, std::string against) : m_report(report), m_against(std::move(against))
    {
        for (const Report& source : report.sources)
            m_sources.try_emplace(source.name, &source);
    }

    Dated locate(std::size_t index)
    {
        const Result& result = m_report.results[index];
        const Report* source = m_sources.try_emplace(result.contender.source, &m_report).first->second;
        // A tag may date the code that was measured, and a file's name the report of a tool that records no date.
        const std::array dates{ownValueOf(result, m_dateName), valueIn(source->tags, m_dateName),
                               std::string_view(source->date), dateInName(source->name)};
        const auto found =
            std::ranges::find_if(dates, [&](std::string_view each) { return !std::isinf(daysUntil(each)); });
        const std::string_view date = found == dates.end() ? std::string_view() : *found;

        const std::string_view own = ownValueOf(result, m_against);
        const PlacedResult placed{index, source, 0, daysUntil(date), !own.empty()};
        if (m_against == dateAxis)
            return {placed, date};
        return {placed, own.empty() ? valueIn(source->tags, m_against) : own};
    }

private:
    /// Infinite for a text that is no date.
    double daysUntil(std::string_view date)
    {
        const auto [days, isNew] = m_days.try_emplace(date);
        if (isNew)
            days->second = daysOf(date).value_or(HUGE_VAL);
        return days->second;
    }

    const Report& m_report;
    std::string m_against;
    std::string m_dateName{dateAxis};
    std::map<std::string_view, const Report*> m_sources; ///< Report::sourceOf() is too slow for years of reports
    std::map<std::string_view, double> m_days;
};

std::vector<HistoryPlace> placesOfDates(std::vector<Dated>& results)
{
    std::map<double, std::string_view> dates;
    for (const Dated& each : results)
        dates.try_emplace(each.placed.days, each.value);
    std::set<std::string_view> days;
    for (const auto& [x, date] : dates)
        days.insert(date.substr(0, 10));
    std::vector<HistoryPlace> places;
    places.reserve(dates.size());
    for (const auto& [x, date] : dates)
        places.push_back({std::string(date), std::string(days.size() == dates.size() ? date.substr(0, 10) : date), x});
    for (Dated& each : results)
        each.placed.place = std::ranges::lower_bound(places, each.placed.days, {}, &HistoryPlace::x) - places.begin();
    return places;
}

std::vector<HistoryPlace> placesOfTag(std::vector<Dated>& results)
{
    std::map<std::string_view, double> firstDays;
    for (const Dated& each : results) {
        double& first = firstDays.try_emplace(each.value, each.placed.days).first->second;
        first = std::min(first, each.placed.days);
    }
    std::vector<std::string> values;
    values.reserve(firstDays.size());
    for (const auto& [value, days] : firstDays)
        values.emplace_back(value);
    sortNaturally(values);
    const bool areHashes = areCommitHashes(values);
    if (areHashes)
        std::ranges::stable_sort(values, {}, [&](const std::string& value) { return firstDays.at(value); });

    std::vector<HistoryPlace> places;
    std::map<std::string_view, std::size_t> positions;
    for (const std::string& value : values) {
        positions[value] = places.size();
        const bool isLongHash = areHashes && value.size() >= 40;
        places.push_back({value, isLongHash ? value.substr(0, 10) : value, static_cast<double>(places.size() + 1)});
    }
    for (Dated& each : results)
        each.placed.place = positions.at(each.value);
    return places;
}

} // namespace

bool namesDate(std::string_view name)
{
    return name.size() == dateAxis.size() && lowerCase(name) == dateAxis;
}

std::vector<std::string> historyAxes(const Report& report)
{
    std::set<std::string_view> names;
    for (const Report& source : report.sources.empty() ? std::span(&report, 1) : std::span(report.sources)) {
        for (const auto& [name, value] : source.tags)
            names.insert(name);
    }
    std::map<std::string_view, const Result*> firstOfCase;
    for (const Result& result : report.results) {
        if (!result.isImported())
            continue;
        const Result& first = *firstOfCase.try_emplace(result.caseText, &result).first->second;
        for (const auto& [name, value] : result.columns) {
            if (valueIn(first.columns, name) != value)
                names.insert(name);
        }
        if (result.contender.version != first.contender.version)
            names.insert("version");
    }
    std::erase_if(names, namesDate);
    std::vector<std::string> axes{std::string(dateAxis)};
    axes.insert(axes.end(), names.begin(), names.end());
    return axes;
}

std::vector<const Report*> sourcesWithout(const Report& report, const std::string& against)
{
    Locator locator(report, against);
    Groups<const Report*, const Report*> sources;
    for (std::size_t index = 0; index < report.results.size(); ++index) {
        if (const Dated each = locator.locate(index); each.value.empty())
            sources.of(each.placed.source, each.placed.source);
    }
    return std::move(sources.values);
}

Timeline timelineOf(const Report& report, std::span<const std::size_t> shown, const std::string& against)
{
    Locator locator(report, against);
    std::vector<Dated> results;
    results.reserve(shown.size());
    Groups<const Report*, std::string> leftOut;
    for (const std::size_t index : shown) {
        if (const Dated each = locator.locate(index); each.value.empty())
            leftOut.of(each.placed.source, each.placed.source->name);
        else
            results.push_back(each);
    }
    Timeline timeline{.places = against == dateAxis ? placesOfDates(results) : placesOfTag(results),
                      .leftOut = std::move(leftOut.values)};
    const auto order = [](const Dated& each) { return std::pair(each.placed.place, each.placed.days); };
    if (!std::ranges::is_sorted(results, {}, order))
        std::ranges::stable_sort(results, {}, order);
    timeline.results.resize(results.size());
    std::ranges::transform(results, timeline.results.begin(), &Dated::placed);
    return timeline;
}

} // namespace layerbench
