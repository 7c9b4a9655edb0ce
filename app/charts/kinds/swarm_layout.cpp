#include "app/charts/kinds/swarm_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

namespace layerbench {
namespace {

using Ranked = std::vector<std::pair<double, std::size_t>>; ///< positions with their indices, rising
using Spans = std::vector<std::pair<double, double>>;

struct Neighbour
{
    double offset;
    double position;
};

/// The offset nearest to zero that lies within none of the `taken` spans, which rise by their starts.
double nearestFree(const Spans& taken, bool preferLeft)
{
    constexpr double touch = 1e-9;
    double left = 0;
    double right = -std::numeric_limits<double>::infinity();
    for (const auto& [from, to] : taken) {
        if (from >= right - touch) {
            if (right > 0 || from >= 0)
                break;
            left = from;
        }
        right = std::max(right, to);
    }
    if (right <= 0)
        return 0;
    if (std::abs(left + right) < touch)
        return preferLeft ? left : right;
    return -left < right ? left : right;
}

/// Spares the placing where it is bound to fail: a strip one diameter high holds two rows at the very most.
bool isHopeless(const Ranked& ranked, double diameter, double width)
{
    const double capacity = 1.5 * width / diameter + 2;
    for (std::size_t first = 0, last = 0; last < ranked.size(); ++last) {
        while (ranked[last].first - ranked[first].first > diameter * 0.8)
            ++first;
        if (static_cast<double>(last - first) > capacity)
            return true;
    }
    return false;
}

std::optional<Swarm> place(const Ranked& ranked, double diameter, double width)
{
    if (isHopeless(ranked, diameter, width))
        return std::nullopt;
    Swarm swarm{diameter};
    Spans taken;
    // Those within a diameter of the next point, by offset. Their spans then come all but sorted, and sorting them
    // afresh would take most of the time of a redraw.
    std::vector<Neighbour> neighbours;
    for (std::size_t rank = 0; rank < ranked.size(); ++rank) {
        const double position = ranked[rank].first;
        std::erase_if(neighbours, [&](Neighbour other) { return position - other.position >= diameter; });
        taken.resize(neighbours.size());
        for (std::size_t index = 0; index < neighbours.size(); ++index) {
            const Neighbour other = neighbours[index];
            const double distance = position - other.position;
            const double reach = std::sqrt(diameter * diameter - distance * distance);
            std::size_t slot = index;
            for (; slot > 0 && taken[slot - 1].first > other.offset - reach; --slot)
                taken[slot] = taken[slot - 1];
            taken[slot] = {other.offset - reach, other.offset + reach};
        }
        const double offset = nearestFree(taken, rank % 2 == 0);
        if (offset != 0 && std::abs(offset) > (width - diameter) / 2)
            return std::nullopt;
        swarm.points.push_back({ranked[rank].second, offset});
        neighbours.insert(std::ranges::upper_bound(neighbours, offset, {}, &Neighbour::offset), {offset, position});
    }
    return swarm;
}

Ranked thinned(const Ranked& ranked, double share, double diameter)
{
    Ranked kept{ranked.front()};
    double credit = 0;
    for (std::size_t rank = 1; rank + 1 < ranked.size(); ++rank) {
        const double position = ranked[rank].first;
        const bool inTheClear = position - kept.back().first >= diameter && ranked.back().first - position >= diameter;
        credit += share;
        if (credit >= 1 || inTheClear) {
            kept.push_back(ranked[rank]);
            credit = std::max(0.0, credit - 1);
        }
    }
    if (ranked.size() > 1)
        kept.push_back(ranked.back());
    return kept;
}

} // namespace

Swarm layOutSwarm(std::span<const double> positions, const SwarmRoom& room)
{
    Ranked ranked;
    ranked.reserve(positions.size());
    for (const double position : positions)
        ranked.emplace_back(position, ranked.size());
    // Samples come in order, so that a redraw need not sort them.
    if (ranked.size() > room.pointLimit && std::ranges::is_sorted(positions, std::greater()))
        std::ranges::reverse(ranked);
    else if (!std::ranges::is_sorted(positions))
        std::ranges::sort(ranked);

    double diameter = room.largestDiameter;
    while (ranked.size() <= room.pointLimit) {
        if (std::optional<Swarm> swarm = place(ranked, diameter, room.width))
            return *swarm;
        if (diameter <= room.smallestDiameter)
            break;
        diameter = std::max(room.smallestDiameter, diameter * 0.9);
    }

    diameter = room.smallestDiameter;
    const auto count = static_cast<double>(ranked.size());
    double share = std::min(0.8, static_cast<double>(room.pointLimit) / count);
    while (share * count >= 1) {
        if (std::optional<Swarm> swarm = place(thinned(ranked, share, diameter), diameter, room.width))
            return *swarm;
        share *= 0.8;
    }
    // Not even the extremes fit side by side, and they matter more than the column's edge.
    return *place(thinned(ranked, 0, diameter), diameter, std::numeric_limits<double>::infinity());
}

} // namespace layerbench
