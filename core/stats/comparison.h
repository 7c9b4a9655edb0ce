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

struct Comparison
{
    Outcome outcome = Outcome::Undecided;
    double ratio = 1;                 ///< time of the second contender over that of the first
    std::optional<Interval> interval; ///< needs two rounds
    double confidence = 0.95;         ///< of the interval

    /// Whether there is an interval that a file can hold.
    bool isBounded() const { return interval && std::isfinite(interval->high); }
};

/// Ratios closer to 1 than this factor make no winner, however certain they are.
inline constexpr double negligibleRatio = 1.03;

/// Each round as one sample, its median. Every function here gives the same for these as for the rounds, and sooner.
std::vector<Samples> roundMedians(std::span<const Samples> rounds);

/// The geometric mean of the rounds' medians: the figure by which contenders are ranked.
double typicalTime(std::span<const Samples> rounds);

/// Measuring until a winner appears finds one in the end, even among equals. So the first look at a comparison may err
/// in 5% of cases, and all later looks together in 1% more, however many they are.
double confidenceOfLook(int look);

/// Samples within a process are not independent, so each round gives one observation: the log-ratio of its medians.
/// Both contenders need a round, and no round may be empty.
Comparison comparePaired(std::span<const Samples> first, std::span<const Samples> second, int look = 1);

/// For separate runs, whose rounds have nothing to do with each other: Welch's interval on the logarithms of the
/// rounds' medians. It needs two rounds on each side.
Comparison compareUnpaired(std::span<const Samples> first, std::span<const Samples> second);

} // namespace layerbench
