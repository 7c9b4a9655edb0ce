#include "backends/eigen/arrays/threads.h"

#include "backends/runtime/engine/system.h"

#include <Eigen/Core>
#include <omp.h>

#include <exception>

namespace layerbench::eigen {

void startThreads(int count, std::span<const int> cpus)
{
    omp_set_dynamic(0);
    omp_set_num_threads(std::max(count, 1));
    // multiply() raises this for the products that fill the team.
    Eigen::setNbThreads(1);
#pragma omp parallel
    prepareComputeThread(omp_get_thread_num(), cpus);
}

Index availableThreads()
{
    return omp_in_parallel() ? 1 : omp_get_max_threads();
}

Partition::Partition(Index items, double costPerItem, Index mostShares) : m_items(items)
{
    const double worthwhile = items * costPerItem / smallestShare;
    if (worthwhile >= 2)
        m_shares = std::min<double>(worthwhile, std::clamp<Index>(std::min(items, mostShares), 1, availableThreads()));
}

Partition Partition::ofDivisible(Index items, double costPerItem)
{
    const Index threads = availableThreads();
    const bool balanced = items % threads == 0 || items >= 4 * threads;
    return balanced || costPerItem < 4 * smallestShare * threads ? Partition(items, costPerItem) : Partition(items);
}

void Partition::runOnThreads(const void* context, void (*call)(const void*, Range, Index)) const
{
    // Eigen allocates inside its products, and an exception must not leave a parallel region.
    std::exception_ptr failure;
#pragma omp parallel
    for (Index share = omp_get_thread_num(); share < m_shares; share += omp_get_num_threads()) {
        try {
            call(context, range(share), share);
        } catch (...) {
#pragma omp critical
            failure = std::current_exception();
        }
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace layerbench::eigen
