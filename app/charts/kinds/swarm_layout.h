/// Pushes the points of one column sideways until none overlaps another.
#pragma once

#include <span>
#include <vector>

namespace layerbench {

/// In pixels.
struct SwarmRoom
{
    double width = 100;
    double largestDiameter = 10;
    double smallestDiameter = 3;
    std::size_t pointLimit = 2000; ///< about how many points are worth drawing
};

struct SwarmPoint
{
    std::size_t index = 0; ///< of its position
    double offset = 0;     ///< from the middle of the column
    bool operator==(const SwarmPoint&) const = default;
};

struct Swarm
{
    double diameter = 0;
    std::vector<SwarmPoint> points; ///< fewer than the positions when the column was thinned
};

/// Points keep their `positions` along the column. A column too full shrinks its points, and then thins them evenly
/// by rank, which keeps its outline. The two extremes and all points that stand alone always stay.
Swarm layOutSwarm(std::span<const double> positions, const SwarmRoom& room);

} // namespace layerbench
