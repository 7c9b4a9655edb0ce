#include "core/compare/comparison_text.h"

#include "core/compare/comparison_json.h"
#include "core/compare/differences.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/answers/short_labels.h"
#include "core/report/data/labels.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <cmath>
#include <numeric>

namespace layerbench {
namespace {

/// Three decimals, since a gate at 1% would be lost in three significant digits.
std::string ratioText(double ratio)
{
    const bool isNearOne = ratio >= 1 && ratio < 10;
    std::string text = isNearOne ? std::to_string(std::lround(ratio * 1000)) : roundedText(ratio);
    return (isNearOne ? text.insert(text.size() - 3, ".") : text) + "×";
}

std::string rivalsTitle(const ContenderLabels& labels, const Result& base, const Result& other)
{
    const std::string first = honestName(labels.withinSource(base.contender), base);
    const std::string second = honestName(labels.withinSource(other.contender), other);
    return first == second || first.empty() ? second
           : second.empty()                 ? first
                                            : translate("Compare", "%1 → %2").arg(first, second);
}

std::string matchTitle(const Result& base, const Result& other, bool isEdited)
{
    if (isEdited)
        return translate("Compare", "%1, changed from %2")
            .arg(other.caseTitle(), base.caseText.substr(0, base.caseText.find_first_of("(@")));
    return base.isTimed() ? base.caseTitle() : translate("Compare", "%1, per example").arg(base.caseTitle());
}

std::string whyUnmatched(const Result& result)
{
    if (result.status != Status::Ok)
        return statusTitle(result.status);
    if (result.hasThroughputOnly())
        return translate("Compare", "No counterpart with a throughput").text();
    return (result.isTimed() ? translate("Compare", "No counterpart with a time") : translate("Compare", "Not timed"))
        .text();
}

Comparison inForm(Comparison comparison, RatioForm form)
{
    if (form == RatioForm::TimeRatio)
        return comparison;
    comparison.ratio = 1 / comparison.ratio;
    if (comparison.interval)
        comparison.interval = {1 / comparison.interval->high, 1 / comparison.interval->low};
    if (comparison.drift)
        comparison.drift->factor = 1 / comparison.drift->factor;
    return comparison;
}

std::vector<const Match*> allMatchesOf(const ReportComparison& comparison)
{
    std::vector<const Match*> matches;
    for (const SourceComparison& other : comparison.others) {
        for (const Match& match : other.matches)
            matches.push_back(&match);
    }
    return matches;
}

/// Of both sides.
CaseLabels labelsOfMatches(const Report& report, const std::vector<const Match*>& matches)
{
    std::vector<std::size_t> results;
    for (const Match* match : matches)
        results.insert(results.end(), {match->base, match->other});
    return {report, results};
}

std::string worstChangeSentence(const Report& report, const ReportComparison& comparison)
{
    const ContenderLabels labels(report.results);
    const auto nameOf = [&](const std::string& caseLabel, const Result& result) {
        const std::string contender = honestName(labels.withinSource(result.contender), result);
        return contender.empty() ? caseLabel : translate("Compare", "%1 on %2").arg(caseLabel, contender);
    };
    for (const SourceComparison& other : comparison.others) {
        if (!other.broken.empty()) {
            const Result& result = report.results[other.broken.front()];
            return translate("Compare", "Worst change: %1 is broken in %2 (%3).")
                .arg(nameOf(result.caseTitle(), result), other.source, statusTitle(result.status));
        }
    }
    const std::vector<const Match*> matches = allMatchesOf(comparison);
    if (matches.empty())
        return {};
    const Match& worst =
        **std::ranges::max_element(matches, {}, [](const Match* each) { return badnessOf(each->comparison); });
    const Change change = changeOf(worst.comparison);
    if (change != Change::Slower && worst.comparison.ratio <= negligibleRatio)
        return translate("Compare", "Nothing is clearly slower than in %1.").arg(comparison.baseline);
    const Result& result = report.results[worst.other];
    return (change == Change::Slower
                ? translate("Compare", "Worst change: %1 is %2× slower in %3 than in %4.")
                : translate("Compare", "Nothing is clearly slower than in %4. In doubt: %1 takes %2× as long in %3."))
        .arg(nameOf(labelsOfMatches(report, matches).withPass(result), result), roundedText(worst.comparison.ratio),
             result.contender.source, comparison.baseline);
}

std::string asText(const Report& report, const ReportComparison& comparison, OutputFormat format)
{
    std::vector<std::string> blocks;
    const auto addSheet = [&](const Message& heading, const Sheet& sheet) {
        if (sheet.rows.empty())
            return;
        if (!heading.text().empty())
            blocks.push_back(paragraphText(heading.text(), format));
        blocks.push_back(sheetText(sheet, format));
    };
    addSheet(Message(""), matchesSheet(report, comparison));
    addSheet(translate("Compare", "Not compared:"), leftoversSheet(report, comparison));
    addSheet(translate("Compare", "Differences:"), conditionsSheet(report, Conditions::OnlyDifferent));
    for (const SourceComparison& other : comparison.others)
        blocks.push_back(paragraphText(comparisonSentence(comparison, other), format));
    return joined(blocks, "\n");
}

} // namespace

Sheet matchesSheet(const Report& report, const ReportComparison& comparison, RatioForm form)
{
    const ContenderLabels labels(report.results);
    const bool hasOneOther = comparison.others.size() == 1;
    Sheet sheet{
        {{translate("Compare", "Case").text()},
         {translate("Compare", "Pass").text()},
         {translate("Compare", "Backend").text()},
         {translate("Compare", "Source").text()},
         {comparison.baseline, CellKind::Time},
         {hasOneOther ? comparison.others[0].source : translate("Compare", "Time").text(), CellKind::Time},
         {(form == RatioForm::SpeedUp ? translate("Compare", "Speed-up") : translate("Compare", "Time ratio")).text(),
          CellKind::Number},
         {translate("Compare", "Interval").text(), CellKind::Number},
         {translate("Compare", "Drift").text(), CellKind::Number},
         {translate("Compare", "Change").text()}}};
    for (const SourceComparison& other : comparison.others) {
        for (const Match& match : other.matches) {
            const Result& base = report.results[match.base];
            const Comparison shown = inForm(match.comparison, form);
            const double ratio = shown.ratio;
            const std::optional<Drift>& drift = shown.drift;
            sheet.rows.push_back({{matchTitle(base, report.results[match.other], match.isEdited)},
                                  {passTitle(base.pass)},
                                  {rivalsTitle(labels, base, report.results[match.other])},
                                  {hasOneOther ? "" : other.source},
                                  timeCell(match.baseTime),
                                  timeCell(match.otherTime),
                                  {ratioText(ratio), ratio},
                                  {intervalText(shown), ratio},
                                  {drift ? ratioText(drift->factor) : "", drift ? drift->factor : 1},
                                  {changeTitle(match.comparison), ratio}});
        }
    }
    return sheet;
}

RankedMatches rankedMatchesOf(const Report& report, const ReportComparison& comparison)
{
    const std::vector<const Match*> matches = allMatchesOf(comparison);
    const CaseLabels labels = labelsOfMatches(report, matches);
    std::vector<std::size_t> order(matches.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t row) { return badnessOf(matches[row]->comparison); });
    Sheet all = matchesSheet(report, comparison, RatioForm::SpeedUp);
    RankedMatches ranked{{all.headings}};
    for (const std::size_t row : order) {
        const Result& result = report.results[matches[row]->other];
        if (all.rows[row].front().text == result.caseTitle())
            all.rows[row].front().text = labels.of(result);
        ranked.sheet.rows.push_back(std::move(all.rows[row]));
        ranked.results.push_back(matches[row]->other);
    }
    return ranked;
}

