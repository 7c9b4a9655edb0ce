#include "core/report/analysis/curves.h"

#include "core/catalog/syntax/sweep_range.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace layerbench {
namespace {

/// An entrant's fastest result at each step.
using Frontier = std::map<double, std::size_t>;

struct CurveEntrant
{
    std::string name;
    Frontier frontier;
};

/// Only results that take part in verdicts.
bool canHaveLead(const Result& result)
{
    return result.isTimed() && !result.rounds.empty() && !result.isImported() && !mayBeFolded(result);
}

std::vector<CurveEntrant> entrantsOn(const std::vector<const Curve*>& rivals, const Report& report,
                                     const Fields& fields)
{
    std::set<std::string_view> backends;
    for (const Curve* curve : rivals)
        backends.insert(curve->contender.backend);
    std::vector<CurveEntrant> entrants;
    for (const Curve* curve : rivals) {
        const std::string name = backends.size() > 1 ? backendTitle(curve->contender.backend)
                                                     : fields.labels().withinSource(curve->contender);
        auto entrant = std::ranges::find(entrants, name, &CurveEntrant::name);
        if (entrant == entrants.end())
            entrant = entrants.insert(entrant, {name});
        for (const CurvePoint& point : curve->points) {
            const Result& result = report.results[point.result];
            if (!canHaveLead(result))
                continue;
            const auto [best, isNew] = entrant->frontier.try_emplace(point.x, point.result);
            if (!isNew && result.stats->median < report.results[best->second].stats->median)
                best->second = point.result;
        }
    }
    return entrants;
}

void addCrossovers(std::vector<Crossover>& crossovers, const CurveEntrant& first, const CurveEntrant& second,
                   const Report& report, const std::string& context)
{
    std::optional<Lead> last;
    bool firstLed = false;
    for (const auto& [x, own] : first.frontier) {
        const auto rival = second.frontier.find(x);
        if (rival == second.frontier.end())
            continue;
        const std::optional<Comparison> comparison = compareRivals(report.results[own], report.results[rival->second]);
        if (!comparison || comparison->outcome != Outcome::Winner)
            continue;
        const bool firstLeads = comparison->ratio > 1;
        const Lead lead = firstLeads ? Lead{x, own, rival->second} : Lead{x, rival->second, own};
        if (last && firstLeads != firstLed) {
            crossovers.push_back(
                {*last, lead, honestName((firstLed ? first : second).name, report.results[last->faster]),
                 honestName((firstLeads ? first : second).name, report.results[lead.faster]), context});
        }
        last = lead;
        firstLed = firstLeads;
    }
}

/// All that rivals share, in words.
std::vector<std::string> circumstancesOf(const Curve& curve)
{
    const Contender& contender = curve.contender;
    return {curve.pattern, passTitle(curve.pass), contender.dataType, threadsTitle(contender.threads),
            contender.source};
}

} // namespace

std::vector<Curve> curvesOf(const Report& report, const Fields& fields, std::span<const std::size_t> shown,
                            const std::string& key)
{
    std::vector<Curve> curves;
    std::map<std::tuple<std::string, Pass, Contender>, std::size_t> positions;
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        Curve curve{.pass = result.pass, .contender = result.contender};
        std::optional<double> x;
        if (key == fields::threads && result.contender.threads > 0) {
            x = std::exchange(curve.contender.threads, 0);
            curve.pattern = fields.valueOf(result, fields::caseTitle);
        } else if (const SweptValue* swept = fields.sweptValueOf(result, key)) {
            x = numberIn(swept->value);
            curve.pattern = fields.withoutNeedlessHash(result, swept->pattern);
        }
        // No axis could show what only a damaged file holds.
        if (!x || std::abs(*x) > 1e18 || (*x != 0 && std::abs(*x) < 1e-18))
            continue;
        const auto [position, isNew] =
            positions.try_emplace({curve.pattern, curve.pass, curve.contender}, curves.size());
        if (isNew)
            curves.push_back(std::move(curve));
        curves[position->second].points.push_back({*x, index});
    }
    for (Curve& curve : curves)
        std::ranges::stable_sort(curve.points, {}, &CurvePoint::x);
    return curves;
}

