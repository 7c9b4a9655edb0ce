/// Spreads a loop over the worker's OpenMP team.
#pragma once

#include "core/graph/shape.h"

#include <omp.h>

namespace layerbench::loops {

/// Fewer elements than this are done before a second thread has woken.
inline constexpr Index fewestSharedElements = 16384;

/// Calls `work(first, end)` on each thread with an even share of the items, or just once if the work is small.
/// It never asks for a part of the team, since libgomp would end the other threads.
template <typename Work>
void forEachShare(Index items, Index elementsPerItem, const Work& work)
{
    if (items < 2 || items * elementsPerItem < fewestSharedElements || omp_in_parallel()) {
        work(Index{0}, items);
        return;
    }
#pragma omp parallel
    {
        const Index thread = omp_get_thread_num();
        const Index threads = omp_get_num_threads();
        work(items * thread / threads, items * (thread + 1) / threads);
    }
}

/// Calls `work(item)` for each item, in such shares.
template <typename Work>
void forEachItem(Index items, Index elementsPerItem, const Work& work)
{
    forEachShare(items, elementsPerItem, [&](Index first, Index end) {
        for (Index item = first; item < end; ++item)
            work(item);
    });
}

constexpr Index blockCount(Index items, Index blockSize)
{
    return (items + blockSize - 1) / blockSize;
}

} // namespace layerbench::loops