Headline headlineOf(const Report& report, const ReportComparison& comparison)
{
    Headline headline{worstChangeSentence(report, comparison)};
    for (const SourceComparison& other : comparison.others)
        headline.sentences.push_back(comparisonSentence(comparison, other));
    return headline;
}

Sheet leftoversSheet(const Report& report, const ReportComparison& comparison)
{
    const ContenderLabels labels(report.results);
    Sheet sheet{{{translate("Compare", "Case").text()},
                 {translate("Compare", "Pass").text()},
                 {translate("Compare", "Backend").text()},
                 {translate("Compare", "Source").text()},
                 {translate("Compare", "Why").text()}}};
    const auto add = [&](const Result& result, const std::string& why) {
        sheet.rows.push_back({{result.caseTitle()},
                              {passTitle(result.pass)},
                              {labels.withinSource(result.contender)},
                              {result.contender.source},
                              {why}});
    };
    for (const SourceComparison& other : comparison.others) {
        for (const std::size_t index : other.broken)
            add(report.results[index],
                translate("Compare", "%1, but it ran in the baseline").arg(statusTitle(report.results[index].status)));
        for (const std::size_t index : other.unmatched) {
            const Result& result = report.results[index];
            const bool namesOther = comparison.others.size() > 1 && result.contender.source != other.source;
            add(result, namesOther ? translate("Compare", "%1, against %2").arg(whyUnmatched(result), other.source)
                                   : whyUnmatched(result));
        }
    }
    return sheet;
}

