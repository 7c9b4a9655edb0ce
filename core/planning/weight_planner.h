/// Marks the results of a language model's cases, and plans the copies that make their weights come from memory.
#pragma once

#include "core/planning/selection/selection.h"
#include "core/planning/workloads/workload.h"

namespace layerbench {

class WeightPlanner
{
public:
    /// The caches are those of the CPUs that the threads run on.
    WeightPlanner(const Selection& selection, const std::vector<std::int64_t>& cacheSizes, std::int64_t memoryBytes);

    /// Fills in what all contenders share. Tells whether the weights are to come from memory.
    bool describe(const Workload& workload, Result& waiting) const;
    /// For such a result, once it has its contender and its cost.
    void planCopies(const Workload& workload, Result& result, const Description& worker) const;

private:
    WeightPlace m_place;
    bool m_isTimedHot;
    std::int64_t m_hostCacheBytes;
    std::int64_t m_hostMemoryBytes;
    /// The unquantised forms of the run's quantised cases. They get the same conditions, or no speed-up would be fair.
    std::set<std::string> m_twins;
};

} // namespace layerbench
