#include "app/charts/data/entry_matches.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_values.h"
#include "app/charts/data/ticks.h"
#include "core/compare/comparison_text.h"
#include "core/compare/repetitions.h"
#include "core/report/analysis/tally.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/origins.h"
#include "core/report/data/sources.h"

#include <algorithm>
#include <functional>

namespace layerbench {
namespace {

bool areOfOneRun(const Result& one, const Result& other)
{
    return !one.isImported() && !other.isImported() && one.contender.source == other.contender.source;
}

Entry unmatchedEntry(const Report& report, std::size_t index)
{
    const Result& result = report.results[index];
    Entry entry{.result = index, .times = drawableTimes(result), .isPerExample = result.hasThroughputOnly()};
    if (entry.times)
        entry.gap = Charts::tr("No baseline");
    else
        addGap(entry, result);
    return entry;
}

Entry matchedEntry(const Report& report, const Match& match, const ContenderLabels& labels)
{
    Entry entry = unmatchedEntry(report, match.other);
    const Comparison& comparison = match.comparison;
    // Only a damaged file has such a ratio.
    if (const bool isSound = comparison.ratio > 1e-24 && comparison.ratio < 1e24; !entry.times || !isSound)
        return entry;
    const Result& base = report.results[match.base];
    const Result& other = report.results[match.other];
    SpeedUp speedUp{.factor = 1 / comparison.ratio,
                    .confidence = comparison.confidence,
                    .change = comparison.doubt ? Change::Undecided : changeOf(comparison),
                    .baseline = plainText(labels.of(base.contender)),
                    .baselineTime = match.baseTime,
                    .time = match.otherTime,
                    .doubt = comparison.doubt,
                    .tookNoTurns = areOfOneRun(base, other) && !(base.tookTurns && other.tookTurns),
                    .countsInMean = countsInMeans(base) && countsInMeans(other)};
    if (const auto& interval = comparison.interval; interval && interval->low > 0 && interval->high < 1e300)
        speedUp.interval = {1 / interval->high, 1 / interval->low};
    entry.values = {speedUp.factor, speedUp.factor, speedUp.factor, speedUp.factor};
    entry.speedUp = speedUp;
    entry.isAgainstOwn = timesOwnCode(base);
    entry.gap.clear();
    return entry;
}

MatchedEntries matchContenders(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options)
{
    const ContenderLabels labels(report.results);
    const Contender& first = report.results[shown.front()].contender;
    const bool isOfThisSource = options.baseline && options.baseline->source == first.source &&
                                std::ranges::count(report.results, *options.baseline, &Result::contender) > 0;
    const Contender& baseline = isOfThisSource ? *options.baseline : first;
    std::map<WorkloadKey, std::size_t> bases;
    for (std::size_t index = 0; index < report.results.size(); ++index) {
        if (const Result& result = report.results[index]; result.contender == baseline && drawableTimes(result))
            bases.try_emplace({result.caseTitle(), result.pass}, index);
    }

    MatchedEntries matched{.baseline = plainText(labels.of(baseline))};
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        if (result.contender == baseline)
            continue;
        const auto base = bases.find({result.caseTitle(), result.pass});
        const bool matches =
            base != bases.end() && drawableTimes(result) && result.isTimed() == report.results[base->second].isTimed();
        matched.entries.push_back({matches ? matchedEntry(report, matchOfPair(report, base->second, index), labels)
                                           : unmatchedEntry(report, index),
                                   labels.of(result.contender), index});
    }
    return matched;
}

/// A result of the baseline leaves a named gap in the series of its counterpart. Returns how many have no such series.
int addMissing(MatchedEntries& matched, const Report& report, const std::vector<std::size_t>& bases,
               const std::function<std::string(std::size_t)>& rivalOf)
{
    std::map<std::string, std::size_t> rivals;
    std::set<std::pair<std::string, WorkloadKey>> taken;
    for (const MatchedEntry& each : matched.entries) {
        const Result& result = report.results[each.entry.result];
        rivals.try_emplace(each.rival, each.looksLike);
        taken.insert({each.rival, {result.caseTitle(), result.pass}});
    }
    int placeless = 0;
    for (const std::size_t index : bases) {
        const Result& result = report.results[index];
        const auto rival = rivals.find(rivalOf(index));
        if (rival == rivals.end())
            ++placeless;
        else if (taken.insert({rival->first, {result.caseTitle(), result.pass}}).second)
            matched.entries.push_back(
                {{.result = index, .gap = Charts::tr("Only in baseline")}, rival->first, rival->second});
    }
    return placeless;
}

/// Returns the sentences that the caption needs on this source.
QStringList addSource(MatchedEntries& matched, const Report& report, const SourceComparison& other,
                      const ContenderLabels& labels)
{
    const bool isOfBest = other.matching == Matching::BestAgainstBest;
    const auto rivalOf = [&](std::size_t index) {
        Contender contender = report.results[index].contender;
        contender.source = other.source;
        return isOfBest ? translate("Charts", "Best of %1").arg(other.source) : labels.of(contender);
    };
    for (const Match& match : other.matches)
        matched.entries.push_back({matchedEntry(report, match, labels), rivalOf(match.other), match.other});
    std::vector<std::size_t> bases;
    for (const std::vector<std::size_t>* leftovers : {&other.broken, &other.unmatched}) {
        for (const std::size_t index : *leftovers) {
            if (report.results[index].contender.source == other.source)
                matched.entries.push_back({unmatchedEntry(report, index), rivalOf(index), index});
            else
                bases.push_back(index);
        }
    }
    matched.isBySource |= isOfBest;

    QStringList sentences;
    const QString name = plainText(other.source);
    std::set<std::string> rivals;
    bool hasLeftOut = false;
    for (const Match& match : other.matches) {
        rivals.insert(rivalOf(match.other));
        hasLeftOut |= match.isInMean &&
                      !(countsInMeans(report.results[match.base]) && countsInMeans(report.results[match.other]));
    }
    // This is Compare's figure. It is given where no series' mean is the same.
    if ((rivals.size() > 1 || hasLeftOut) && other.geometricMean && *other.geometricMean > 0)
        sentences << Charts::tr("Geometric mean of all of %1: %2.")
                         .arg(name, valueText(1 / *other.geometricMean, Measure::SpeedUp));
    if (const int placeless = addMissing(matched, report, bases, rivalOf); placeless > 0)
        sentences
            << Charts::tr("Baseline results of backends that %1 lacks: %2.").arg(name, QString::number(placeless));
    if (const std::string edits = editsSentence(other); !edits.empty())
        sentences << plainText(edits);
    return sentences;
}

MatchedEntries matchSources(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options,
                            const std::vector<const Report*>& sources)
{
    const auto isShown = [&](const std::string& name) { return std::ranges::count(sources, name, &Report::name) > 0; };
    const ReportComparison comparison =
        compareSources(report, shown, isShown(options.baselineSource) ? options.baselineSource : sources.front()->name,
                       options.matching);
    const ContenderLabels labels(report.results);
    MatchedEntries matched{.baseline = plainText(comparison.baseline)};
    QStringList sentences;
    for (const SourceComparison& other : comparison.others) {
        if (isShown(other.source))
            sentences << addSource(matched, report, other, labels);
    }
    if (matched.isBySource)
        sentences.prepend(Charts::tr("Best: the fastest backend on each case, against the baseline's fastest."));
    matched.note = sentences.join(u' ');
    return matched;
}

} // namespace