Sheet conditionsSheet(const Report& report, Conditions which)
{
    Sheet sheet{{{translate("Compare", "Condition").text()}}};
    for (const Report& source : report.sources.empty() ? std::span(&report, 1) : report.sources)
        sheet.headings.push_back({source.name});
    for (const Condition& condition : conditionsOf(report)) {
        if (which == Conditions::OnlyDifferent && !condition.differs())
            continue;
        sheet.rows.push_back({Cell{condition.title}});
        for (const std::string& value : condition.values)
            sheet.rows.back().push_back({value.empty() ? "–" : value});
    }
    return sheet;
}

std::string comparisonSentence(const ReportComparison& comparison, const SourceComparison& other)
{
    if (other.matches.empty())
        return translate("Compare", "%1 has no timed case in common with %2.").arg(other.source, comparison.baseline);
    const std::array counted{translate("Compare", "%1 faster"), translate("Compare", "%1 slower"),
                             translate("Compare", "%1 the same"), translate("Compare", "%1 undecided"),
                             translate("Compare", "%1 without repetitions to judge by")};
    std::map<Change, int> counts;
    for (const Match& match : other.matches)
        ++counts[changeOf(match.comparison)];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [change, count] : counts)
        parts.push_back(counted.at(static_cast<std::size_t>(change)).arg(count));
    if (!other.broken.empty())
        parts.push_back(translate("Compare", "%1 broken").arg(other.broken.size()));
    const double mean = other.geometricMean.value_or(1);
    std::string sentence =
        (!other.geometricMean ? translate("Compare", "%1 against %2: %4.")
         : mean <= 1          ? translate("Compare", "By geometric mean, %1 is %3× as fast as %2: %4.")
                              : translate("Compare", "By geometric mean, %1 takes %3× as long as %2: %4."))
            .arg(other.source, comparison.baseline, roundedText(std::max(mean, 1 / mean)), joined(parts, ", "));
    if (const std::string edits = editsSentence(other); !edits.empty())
        sentence += ' ' + edits;
    return other.matching == Matching::BestAgainstBest
               ? sentence + ' ' + translate("Compare", "Each side's best backend counts.").text()
               : sentence;
}

std::string editsSentence(const SourceComparison& other)
{
    const auto count = std::ranges::count_if(other.matches, &Match::isEdited);
    if (count == 0)
        return {};
    return translate("Compare", "Results in %1 whose model or function has changed since the baseline: %2.")
        .arg(other.source, count);
}

std::string printed(const Report& report, const ReportComparison& comparison, OutputFormat format)
{
    if (format == OutputFormat::Json)
        return comparisonJsonText(report, comparison);
    return format == OutputFormat::Csv ? comparisonCsv(report, comparison) : asText(report, comparison, format);
}

} // namespace layerbench
