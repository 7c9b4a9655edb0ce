/// Spreads work over the worker's one OpenMP team, which Eigen's products use too.
#pragma once

#include "core/graph/shape.h"

#include <algorithm>

namespace layerbench::eigen {

/// From here on, every parallel region has to use all of these threads. libgomp ends those that a smaller team leaves
/// out, and their successors would inherit the main thread's one CPU.
void startThreads(int count, std::span<const int> cpus);

/// All threads; or 1 inside a parallel region.
Index availableThreads();

/// Costs are counted in elements of a plain array expression. Less than this does not repay waking a thread.
inline constexpr double smallestShare = 16384;
/// Of exp, tanh and the like.
inline constexpr Index functionCost = 4;

constexpr Index divideRoundingUp(Index dividend, Index divisor)
{
    return (dividend + divisor - 1) / divisor;
}

constexpr Index roundUp(Index value, Index multiple)
{
    return divideRoundingUp(value, multiple) * multiple;
}

struct Range
{
    Index first = 0;
    Index count = 0;

    Index end() const { return first + count; }
    /// The elements of these rows, if each has `width` of them.
    Range times(Index width) const { return {first * width, count * width}; }
    /// One of so many even parts.
    Range part(Index number, Index parts) const
    {
        const Index start = count * number / parts;
        return {first + start, count * (number + 1) / parts - start};
    }
};

/// Calls `work(block)` for consecutive blocks of `size` items; the last may be shorter.
template <typename Work>
void forEachBlock(Range range, Index size, const Work& work)
{
    for (Index first = range.first; first < range.end(); first += size)
        work(Range{first, std::min(size, range.end() - first)});
}

/// Likewise, in tiles of about equal size. Their sizes are multiples of what Eigen's product takes at a time.
template <typename Work>
void forEachTile(Range range, Index largest, const Work& work)
{
    constexpr Index rowsAtATime = 8;
    const Index tiles = std::max<Index>(divideRoundingUp(range.count, largest), 1);
    forEachBlock(range, std::min(largest, roundUp(divideRoundingUp(range.count, tiles), rowsAtATime)), work);
}

/// Items in even shares, one per thread that is worth waking. The split is fixed, so sums repeat bit for bit.
class Partition
{
public:
    /// One share.
    explicit Partition(Index items) : m_items(items) {}
    Partition(Index items, double costPerItem, Index mostShares = maximumElementCount);

    /// For items that can use all threads by themselves: a few large ones stay in one share, so that they do.
    static Partition ofDivisible(Index items, double costPerItem);

    /// The most shares that a partition of one item's work may have.
    Index mostSharesWithin() const { return m_shares > 1 ? 1 : maximumElementCount; }
    Index shares() const { return m_shares; }
    Range range(Index share) const { return Range{0, m_items}.part(share, m_shares); }

    /// Calls `work(range, share)` for each share, and returns when all are done.
    template <typename Work>
    void run(const Work& work) const
    {
        if (m_shares == 1) {
            work(Range{0, m_items}, Index{0});
            return;
        }
        runOnThreads(&work, [](const void* context, Range items, Index share) {
            (*static_cast<const Work*>(context))(items, share);
        });
    }

    /// Calls `work(item, share)` for each item.
    template <typename Work>
    void forEach(const Work& work) const
    {
        run([&](Range items, Index share) {
            for (Index item = items.first; item < items.end(); ++item)
                work(item, share);
        });
    }

    /// Calls `work(block, share)` for blocks of `size` items.
    template <typename Work>
    void inBlocks(Index size, const Work& work) const
    {
        run([&](Range items, Index share) { forEachBlock(items, size, [&](Range block) { work(block, share); }); });
    }

private:
    /// Not std::function, which would allocate.
    void runOnThreads(const void* context, void (*call)(const void*, Range, Index)) const;

    Index m_items;
    Index m_shares = 1;
};

/// Calls `work(range)` on the threads, with ranges that begin on multiples of `grain`. The cost is that of all items.
template <typename Work>
void splitOverThreads(Index items, Index grain, double cost, const Work& work)
{
    const Index grains = divideRoundingUp(items, grain);
    Partition(grains, cost / grains).run([&](Range range, Index) {
        const Range whole = range.times(grain);
        work(Range{whole.first, std::min(whole.count, items - whole.first)});
    });
}

} // namespace layerbench::eigen