Match matchOfPair(const Report& report, std::size_t baseIndex, std::size_t otherIndex)
{
    const Result& base = report.results[baseIndex];
    const Result& other = report.results[otherIndex];
    if (base.rounds.empty() || other.rounds.empty())
        return matchOfSummaries(baseIndex, *drawableTimes(base), otherIndex, *drawableTimes(other));
    if (const auto comparison = areOfOneRun(base, other) ? compareRivals(base, other) : std::nullopt)
        return {baseIndex, otherIndex, base.stats->median, other.stats->median, *comparison};

    Repetitions bases;
    Repetitions others;
    bases.add(base);
    others.add(other);
    Match match{baseIndex, otherIndex, bases.time(), others.time(), bases.comparedWith(others, false)};
    if (mayBeFolded(base) || mayBeFolded(other))
        match.comparison.outcome = Outcome::Undecided;
    return match;
}

MatchedEntries matchEntries(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options)
{
    const std::vector<const Report*> sources = sourcesOf(report, shown);
    MatchedEntries matched =
        sources.size() > 1 ? matchSources(report, shown, options, sources) : matchContenders(report, shown, options);
    if (std::ranges::any_of(matched.entries,
                            [](const MatchedEntry& each) { return each.entry.speedUp || each.entry.failed; }))
        return matched;
    if (sources.size() == 1 && matched.entries.empty())
        return {.note = Charts::tr(
                    "A comparison needs two reports, or two backends in one report, with a case in common.")};
    return {.note = Charts::tr("Nothing to compare: no result shown has a timed counterpart in the baseline, %1.")
                        .arg(matched.baseline)};
}

} // namespace layerbench
