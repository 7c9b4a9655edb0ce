/// What the summary of a GPU check says about a report.
#pragma once

#include "core/protocol/gpu_outcome.h"
#include "core/report/data/report.h"

namespace layerbench {

/// It is incomplete where a result was not reached or not checked, or a contender has no right one. Later rounds may be
/// missing.
GpuOutcome gpuOutcomeOf(const Report& report);

/// For each contender: how many results were right, and then its first faults, warnings and gaps.
std::vector<std::string> contenderLines(const Report& report);

/// The CUDA backend's times over those of its fastest rival, as geometric means, and the cases where it does worst.
std::vector<std::string> rivalryLines(const Report& report);

} // namespace layerbench
