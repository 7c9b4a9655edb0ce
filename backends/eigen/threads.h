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

struct Range
{
    Index first = 0;
    Index count = 0;

    Index end() const { return first + count; }
};

/// Calls `work(block)` for consecutive blocks of `size` items; the last may be shorter.
template <typename Work>
void forEachBlock(Range range, Index size, const Work& work)
{
    for (Index first = range.first; first < range.end(); first += size)
        work(Range{first, std::min(size, range.end() - first)});
}

/// Items in even shares, one per thread that is worth waking. The split is fixed, so sums repeat bit for bit.
class Partition
{
public:
    /// One share.
    explicit Partition(Index items) : m_items(items) {}
    Partition(Index items, double costPerItem, Index mostShares = maximumElementCount);

    /// For items that can use all threads by themselves: a few large ones stay in one share, so that they do.
    static Partition ofProducts(Index items, double costPerItem);

    Index shares() const { return m_shares; }
    Range range(Index share) const;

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

private:
    /// Not std::function, which would allocate.
    void runOnThreads(const void* context, void (*call)(const void*, Range, Index)) const;

    Index m_items;
    Index m_shares = 1;
};

} // namespace layerbench::eigen
