#include "core/report/analysis/verdict_text.h"

#include "core/report/analysis/tally.h"
#include "core/report/data/labels.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace layerbench {
namespace {

std::string factorText(double ratio)
{
    return roundedText(ratio) + "×";
}

/// A case that is raced in several passes, at several thread counts or in several reports has a race in each.
std::string winsClause(const Tally& tally, std::size_t cases, bool isOnePerCase)
{
    const Message winner = isOnePerCase ? translate("Verdicts", "%1 is fastest on %2 of %3 cases")
                                        : translate("Verdicts", "%1 is fastest in %2 of %3 races");
    const Message others = isOnePerCase ? translate("Verdicts", "%1 on %2") : translate("Verdicts", "%1 in %2");
    const Message none = isOnePerCase ? translate("Verdicts", "None of %1 cases has a clear winner")
                                      : translate("Verdicts", "None of %1 races has a clear winner");
    std::vector<std::pair<std::string, int>> winners = tally.wins;
    winners.emplace_back(translate("Verdicts", "LayerBench's own code").text(), tally.ownWins);
    std::vector<std::string> parts;
    for (const auto& [name, wins] : winners) {
        if (wins > 0 && parts.empty())
            parts.push_back(winner.arg(name, wins, cases));
        else if (wins > 0)
            parts.push_back(others.arg(name, wins));
    }
    return parts.empty() ? none.arg(cases) : joined(parts, translate("Verdicts", ", ").text());
}

std::string undecidedClause(const Tally& tally)
{
    std::string clause = tally.undecided == 1 ? translate("Verdicts", "1 is undecided").text()
                                              : translate("Verdicts", "%1 are undecided").arg(tally.undecided);
    const std::array patterns{translate("Verdicts", "%1 because other programs disturbed the turns"),
                              translate("Verdicts", "%1 because the contenders' outputs differ"),
                              translate("Verdicts", "%1 because the machine's own speed changed")};
    std::vector<std::string> causes;
    causes.reserve(tally.doubts.size());
    for (const auto& [doubt, count] : tally.doubts)
        causes.push_back(patterns.at(static_cast<std::size_t>(doubt)).arg(count));
    if (causes.empty())
        return clause;
    return translate("Verdicts", "%1 (%2)").arg(clause, joined(causes, translate("Verdicts", ", ").text()));
}

/// What the counts and the mean leave out, or rest on.
void appendRemarks(std::vector<std::string>& sentences, const Tally& tally)
{
    if (tally.ownResults > 0) {
        const Message remark =
            tally.ownResults == 1
                ? translate("Verdicts",
                            "%1 result times LayerBench's own code (%2), and counts in no library's wins or mean.")
                : translate("Verdicts",
                            "%1 results time LayerBench's own code (%2), and count in no library's wins or mean.");
        sentences.push_back(remark.arg(tally.ownResults, ownMark));
    }
    if (tally.unpaired > 0) {
        sentences.push_back(translate("Verdicts", "In %1 of the verdicts, the contenders could not be loaded together: "
                                                  "they took no turns, and the interval is unpaired.")
                                .arg(tally.unpaired));
    }
}

std::vector<std::string> tallySentences(const Tally& tally, std::size_t cases, bool isOnePerCase)
{
    std::vector<std::string> clauses{winsClause(tally, cases, isOnePerCase)};
    if (tally.same > 0) {
        clauses.push_back(tally.same == 1 ? translate("Verdicts", "1 is a tie").text()
                                          : translate("Verdicts", "%1 are ties").arg(tally.same));
    }
    if (tally.undecided > 0)
        clauses.push_back(undecidedClause(tally));
    std::vector sentences{translate("Verdicts", "%1.").arg(joined(clauses, translate("Verdicts", "; ").text()))};
    if (!tally.meanRatios.empty()) {
        const MeanRatio& nearest = *std::ranges::min_element(tally.meanRatios, {}, &MeanRatio::ratio);
        sentences.push_back((nearest.cases == static_cast<int>(cases)
                                 ? translate("Verdicts", "By geometric mean, %1 is %2 as fast as %3.")
                                 : translate("Verdicts", "By geometric mean over %4 of them, %1 is %2 as fast as %3."))
                                .arg(nearest.faster, factorText(nearest.ratio), nearest.slower, nearest.cases));
    }
    appendRemarks(sentences, tally);
    return sentences;
}

std::string doubtSentence(Doubt doubt)
{
    const std::array sentences{
        translate("Verdicts", "Undecided: other programs disturbed the turns."),
        translate("Verdicts", "Undecided: the contenders' outputs differ, and no reference says which is right."),
        translate("Verdicts", "Undecided: the machine's own speed changed too much to tell.")};
    return sentences.at(static_cast<std::size_t>(doubt)).text();
}

std::string pairSentence(const std::string& faster, const std::string& slower, const Comparison& comparison)
{
    const std::string ratio = factorText(comparison.ratio);
    const std::string cause = comparison.doubt ? doubtSentence(*comparison.doubt) + ' ' : "";
    if (!comparison.interval)
        return cause +
               translate("Verdicts", "%1 leads %2 by %3, but one round proves nothing.").arg(faster, slower, ratio);

    const std::array patterns{
        translate("Verdicts", "%1 is %3 as fast as %2 (%4% interval %5)."),
        translate("Verdicts", "%1 and %2 are equally fast, within 3% (ratio %3, %4% interval %5)."),
        translate("Verdicts", "Undecided: %1 leads %2 by %3, which may be chance or too little to matter "
                              "(%4% interval %5).")};
    const Message pattern = comparison.doubt
                                ? translate("Verdicts", "As measured, %1 leads %2 by %3 (%4% interval %5).")
                                : patterns.at(static_cast<std::size_t>(comparison.outcome));
    return cause + pattern.arg(faster, slower, ratio, numberText(std::floor(comparison.confidence * 1e4 + 1e-6) / 100),
                               intervalText(comparison));
}

} // namespace

