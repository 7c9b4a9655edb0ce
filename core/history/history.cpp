#include "core/history/history.h"

#include "core/compare/case_identity.h"
#include "core/history/coincidences.h"
#include "core/history/machine_register.h"
#include "core/report/answers/short_labels.h"
#include "core/report/data/groups.h"
#include "core/report/data/labels.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <QRegularExpression>

#include <algorithm>
#include <set>
#include <utility>

namespace layerbench {
namespace {

/// The results of one line, and what they share.
struct Strand
{
    std::string title;
    Pass pass = Pass::Forward;
    Contender contender;
    std::size_t machine = 0;
    bool isCold = false;
    std::string detail; ///< tells it from a namesake
    std::vector<HistoryPoint> points;
};

/// An import numbers the results of one name. Where each has its own date or tag, they are runs of one case.
std::string lastingTitleOf(const Result& result, const PlacedResult& placed)
{
    if (!placed.hasOwnPlace || result.caseDetail.find('#') == std::string::npos)
        return titleWithoutHash(result);
    static const QRegularExpression number(R"((\A| )#\d+\z)");
    const std::string detail = QString::fromStdString(result.caseDetail).remove(number).toStdString();
    return Result{.caseText = result.caseText, .caseDetail = detail}.caseTitle();
}

std::vector<Strand> strandsOf(const Report& report, const Timeline& timeline, MachineRegister& machines)
{
    using Names = std::array<std::string_view, 5>;
    Groups<std::tuple<std::string, Pass, Names, int, std::size_t, bool>, Strand> strands;
    for (const PlacedResult& placed : timeline.results) {
        const Result& result = report.results[placed.result];
        const Contender& who = result.contender;
        const std::size_t machine = machines.numberOf(result, *placed.source);
        const bool isCold = placed.source->cache == CacheState::Cold;
        const Names names{who.backend, who.device, who.mode, who.dataType, who.feature};
        Strand& strand = strands.of({lastingTitleOf(result, placed), result.pass, names, who.threads, machine, isCold});
        if (strand.points.empty()) {
            strand = {lastingTitleOf(result, placed), result.pass, who, machine, isCold};
            strand.contender.source.clear();
            strand.contender.version.clear();
        }
        strand.points.push_back({placed});
    }
    return std::move(strands.values);
}

/// Whether some report has two versions of the library or of the model at one place. Those are rivals, and no history.
bool holdsRivals(const Strand& strand, const Report& report)
{
    const auto areRivals = [&](const HistoryPoint& first, const HistoryPoint& second) {
        const auto edition = [&](const HistoryPoint& point) {
            return std::tie(report.results[point.result].caseText, report.results[point.result].contender.version);
        };
        return first.source == second.source && first.place == second.place && first.days == second.days &&
               edition(first) != edition(second);
    };
    return std::ranges::adjacent_find(strand.points, areRivals) != strand.points.end();
}

/// Parts rivals by their versions and by what `detailOf` gives.
std::vector<Strand> withRivalsApart(std::vector<Strand> strands, const Report& report,
                                    std::string (*detailOf)(const Result&))
{
    std::vector<Strand> parted;
    for (Strand& strand : strands) {
        if (!holdsRivals(strand, report)) {
            parted.push_back(std::move(strand));
            continue;
        }
        Groups<std::pair<std::string, std::string>, Strand> parts;
        for (const HistoryPoint& point : std::exchange(strand.points, {})) {
            const Result& result = report.results[point.result];
            strand.detail = detailOf(result);
            strand.contender.version = result.contender.version;
            parts.of({strand.detail, strand.contender.version}, strand).points.push_back(point);
        }
        std::ranges::move(parts.values, std::back_inserter(parted));
    }
    return parted;
}

std::string nameOfRival(const Result& result)
{
    return result.variant ? result.variant->name : fileOfCase(result);
}

std::string hashOfRival(const Result& result)
{
    const std::string& text = result.caseText;
    const std::size_t start = std::min(text.find('#'), text.size());
    return text.substr(start, text.find_first_of("(@", start) - start);
}

std::optional<double> timeOnLine(const Result& result, bool isPerExample)
{
    double time = 0;
    if (isPerExample && result.hasThroughputOnly())
        time = 1e9 / *result.metrics[Metric::ExamplesPerSecond];
    else if (!isPerExample && result.isTimed())
        time = result.stats->typical();
    return time > 1e-6 && time < 1e18 ? std::optional(time) : std::nullopt;
}

void measureLine(HistoryLine& line, const Report& report, const std::string& against)
{
    const auto someResult = [&](bool (Result::*has)() const) {
        return std::ranges::any_of(line.points, [&](const auto& each) { return (report.results[each.result].*has)(); });
    };
    line.isPerExample = !someResult(&Result::isTimed) && someResult(&Result::hasThroughputOnly);
    std::vector<double> times;
    std::vector<std::size_t> places;
    std::vector<std::size_t> positions;
    for (std::size_t position = 0; position < line.points.size(); ++position) {
        HistoryPoint& point = line.points[position];
        point.time = timeOnLine(report.results[point.result], line.isPerExample);
        point.isOwnCode = timesOwnCode(report.results[point.result]);
        if (point.time) {
            times.push_back(*point.time);
            places.push_back(point.place);
            positions.push_back(position);
        }
    }
    if (times.empty())
        return;
    const Staircase staircase = findSteps(times, places);
    line.firstLevel = staircase.firstLevel;
    line.noise = staircase.noise;
    for (const LevelStep& step : staircase.steps) {
        line.steps.push_back({step, positions[step.at - 1]});
        line.steps.back().at = positions[step.at];
    }
    for (std::size_t step = 0; step < line.steps.size(); ++step)
        line.steps[step].coincidences = coincidencesOf(report, line, step, against);
}

std::vector<HistoryLine> namedLines(std::vector<Strand> strands, const Report& report, const MachineRegister& machines)
{
    Report standIns;
    std::set<bool> cacheStates;
    std::set<std::size_t> usedMachines;
    for (const Strand& strand : strands) {
        const Result& first = report.results[strand.points.front().result];
        standIns.results.push_back({.caseText = strand.title,
                                    .layer = first.layer,
                                    .kind = first.kind,
                                    .pass = strand.pass,
                                    .contender = strand.contender,
                                    .caseDetail = strand.detail});
        cacheStates.insert(strand.isCold);
        usedMachines.insert(strand.machine);
    }
    const CaseLabels cases(standIns, standIns.allIndices());
    const ContenderLabels contenders(standIns.results);
    const std::vector<std::string> machineLabels = machines.labels();

    std::vector<HistoryLine> lines;
    for (Strand& strand : strands) {
        const Result& standIn = standIns.results[lines.size()];
        std::vector<std::string> who{contenders.withinSource(strand.contender)};
        if (strand.isCold && cacheStates.size() > 1)
            who.push_back(translate("History", "cold caches").text());
        std::erase(who, "");
        lines.push_back({standIn.caseTitle(), cases.withPass(standIn), joined(who, ", "),
                         usedMachines.size() > 1 ? machineLabels[strand.machine] : "", std::move(strand.points)});
    }
    return lines;
}

auto urgencyOf(const HistoryLine& line)
{
    const HistoryStep* slowdown = line.lastingSlowdown();
    double largest = 0;
    for (const HistoryStep& step : line.steps)
        largest = std::max(largest, std::abs(std::log(step.ratio())));
    const bool mayBeSlower = !line.steps.empty() && !line.steps.back().isConfirmed && line.steps.back().ratio() > 1;
    return std::tuple(slowdown ? slowdown->ratio() : 0, mayBeSlower, largest);
}

} // namespace

const HistoryStep* HistoryLine::lastingSlowdown() const
{
    const HistoryStep* largest = nullptr;
    double lowestSince = HUGE_VAL;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
        if (!step->isConfirmed)
            continue;
        lowestSince = std::min(lowestSince, step->after);
        // A step that was later taken back for the most part is over.
        const bool lasts = step->ratio() > 1 && lowestSince > std::sqrt(step->before * step->after);
        if (lasts && (!largest || step->ratio() > largest->ratio()))
            largest = &*step;
    }
    return largest;
}

