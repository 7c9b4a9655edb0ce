/// How much memory a contender needs for a case, before anything of it has run, and the refusal of what cannot fit.
#pragma once

#include "core/planning/workloads/memory_demand.h"
#include "core/report/data/report.h"

namespace layerbench {

/// The bytes of the host's memory that one worker needs at the least: the tensors that it holds at one time in its
/// mode and data type, and a copy of the largest for filling or checking it. A library's own buffers come on top.
double memoryEstimate(const MemoryDemand& demand, const Contender& contender);
/// What further copies of its weights add to that.
double bytesOfCopies(const Result& result);

/// The chosen limit, or else 80% of what is available now. None if that is unknown.
std::optional<std::int64_t> memoryLimitOrDefault(std::optional<std::int64_t> chosen);

/// Ends the result as out of memory if the estimate exceeds the limit, and says whether it did.
bool refuseIfTooLarge(Result& result, double estimate, std::optional<std::int64_t> limit);

/// The plan as a run under this limit would leave it before any worker starts.
Report withRefusals(Report plan, std::optional<std::int64_t> chosenLimit);

} // namespace layerbench
