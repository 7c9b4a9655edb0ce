/// A comparison of sources, in tables and sentences for people.
#pragma once

#include "core/compare/matching.h"
#include "core/report/answers/headline.h"
#include "core/report/files/printing.h"
#include "core/report/tables/sheet.h"

namespace layerbench {

/// Which way the ratios of a table run.
enum class RatioForm {
    TimeRatio, ///< the other's time over the baseline's, as in files and gates
    SpeedUp,   ///< the inverse, for a table that stands beside a chart of speed-ups
};

/// A row per match, in the order of the sources and their matches.
Sheet matchesSheet(const Report& report, const ReportComparison& comparison, RatioForm form = RatioForm::TimeRatio);

/// That table for reading: with speed-ups and short labels, and the worst change first.
struct RankedMatches
{
    Sheet sheet;
    std::vector<std::size_t> results; ///< for each row, the side that is not the baseline
};

RankedMatches rankedMatchesOf(const Report& report, const ReportComparison& comparison);
/// The worst change, and then a sentence on each source.
Headline headlineOf(const Report& report, const ReportComparison& comparison);
/// A row per result that is broken or unmatched, with the reason.
Sheet leftoversSheet(const Report& report, const ReportComparison& comparison);

enum class Conditions { All, OnlyDifferent };
/// A row per condition, and a column per source.
Sheet conditionsSheet(const Report& report, Conditions which);

/// "By geometric mean, laptop is 1.42× as fast as server: 9 faster, 1 slower, 2 undecided."
std::string comparisonSentence(const ReportComparison& comparison, const SourceComparison& other);

/// For a source of which some matches are of an edited model or function; otherwise empty.
std::string editsSentence(const SourceComparison& other);

std::string printed(const Report& report, const ReportComparison& comparison, OutputFormat format);

} // namespace layerbench