std::string HistoryLine::label() const
{
    std::vector<std::string> parts{caseLabel, contender, machine};
    std::erase(parts, "");
    return joined(parts, " · ");
}

History historyOf(const Report& report, std::span<const std::size_t> shown, const std::string& against)
{
    History history{.against = against.empty() ? std::string(dateAxis) : against};
    Timeline timeline = timelineOf(report, shown, history.against);
    std::set<const Report*> sources;
    for (const PlacedResult& placed : timeline.results)
        sources.insert(placed.source);
    history.reportCount = sources.size();

    MachineRegister machines(report);
    std::vector<Strand> strands = strandsOf(report, timeline, machines);
    // What a backend has never supported is no line.
    std::erase_if(strands, [&](const Strand& strand) {
        return std::ranges::all_of(strand.points, [&](const HistoryPoint& point) {
            return report.results[point.result].status == Status::Unsupported;
        });
    });
    for (const auto detailOf : {nameOfRival, hashOfRival})
        strands = withRivalsApart(std::move(strands), report, detailOf);
    history.lines = namedLines(std::move(strands), report, machines);
    for (HistoryLine& line : history.lines)
        measureLine(line, report, history.against);
    std::ranges::stable_sort(history.lines, std::greater(), urgencyOf);
    history.places = std::move(timeline.places);
    history.leftOut = std::move(timeline.leftOut);
    return history;
}

} // namespace layerbench
