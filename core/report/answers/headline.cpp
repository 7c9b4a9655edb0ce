#include "core/report/answers/headline.h"

#include "core/report/analysis/breakdown.h"
#include "core/report/analysis/curves.h"
#include "core/report/analysis/tally.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/answers/short_labels.h"
#include "core/report/data/origins.h"
#include "core/report/explanations/contrast_text.h"
#include "core/report/explanations/variant_gate.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {

namespace {

/// Where another is faster than the rival with the most wins, the widest gap first. Empty where that never happens.
std::string lossesSentence(const ResultRows& rows, const std::vector<Verdict>& verdicts, const CaseLabels& cases)
{
    const std::vector<Result>& results = rows.report->results;
    const Tally tally = tallyOf(results, verdicts, Naming::ForPeople);
    if (tally.wins.empty() || tally.wins.front().second == 0)
        return {};
    const std::string& leader = tally.wins.front().first;
    std::vector<std::pair<double, std::string>> losses;
    for (const Verdict& verdict : verdicts) {
        const auto nameOf = [&](std::size_t rival) {
            return rivalName(results, rows.fields.labels(), verdict, rival, Naming::ForPeople);
        };
        const auto own = std::ranges::find(verdict.rivals, leader, nameOf);
        if (own == verdict.rivals.end() || *own == verdict.best)
            continue;
        if (const Comparison& gap = rows.standings[*own].value().comparison; gap.outcome == Outcome::Winner) {
            const Result& best = results[verdict.best];
            losses.emplace_back(gap.ratio, translate("Headline", "%1 (to %2, by %3×)")
                                               .arg(cases.withPass(results[*own]), marked(nameOf(verdict.best), best),
                                                    roundedText(gap.ratio)));
        }
    }
    if (losses.empty())
        return {};
    constexpr std::size_t mostNamed = 3;
    std::ranges::stable_sort(losses, std::greater(), &std::pair<double, std::string>::first);
    std::vector<std::string> names;
    for (const auto& [ratio, name] : std::span(losses).first(std::min(losses.size(), mostNamed)))
        names.push_back(name);
    if (losses.size() > mostNamed)
        names.push_back(translate("Headline", "%1 more").arg(losses.size() - mostNamed));
    return translate("Headline", "%1 loses on %2.").arg(leader, listOfNames(names, translate("Lists", "%1 and %2")));
}

/// For results that have no rival.
std::string answerWithoutVerdicts(const ResultRows& rows, std::vector<std::size_t> shown, const CaseLabels& cases)
{
    std::erase_if(shown, [&](std::size_t index) { return !takesPartInVerdicts(rows[index]); });
    if (shown.size() != 1) {
        return shown.empty() ? ""
                             : translate("Headline", "No verdict: that needs two timed contenders with one case, "
                                                     "report, data type and thread count.")
                                   .text();
    }
    const Result& result = rows[shown.front()];
    return translate("Headline", "%1 takes %2 on %3.")
        .arg(cases.of(result), durationText(result.stats->median),
             honestName(rows.fields.labels().of(result.contender), result));
}

/// A race between variants is about them, and so is a run that has only one backend and a few contrasts. The fastest
/// contender's contrast comes first.
Headline contrastsHeadline(const ResultRows& rows, std::span<const std::size_t> shown, bool hasVerdicts)
{
    constexpr std::size_t mostNamed = 4;
    const Report& report = *rows.report;
    const bool hasVariants =
        std::ranges::any_of(shown, [&](std::size_t index) { return rows[index].variant.has_value(); });
    if (!hasVariants && (hasVerdicts || shown.size() > 2 * mostNamed))
        return {};
    std::vector<Contrast> contrasts = contrastsOf(report.results, shown);
    std::erase_if(contrasts, [&](const Contrast& each) { return hasVariants && each.between != Between::Variant; });
    if (contrasts.empty())
        return {};
    std::ranges::stable_sort(contrasts, {}, [&](const Contrast& each) { return rows[each.base].stats.value().median; });

    std::vector<std::string> sentences;
    if (const std::optional<VariantGate> gate = variantGateOf(report); gate && !report.isUnfinished()) {
        sentences = failureSentences(report, *gate);
        sentences.resize(std::min(sentences.size(), mostNamed));
        sentences.insert(sentences.begin(), gateSentence(*gate));
    }
    for (const Contrast& contrast : std::span(contrasts).first(std::min(contrasts.size(), mostNamed)))
        sentences.push_back(contrastSentence(report, rows.fields.labels(), contrast));
    if (contrasts.size() > mostNamed)
        sentences.push_back(
            translate("Headline", "The details of each result have the other %1.").arg(contrasts.size() - mostNamed));
    return {sentences.front(), {sentences.begin() + 1, sentences.end()}};
}

} // namespace

bool formSweep(const ResultRows& rows, std::span<const std::size_t> shown)
{
    const std::vector<Field> axes = curveAxes(*rows.report, rows.fields, shown);
    if (axes.empty())
        return false;
    std::size_t onLines = 0;
    for (const Curve& curve : curvesOf(*rows.report, rows.fields, shown, axes.front().key))
        onLines += curve.points.size();
    return onLines == shown.size();
}

Headline headlineOf(const ResultRows& rows, std::span<const std::size_t> shown)
{
    const Report& report = *rows.report;
    const std::vector<std::size_t> subject = withoutModelParts(report.results, shown);
    const std::vector<Verdict> verdicts = verdictsAbout(rows.verdicts, subject);
    if (Headline headline = contrastsHeadline(rows, subject, !verdicts.empty()); !headline.answer.empty())
        return headline;
    std::vector<std::size_t> named = subject;
    for (const Verdict& verdict : verdicts)
        named.insert(named.end(), verdict.rivals.begin(), verdict.rivals.end());
    const CaseLabels cases(report, named);

    std::vector<std::string> summary = summarySentences(report.results, verdicts);
    Headline headline{summary.empty() ? answerWithoutVerdicts(rows, subject, cases) : summary.front()};
    if (verdicts.size() == 1)
        headline.answer = Message("%1 – %2").arg(cases.of(rows[verdicts.front().best]), headline.answer);

    std::vector<std::string>& sentences = headline.sentences;
    if (verdicts.size() > 1 && formSweep(rows, subject))
        sentences = crossoverSentences(report, rows.fields, subject, 3);
    if (verdicts.size() > 1 && sentences.empty())
        sentences.push_back(lossesSentence(rows, verdicts, cases));
    if (const auto groups = breakdownsOf(report, subject); groups.size() == 1)
        sentences.push_back(costliestLayerSentence(report, groups.front()));
    sentences.insert(sentences.end(), summary.begin() + (summary.empty() ? 0 : 1), summary.end());
    std::erase(sentences, "");
    return headline;
}

} // namespace layerbench
