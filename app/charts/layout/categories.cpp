#include "app/charts/layout/categories.h"

#include "app/charts/data/chart_wording.h"

namespace layerbench {
namespace {

/// What tells the categories of one value of the axis apart.
struct Distinctions
{
    bool byCase = false;
    bool byPass = false;
    bool byContender = false;
};

struct Place
{
    std::size_t group = 0;
    std::size_t caseIndex = 0;
    Pass pass = Pass::Forward;
    std::size_t contender = 0;
    std::size_t repeat = 0; ///< counts the earlier entries that nothing else tells from this one

    auto operator<=>(const Place&) const = default;
};

Place placeOf(const Entry& entry, Distinctions by)
{
    return {entry.group, by.byCase ? entry.caseIndex : 0, by.byPass ? entry.pass : Pass::Forward,
            by.byContender ? entry.contender : 0};
}

Distinctions distinctionsOf(const ChartData& data, const std::vector<const Entry*>& entries, Sharing sharing)
{
    const ChartOptions& options = data.options;
    const bool isByCase = options.axis == fields::caseTitle;
    const auto isTold = [&](std::string_view key) {
        return options.axis == key || (sharing != Sharing::None && options.colour == key);
    };
    const bool byPass = data.passes.size() > 1 && !isTold("pass");
    if (sharing == Sharing::All)
        return {.byPass = byPass && isByCase};

    const auto placeCount = [&](Distinctions by) {
        std::set<std::pair<Place, std::size_t>> places;
        for (const Entry* entry : entries)
            places.emplace(placeOf(*entry, by), sharing == Sharing::None ? 0 : entry->series);
        return places.size();
    };
    Distinctions by{!data.isOfOneCase() && !isTold(fields::caseTitle), byPass, !isTold(fields::backend)};
    // A field such as a size may tell all that the case or the contender would, and then their names are clutter.
    const std::size_t most = placeCount(by);
    if (sharing != Sharing::None || !isByCase)
        by.byContender = by.byContender && placeCount({by.byCase, by.byPass, false}) < most;
    if (sharing != Sharing::None || options.axis != fields::backend)
        by.byCase = by.byCase && placeCount({false, by.byPass, by.byContender}) < most;
    return by;
}

/// Leaves out a case that all entries share, since the title says that.
QStringList pathOf(const ChartData& data, const Entry& entry, Distinctions by)
{
    const bool isByCase = data.options.axis == fields::caseTitle;
    QStringList workload;
    if (by.byCase || (isByCase && !data.isOfOneCase()))
        workload << data.caseLabels[static_cast<qsizetype>(entry.caseIndex)];
    if (by.byPass)
        workload << passLabel(entry.pass);
    return {isByCase ? QString() : data.groups[static_cast<qsizetype>(entry.group)], workload.join(u'\n'),
            by.byContender ? data.contenders[entry.contender].label : QString()};
}

Category categoryAt(QStringList path, Statistic statistic, const std::vector<const Entry*>& entries)
{
    path.removeAll(QString());
    const QString label = path.isEmpty() ? QString() : path.takeLast();
    const QString section = path.join(u'\n').replace(u'\n', phraseSeparator);
    return {.section = section, .label = label, .statistic = statistic, .entries = entries};
}

} // namespace

std::vector<Category> arrange(const ChartData& data, const std::vector<const Entry*>& entries, Sharing sharing,
                              bool everyStatistic)
{
    const Distinctions by = distinctionsOf(data, entries, sharing);
    std::map<std::pair<Place, std::size_t>, std::size_t> repeats;
    std::map<Place, std::vector<const Entry*>> places;
    for (const Entry* entry : entries) {
        Place place = placeOf(*entry, by);
        if (sharing != Sharing::All)
            place.repeat = repeats[{place, sharing == Sharing::None ? 0 : entry->series}]++;
        places[place].push_back(entry);
    }

    std::vector<Category> categories;
    for (const auto& [place, members] : places) {
        QStringList path = pathOf(data, *members.front(), by);
        path.removeAll(QString());
        if (place.repeat > 0) {
            const QString number = Charts::tr("run %1").arg(place.repeat + 1);
            path << (path.isEmpty() ? number : path.takeLast() + u'\n' + number);
        }
        if (!everyStatistic) {
            categories.push_back(categoryAt(path, data.options.statistic.value_or(Statistic::Median), members));
            continue;
        }
        for (const Statistic statistic : allStatistics) {
            const QStringList name{statisticLabel(statistic, data.options.measure)};
            categories.push_back(categoryAt(path + name, statistic, members));
        }
    }
    return categories;
}

std::map<std::size_t, double> addMeansCategory(std::vector<Category>& categories)
{
    std::map<std::size_t, std::vector<double>> factors;
    for (const Category& category : categories) {
        for (const Entry* entry : category.entries) {
            if (entry->speedUp && entry->speedUp->countsInMean)
                factors[entry->series].push_back(entry->speedUp->factor);
        }
    }
    std::map<std::size_t, double> means;
    if (categories.size() < 2 || factors.empty())
        return means;
    for (const auto& [series, ofSeries] : factors)
        means[series] = geometricMean(ofSeries);
    categories.push_back({.label = Charts::tr("Geometric mean"), .isSummary = true});
    return means;
}

} // namespace layerbench
