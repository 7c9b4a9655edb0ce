#include "core/gpu_check/report_lines.h"

#include "core/report/data/groups.h"
#include "core/report/data/labels.h"
#include "core/stats/summary.h"
#include "core/text/strings.h"
#include "core/workers/backend_table.h"

#include <ranges>

namespace layerbench {
namespace {

constexpr std::size_t mostRemarksShown = 8;

std::string passTextOf(const Result& result)
{
    return Message("%1, %2").arg(result.caseText, passNames.of(result.pass));
}

/// Each cause once, with the first result that had it.
class Remarks
{
public:
    explicit Remarks(const char* title) : m_title(title) {}

    void add(const Result& result, const std::string& cause)
    {
        ++std::get<int>(m_causes.of(cause, {cause, passTextOf(result), 0}));
    }

    void appendTo(std::vector<std::string>& lines) const
    {
        for (const auto& [cause, first, count] : m_causes.values | std::views::take(mostRemarksShown)) {
            lines.push_back(Message("  %1: %2%3: %4")
                                .arg(m_title, first, count > 1 ? Message(" and %1 more").arg(count - 1) : "", cause));
        }
        if (m_causes.values.size() > mostRemarksShown)
            lines.push_back(
                Message("  The report has %1 more of these.").arg(m_causes.values.size() - mostRemarksShown));
    }

private:
    const char* m_title;
    Groups<std::string, std::tuple<std::string, std::string, int>> m_causes;
};

struct ContenderTally
{
    int all = 0;
    int right = 0;
    int unreached = 0;
    Remarks faults{"Fault"};
    Remarks warnings{"Warning"};
    Remarks unchecked{"Not checked"};
    Remarks gaps{"Unsupported"};

    void add(const Result& result)
    {
        ++all;
        const std::string implementation =
            result.implementation.text.empty() ? "" : " (" + result.implementation.text + ')';
        if (isFault(result.status))
            faults.add(result, reasonText(result.reason) + implementation);
        else if (result.status == Status::Unsupported)
            gaps.add(result, result.reason.detail);
        else if (result.isUnchecked())
            unchecked.add(result, result.check.value().reason);
        else
            ++(result.status == Status::Ok ? right : unreached);
        for (const Reason& warning : result.warnings)
            warnings.add(result, reasonText(warning));
    }
};

std::map<Contender, ContenderTally> talliesOf(const Report& report)
{
    std::map<Contender, ContenderTally> tallies;
    for (const Result& result : report.results)
        tallies[result.contender].add(result);
    return tallies;
}

struct Pairing
{
    const Result* ours = nullptr;
    const Result* rival = nullptr;

    double ratio() const { return ours->stats.value().median / rival->stats.value().median; }
};

std::string meanRatioLine(const char* title, const std::vector<Pairing>& pairs)
{
    std::vector<double> ratios(pairs.size());
    std::ranges::transform(pairs, ratios.begin(), &Pairing::ratio);
    return Message("%1, geometric mean of %2: %3").arg(title, pairs.size(), roundedText(geometricMean(ratios)));
}

} // namespace

GpuOutcome gpuOutcomeOf(const Report& report)
{
    if (report.hasFault())
        return GpuOutcome::Failed;
    if (std::ranges::any_of(report.results, &Result::isUnchecked))
        return GpuOutcome::Incomplete;
    const auto isLacking = [](const ContenderTally& tally) { return tally.unreached > 0 || tally.right == 0; };
    const std::map tallies = talliesOf(report);
    return std::ranges::any_of(tallies | std::views::values, isLacking) ? GpuOutcome::Incomplete : GpuOutcome::Passed;
}

std::vector<std::string> contenderLines(const Report& report)
{
    std::vector<std::string> lines;
    for (const auto& [contender, tally] : talliesOf(report)) {
        lines.push_back(Message("%1, %2 %3: %4 of %5 right%6")
                            .arg(backendTitle(contender.backend), contender.mode, contender.dataType, tally.right,
                                 tally.all,
                                 tally.unreached > 0 ? Message(", and no time for %1").arg(tally.unreached) : ""));
        for (const Remarks* remarks : {&tally.faults, &tally.warnings, &tally.unchecked, &tally.gaps})
            remarks->appendTo(lines);
    }
    return lines;
}

std::vector<std::string> rivalryLines(const Report& report)
{
    std::map<std::tuple<std::string, Pass, std::string>, Pairing> fastest;
    for (const Result& result : report.results) {
        if (!result.isTimed() || result.isView())
            continue;
        Pairing& pair = fastest[{result.caseText, result.pass, result.contender.dataType}];
        const Result*& best = result.contender.backend == gpuBackend().id ? pair.ours : pair.rival;
        if (!best || result.stats.value().median < best->stats.value().median)
            best = &result;
    }
    std::vector<Pairing> pairs;
    std::ranges::copy_if(fastest | std::views::values, std::back_inserter(pairs),
                         [](const Pairing& pair) { return pair.ours && pair.rival; });
    if (pairs.empty())
        return {"No case has both a time of CUDA and one of a framework."};

    std::ranges::sort(pairs, std::greater(), &Pairing::ratio);
    std::vector lines{meanRatioLine("CUDA over the fastest framework", pairs) + " (target: at most 1)"};
    for (const Pairing& pair : pairs | std::views::take(mostRemarksShown)) {
        if (pair.ratio() > 1) {
            lines.push_back(Message("  %1: %2 times as long as %3 (%4)")
                                .arg(passTextOf(*pair.ours), roundedText(pair.ratio()),
                                     backendTitle(pair.rival->contender.backend), pair.ours->implementation.text));
        }
    }
    std::erase_if(pairs, [](const Pairing& pair) { return pair.ours->implementation.origin == Origin::Own; });
    if (!pairs.empty())
        lines.push_back(meanRatioLine("Without LayerBench's own kernels", pairs));
    return lines;
}

} // namespace layerbench
