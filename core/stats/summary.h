/// The four figures that describe a set of samples.
#pragma once

#include "core/text/names.h"

#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace layerbench {

/// Times per call in nanoseconds, each the mean over one timed batch of calls.
using Samples = std::vector<double>;

enum class Statistic { Mean, Median, Min, Max };
inline constexpr auto statisticNames = enumNames<Statistic>("mean", "median", "min", "max");
inline constexpr std::array allStatistics{Statistic::Mean, Statistic::Median, Statistic::Min, Statistic::Max};

inline constexpr double unknownFigure = std::numeric_limits<double>::quiet_NaN();

/// In the unit of the samples. Another tool may give only some of the figures, and then the others are unknownFigure.
struct Summary
{
    double mean = 0;
    double median = 0;
    double min = 0;
    double max = 0;

    double value(Statistic statistic) const;
    bool has(Statistic statistic) const;
    /// The statistic itself where it is known; for a mean or a median that is not, the other of the two.
    Statistic nearestKnown(Statistic statistic) const;
    /// The median, or else the mean. One of the two is always known.
    double typical() const { return value(nearestKnown(Statistic::Median)); }
    bool operator==(const Summary&) const = default;
};

/// These need at least one value.
double mean(std::span<const double> values);
double median(std::span<const double> values);
double geometricMean(std::span<const double> values);

Samples allSamples(std::span<const Samples> rounds);

/// The geometric mean of the rounds' medians. The quotient of two of these is the mean ratio of their rounds.
double typicalTime(std::span<const Samples> rounds);

/// Of all samples together. Nothing when there are none.
std::optional<Summary> summarize(std::span<const Samples> rounds);
/// Each round counts the same, however many samples it has: the median is typicalTime(), and the mean is that of the
/// rounds' means. No round may be empty.
std::optional<Summary> summarizeByRound(std::span<const Samples> rounds);

} // namespace layerbench