std::vector<Field> curveAxes(const Report& report, const Fields& fields, std::span<const std::size_t> shown)
{
    std::vector<Field> axes;
    std::map<std::string, std::size_t> steps;
    for (const Field& field : fields.all()) {
        if (field.key != fields::threads && !field.isUsersOwn)
            continue;
        for (const Curve& curve : curvesOf(report, fields, shown, field.key)) {
            if (curve.points.front().x < curve.points.back().x)
                steps[field.key] = std::max(steps[field.key], curve.points.size());
        }
        if (steps.contains(field.key))
            axes.push_back(field);
    }
    std::ranges::stable_sort(axes, std::greater(),
                             [&](const Field& axis) { return std::pair(steps[axis.key], axis.isUsersOwn); });
    return axes;
}

std::vector<Crossover> crossoversOf(const Report& report, const Fields& fields, const std::vector<Curve>& curves)
{
    std::map<std::vector<std::string>, std::size_t> positions;
    std::vector<std::vector<const Curve*>> contests;
    for (const Curve& curve : curves) {
        const auto [position, isNew] = positions.try_emplace(circumstancesOf(curve), contests.size());
        if (isNew)
            contests.emplace_back();
        contests[position->second].push_back(&curve);
    }

    std::set<std::size_t> differing;
    for (const auto& [circumstances, position] : positions) {
        for (std::size_t part = 0; part < circumstances.size(); ++part) {
            if (circumstances[part] != positions.begin()->first[part])
                differing.insert(part);
        }
    }

    std::vector<Crossover> crossovers;
    for (const std::vector<const Curve*>& rivals : contests) {
        const std::vector<std::string> circumstances = circumstancesOf(*rivals.front());
        std::vector<std::string> telling;
        for (std::size_t part = 0; part < circumstances.size(); ++part) {
            if (differing.contains(part))
                telling.push_back(circumstances[part]);
        }
        const std::vector<CurveEntrant> entrants = entrantsOn(rivals, report, fields);
        for (std::size_t first = 0; first < entrants.size(); ++first) {
            for (std::size_t second = first + 1; second < entrants.size(); ++second)
                addCrossovers(crossovers, entrants[first], entrants[second], report, joined(telling, ", "));
        }
    }
    return crossovers;
}

std::string crossoverSentence(const Crossover& crossover, const Field& axis)
{
    const std::string sentence =
        translate("Curves", "%1 is faster at %2 = %3, but %4 at %2 = %5.")
            .arg(crossover.formerLeader, axis.isUsersOwn ? axis.title : withinSentence(axis.title),
                 sweepNumberText(crossover.before.x), crossover.newLeader, sweepNumberText(crossover.after.x));
    return crossover.context.empty() ? sentence : translate("Curves", "%1: %2").arg(crossover.context, sentence);
}

std::vector<std::string> crossoverSentences(const Report& report, const Fields& fields,
                                            std::span<const std::size_t> shown)
{
    constexpr std::size_t mostSentences = 10;
    const std::vector<Field> axes = curveAxes(report, fields, shown);
    if (axes.empty())
        return {};
    std::vector<std::string> sentences;
    for (const Crossover& crossover : crossoversOf(report, fields, curvesOf(report, fields, shown, axes[0].key)))
        sentences.push_back(crossoverSentence(crossover, axes[0]));
    if (const std::size_t count = sentences.size(); count > mostSentences) {
        sentences.resize(mostSentences);
        sentences.back() = translate("Curves", "There are %1 more crossovers.").arg(count - mostSentences + 1);
    }
    return sentences;
}

} // namespace layerbench