std::string doubtTitle(Doubt doubt)
{
    const std::array titles{translate("Verdicts", "Undecided: busy machine"),
                            translate("Verdicts", "Undecided: outputs differ"),
                            translate("Verdicts", "Undecided: machine changed")};
    return titles.at(static_cast<std::size_t>(doubt)).text();
}

std::string standingTitle(const Standing& standing)
{
    const Comparison& comparison = standing.comparison;
    if (comparison.doubt)
        return doubtTitle(*comparison.doubt);
    if (comparison.outcome == Outcome::Same)
        return translate("Verdicts", "Same").text();
    if (comparison.outcome != Outcome::Winner)
        return translate("Verdicts", "Undecided").text();
    return (standing.isBest ? translate("Verdicts", "Fastest by %1") : translate("Verdicts", "%1 slower"))
        .arg(factorText(comparison.ratio));
}

std::string intervalText(const Comparison& comparison)
{
    const std::optional<Interval>& interval = comparison.interval;
    if (!interval)
        return {};
    // Two noisy rounds can give bounds with hundreds of digits.
    constexpr double widest = 1000;
    return (interval->low < 1 / widest ? "0" : roundedText(interval->low)) + "–" +
           (interval->high > widest * comparison.ratio ? "∞" : factorText(interval->high));
}

std::string standingSentence(std::span<const Result> results, std::size_t index, const Standing& standing)
{
    const ContenderLabels labels(results);
    const auto nameOf = [&](std::size_t each) { return honestName(labels.of(results[each].contender), results[each]); };
    std::string sentence = pairSentence(nameOf(standing.isBest ? index : standing.rival),
                                        nameOf(standing.isBest ? standing.rival : index), standing.comparison);
    if (!standing.comparison.isPaired) {
        sentence += ' ';
        sentence += translate("Verdicts", "They could not be loaded together, so they took no turns, and the "
                                          "interval is unpaired.")
                        .text();
    }
    return sentence;
}

std::vector<std::size_t> withoutModelParts(std::span<const Result> results, std::span<const std::size_t> shown)
{
    std::map<std::tuple<std::string_view, std::string_view, Pass>, std::size_t> modelOfPart;
    for (const std::size_t index : shown) {
        const Result& result = results[index];
        for (const ModelPart& part : result.model ? result.model->parts : std::span<const ModelPart>())
            modelOfPart[{result.contender.source, part.caseText, part.passIn(result.pass)}] = index;
    }
    std::vector<std::size_t> kept;
    std::ranges::copy_if(shown, std::back_inserter(kept), [&](std::size_t index) {
        const Result& result = results[index];
        const auto part = modelOfPart.find({result.contender.source, result.caseText, result.pass});
        // A run plans the chosen cases before the models, and mere parts after them.
        return result.model || part == modelOfPart.end() || index < part->second;
    });
    return kept;
}

std::vector<Verdict> verdictsAbout(std::vector<Verdict> verdicts, std::span<const std::size_t> shown)
{
    const std::set<std::size_t> inView(shown.begin(), shown.end());
    std::erase_if(verdicts, [&](const Verdict& verdict) {
        return std::ranges::none_of(verdict.rivals, [&](std::size_t index) { return inView.contains(index); });
    });
    return verdicts;
}

std::vector<std::string> summarySentences(std::span<const Result> results, const std::vector<Verdict>& verdicts)
{
    if (verdicts.empty())
        return {};
    std::set<std::string> cases;
    std::set<std::size_t> unchecked;
    for (const Verdict& verdict : verdicts) {
        cases.insert(results[verdict.best].caseTitle());
        std::ranges::copy_if(verdict.rivals, std::inserter(unchecked, unchecked.end()),
                             [&](std::size_t index) { return results[index].isUnchecked(); });
    }
    const Verdict& first = verdicts.front();
    std::vector<std::string> sentences =
        verdicts.size() == 1
            ? std::vector{standingSentence(results, first.best, {true, first.runnerUp, first.comparison})}
            : tallySentences(tallyOf(results, verdicts, Naming::ForPeople), verdicts.size(),
                             cases.size() == verdicts.size());
    if (!unchecked.empty())
        sentences.push_back(translate("Verdicts", "%1 of these results could not be checked.").arg(unchecked.size()));
    return sentences;
}

std::string summarySentence(std::span<const Result> results, std::span<const std::size_t> shown)
{
    return joined(summarySentences(results, verdictsAbout(verdictsOf(results), withoutModelParts(results, shown))),
                  " ");
}

} // namespace layerbench
