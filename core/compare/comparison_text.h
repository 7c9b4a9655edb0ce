/// A comparison of sources, in tables and sentences for people.
#pragma once

#include "core/compare/matching.h"
#include "core/report/files/printing.h"
#include "core/report/tables/sheet.h"

namespace layerbench {

/// A row per match, in the order of the sources and their matches.
Sheet matchesSheet(const Report& report, const ReportComparison& comparison);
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
