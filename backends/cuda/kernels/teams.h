/// How threads share a reduction. A team of them takes each line: a kernel's `run<Element, Width>(line, team)` is
/// written for any team, whose members share out the line's packs and all get the result of reduce().
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "core/graph/ops.h"

#include <cmath>

namespace layerbench::cuda {

enum class TeamKind {
    Thread,
    Warp,
    Block,
    Tile, ///< 32 threads, which lie between those of seven other teams so that they read neighbouring columns
};

/// The team of one. The others are made of CUB's parts, and exist only on the GPU.
struct ThreadTeam
{
    static constexpr int size = 1;

    constexpr int member() const { return 0; }
    template <typename Combine>
    constexpr float reduce(float value, Combine /*combine*/)
    {
        return value;
    }
};

/// `work` gets the position of each pack.
template <int Width, typename Team, typename Work>
LAYERBENCH_HOST_DEVICE void forEachOf(const Team& team, Index count, Work work)
{
    for (Index i = Index{team.member()} * Width; i < count; i += Index{Team::size} * Width)
        work(i);
}

struct Combination
{
    Reduction reduction = Reduction::Sum;

    LAYERBENCH_HOST_DEVICE float neutral() const
    {
        return reduction == Reduction::Maximum ? -INFINITY : reduction == Reduction::Minimum ? INFINITY : 0;
    }
    LAYERBENCH_HOST_DEVICE float operator()(float left, float right) const
    {
        return reduction == Reduction::Maximum   ? fmaxf(left, right)
               : reduction == Reduction::Minimum ? fminf(left, right)
                                                 : left + right;
    }
};

/// `terms` gives the pack at a position.
template <int Width, typename Team, typename Terms>
LAYERBENCH_HOST_DEVICE float reduceOver(Team& team, Index count, Combination combine, Terms terms)
{
    float total = combine.neutral();
    forEachOf<Width>(team, count, [&](Index i) {
        for (const float term : terms(i))
            total = combine(total, term);
    });
    return team.reduce(total, combine);
}

/// The lines along the middle axis of [outer, size, inner].
struct Lines
{
    Index outer = 1;
    Index size = 1;
    Index inner = 1;

    /// Threads that each take a line read side by side only where lines are neighbours, and need many lines.
    TeamKind team() const
    {
        if (size <= 16 || (inner >= 8 && outer * inner >= 16384))
            return TeamKind::Thread;
        return size <= 2048 ? TeamKind::Warp : TeamKind::Block;
    }
    /// Whether each line is whole packs, which start on their boundaries in all these arrays.
    bool arePackedIn(std::initializer_list<Array> arrays) const
    {
        bool fits = inner == 1 && size % packWidth == 0;
        for (const Array& array : arrays)
            fits = fits && reinterpret_cast<std::uintptr_t>(array.data) % (packWidth * bytesOf(array.type)) == 0;
        return fits;
    }
    constexpr Index count() const { return outer * inner; }
    constexpr Index firstOf(Index line) const
    {
        return inner == 1 ? line * size : line / inner * size * inner + line % inner;
    }
};

/// The same lines for a kernel whose packs go across neighbouring columns. Its own lines are those of the result
/// [outer, parts, inner / width]. Part p takes the rows p, p + parts and so on, so that threads read side by side
/// however few the columns are.
struct Columns
{
    static constexpr int tileMembers = 32;

    Lines whole;
    int width = 1;
    Index parts = 1;

    struct Place
    {
        Index outer = 0;
        Index part = 0;
        Index column = 0;
    };

    constexpr Index lineCount() const { return whole.count() / width * parts; }
    TeamKind team() const { return whole.size <= 16 || lineCount() >= 65536 ? TeamKind::Thread : TeamKind::Tile; }

    constexpr Place placeOf(Index line) const
    {
        Digits digits(line * width);
        const Index column = digits.take(static_cast<int>(whole.inner));
        const Index part = digits.take(static_cast<int>(parts));
        return {digits.rest(), part, column};
    }

    /// `work` gets the number of each of the member's rows, and where its pack lies.
    template <typename Team, typename Work>
    LAYERBENCH_HOST_DEVICE void forEachRow(const Team& team, const Place& place, Work work) const
    {
        for (Index row = place.part + team.member() * parts; row < whole.size; row += Team::size * parts)
            work(row, (place.outer * whole.size + row) * whole.inner + place.column);
    }
};

template <int Width, typename Team>
LAYERBENCH_HOST_DEVICE Pack<Width> reduceLanes(Team& team, const Pack<Width>& pack, Combination combine = {})
{
    return packFrom<Width>([&](int lane) { return team.reduce(pack[lane], combine); });
}

} // namespace layerbench::cuda
