/// Tests whether numbers can be independent draws from a known distribution.
#pragma once

#include "core/graph/shape.h"

namespace layerbench {

/// A distribution, shifted and scaled to the mean 0 and the variance 1.
struct StandardDistribution
{
    double largest = 0; ///< in size; for one without bounds, what is practically never exceeded
    double fourthMoment = 0;
    std::optional<double> shareWithinOne; ///< of the draws from -1 to 1, which tells a normal from a uniform one

    static StandardDistribution normal();
    static StandardDistribution uniform();
    static StandardDistribution coin(double probability);
};

struct Draws
{
    Shape shape;                ///< of all that one call draws
    std::vector<Index> chosen;  ///< the positions in it that were looked at, ascending
    std::vector<double> values; ///< standardised; those of the chosen positions, call after call
};

/// What is wrong with them, if anything. Right draws fail less than once in a million times.
std::optional<std::string> faultOfDraws(const Draws& draws, const StandardDistribution& distribution);

/// Up to `most` seeded positions, with their neighbours along each axis and the very last.
std::vector<Index> chooseDraws(const Shape& shape, Index most);

} // namespace layerbench
