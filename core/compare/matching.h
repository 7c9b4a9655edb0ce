/// Sets the results of each source of a combined report against those of a baseline.
#pragma once

#include "core/report/analysis/change.h"
#include "core/report/data/report.h"
#include "core/stats/comparison.h"

namespace layerbench {

enum class Matching {
    Automatic, ///< by contender, or best against best where two sources share none
    ByContender,
    BestAgainstBest,
};
inline constexpr auto matchingNames = enumNames<Matching>("auto", "contender", "best");

/// Two results of one case and pass, by their indices in the report.
struct Match
{
    std::size_t base = 0;
    std::size_t other = 0;
    /// The nanoseconds that the ratio is of: per call, or per example where that is all that both have.
    double baseTime = 0;
    double otherTime = 0;
    Comparison comparison; ///< the other's time over the baseline's; without repetitions, it has no interval
    /// The other's fastest round over the baseline's slowest; zero without rounds.
    double leastRatio = 0;
    /// Whether the model or the function was edited in between, so that the two have different hashes.
    bool isEdited = false;
    /// Between two libraries, the geometric mean leaves out what says nothing of a library.
    bool isInMean = true;
};

/// What became of one of the baseline's results in another source.
struct Counterpart
{
    std::size_t base = 0;
    std::optional<std::size_t> other;
    bool isAmbiguous = false; ///< there is no `other`, but only because choosing one would be a guess
};

/// For results without repetitions: by their medians, or by their means where one has no median.
Match matchOfSummaries(std::size_t base, const Summary& baseTimes, std::size_t other, const Summary& otherTimes);

/// Orders changes from the best to the worst. A clear slowdown is worse than a larger one that may be chance.
std::pair<bool, double> badnessOf(const Comparison& comparison);

/// One source against the baseline.
struct SourceComparison
{
    std::string source;
    Matching matching = Matching::ByContender; ///< never Automatic
    std::vector<Match> matches;
    std::vector<std::size_t> broken;     ///< of this source: wrong, crashed or the like, where the baseline's ran
    std::vector<std::size_t> unmatched;  ///< of both: no counterpart, or no figure that both have
    std::optional<double> geometricMean; ///< of the ratios
    /// By contender, also where automatic matching fell back on best against best.
    std::vector<Counterpart> counterparts;
};

struct ReportComparison
{
    std::string baseline;
    std::vector<SourceComparison> others;
};

/// Only the `shown` results take part. An unknown baseline stands for the first source. Results that a source holds
/// more than once count as repetitions of the first. A model or a function that has no counterpart with its hash is set
/// against the one with its name, shapes and parameters.
ReportComparison compareSources(const Report& report, std::span<const std::size_t> shown, const std::string& baseline,
                                Matching matching = Matching::Automatic);

} // namespace layerbench
