#include "core/report/analysis/curves.h"

#include "core/catalog/syntax/sweep_range.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/data/groups.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace layerbench {
namespace {

/// A rival's fastest result at each step.
using Frontier = std::map<double, std::size_t>;

struct CurveRival
{
    std::string name;
    Frontier frontier;
};

std::vector<CurveRival> rivalsOn(const std::vector<const Curve*>& contest, const Report& report, const Fields& fields)
{
    std::set<std::string_view> backends;
    for (const Curve* curve : contest)
        backends.insert(curve->contender.backend);
    Groups<std::string, CurveRival> rivals;
    for (const Curve* curve : contest) {
        const std::string name = backends.size() > 1 ? backendTitle(curve->contender.backend)
                                                     : fields.labels().withinSource(curve->contender);
        Frontier& frontier = rivals.of(name, {name}).frontier;
        for (const CurvePoint& point : curve->points) {
            const Result& result = report.results[point.result];
            if (!takesPartInVerdicts(result))
                continue;
            const auto [best, isNew] = frontier.try_emplace(point.x, point.result);
            if (!isNew && result.stats->median < report.results[best->second].stats->median)
                best->second = point.result;
        }
    }
    return std::move(rivals.values);
}

void addCrossovers(std::vector<Crossover>& crossovers, const CurveRival& first, const CurveRival& second,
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
    Groups<std::tuple<std::string, Pass, Contender>, Curve> curves;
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
        curves.of({curve.pattern, curve.pass, curve.contender}, curve).points.push_back({*x, index});
    }
    for (Curve& curve : curves.values)
        std::ranges::stable_sort(curve.points, {}, &CurvePoint::x);
    return std::move(curves.values);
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
    Groups<std::vector<std::string>, std::vector<const Curve*>> contests;
    std::map<std::size_t, std::set<std::string>> seen; // for each part of the circumstances
    for (const Curve& curve : curves) {
        const std::vector<std::string> circumstances = circumstancesOf(curve);
        contests.of(circumstances).push_back(&curve);
        for (std::size_t part = 0; part < circumstances.size(); ++part)
            seen[part].insert(circumstances[part]);
    }

    std::vector<Crossover> crossovers;
    for (const std::vector<const Curve*>& contest : contests.values) {
        const std::vector<std::string> circumstances = circumstancesOf(*contest.front());
        std::vector<std::string> telling;
        for (std::size_t part = 0; part < circumstances.size(); ++part) {
            if (seen[part].size() > 1)
                telling.push_back(circumstances[part]);
        }
        const std::vector<CurveRival> rivals = rivalsOn(contest, report, fields);
        for (std::size_t first = 0; first < rivals.size(); ++first) {
            for (std::size_t second = first + 1; second < rivals.size(); ++second)
                addCrossovers(crossovers, rivals[first], rivals[second], report, joined(telling, ", "));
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
                                            std::span<const std::size_t> shown, std::size_t mostSentences)
{
    const std::vector<Field> axes = curveAxes(report, fields, shown);
    if (axes.empty())
        return {};
    std::vector<std::string> sentences;
    std::vector<Crossover> crossovers = crossoversOf(report, fields, curvesOf(report, fields, shown, axes[0].key));
    // Where the lead of the whole race changes comes before the also-rans.
    const std::vector<std::optional<Standing>> standings =
        standingsOf(crossovers.empty() ? std::span<const Result>() : report.results);
    std::ranges::stable_sort(crossovers, std::greater(), [&](const Crossover& each) {
        return std::ranges::count_if(std::array{each.before.faster, each.after.faster}, [&](std::size_t leader) {
            return standings[leader] && standings[leader]->isBest;
        });
    });
    sentences.reserve(crossovers.size());
    for (const Crossover& crossover : crossovers)
        sentences.push_back(crossoverSentence(crossover, axes[0]));
    if (const std::size_t count = sentences.size(); count > mostSentences) {
        sentences.resize(mostSentences);
        sentences.back() = translate("Curves", "There are %1 more crossovers.").arg(count - mostSentences + 1);
    }
    return sentences;
}

} // namespace layerbench
