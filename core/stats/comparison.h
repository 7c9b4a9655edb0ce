/// Decides whether one contender is really faster than another, from rounds that both took part in.
#pragma once

#include "core/stats/summary.h"

#include <cmath>

namespace layerbench {

enum class Outcome { Winner, Same, Undecided };
inline constexpr auto outcomeNames = enumNames<Outcome>("winner", "same", "undecided");

struct Interval
{
    double low = 0;
    double high = 0;
};

/// Why a comparison is undecided, where that is more than chance.
enum class Doubt {
    Busy,           ///< other programs disturbed the turns
    Disagreement,   ///< the contenders' answers differ, and nothing tells which is right
    MachineChanged, ///< between two runs, the machine's own speed changed too much to tell
};
inline constexpr auto doubtNames = enumNames<Doubt>("busy_machine", "answers_differ", "machine_changed");

/// What a machine's own change between two runs has done to their ratio.
struct Drift
{
    double factor = 1;
    double error = 0;       ///< the standard error of the logarithm of the ratio over the factor
    int degrees = 1;        ///< of freedom, of that error
    double largestPart = 1; ///< the factor of the control's part that has slowed the most

    /// What the ratio could be on an unchanged machine.
    Interval without(double ratio, double confidence) const;
};

struct Comparison
{
    Outcome outcome = Outcome::Undecided;
    double ratio = 1;                 ///< time of the second contender over that of the first
    std::optional<Interval> interval; ///< needs two rounds
    double confidence = 0.95;         ///< of the interval
    bool isPaired = false;            ///< whether the two took turns
    std::optional<Doubt> doubt;
    std::optional<Drift> drift; ///< between two runs that have timed the same control

    /// Whether there is an interval that a file can hold.
    bool isBounded() const { return interval && std::isfinite(interval->high); }
};

/// Ratios closer to 1 than this factor make no winner, however certain they are.
inline constexpr double negligibleRatio = 1.03;

Outcome outcomeOf(double ratio, Interval interval);

/// Each round as one sample, its median. Every function here gives the same for these as for the rounds, and sooner.
std::vector<Samples> roundMedians(std::span<const Samples> rounds);

/// The factor by which the 95% interval of typicalTime() reaches to either side. It needs two rounds.
double marginOfTime(std::span<const Samples> rounds);

/// Measuring until a winner appears finds one in the end, even among equals. So the first look at a comparison may err
/// in 5% of cases, and all later looks together in 1% more, however many they are.
double confidenceOfLook(int look);

/// Samples within a process are not independent, so each round gives one observation: the log-ratio of its medians.
/// Both contenders need a round, and no round may be empty.
Comparison comparePaired(std::span<const Samples> first, std::span<const Samples> second, int look = 1);

/// For separate runs, whose rounds have nothing to do with each other: Welch's interval on the logarithms of the
/// rounds' medians. It needs two rounds on each side.
Comparison compareUnpaired(std::span<const Samples> first, std::span<const Samples> second, int look = 1);

} // namespace layerbench
