/// Finds where a series of separate runs moves to another level, by the noise that the series itself shows.
#pragma once

#include "core/stats/comparison.h"

namespace layerbench {

/// A level needs two runs, since one alone may be an outlier.
inline constexpr std::size_t fewestRunsForStep = 4;

struct LevelStep
{
    std::size_t at = 0; ///< the first run on the new level
    double before = 0;  ///< the geometric mean of the level, without its outliers
    double after = 0;
    Interval interval;       ///< of the ratio, at 95%
    bool isConfirmed = true; ///< false at the very end, where no later run tells a step from an outlier

    double ratio() const { return after / before; }
};

struct Staircase
{
    std::vector<LevelStep> steps; ///< in order; only the last can be unconfirmed
    double firstLevel = 0;
    std::optional<double> noise; ///< the standard deviation of a time's logarithm about its level
};

/// The times are positive, and there is at least one. Where there are `places`, each run has one, and no step falls
/// between two runs of the same place.
Staircase findSteps(std::span<const double> times, std::span<const std::size_t> places = {});

} // namespace layerbench
