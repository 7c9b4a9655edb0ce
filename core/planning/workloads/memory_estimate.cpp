#include "core/planning/workloads/memory_estimate.h"

#include "core/host/host.h"
#include "core/text/strings.h"
#include "core/workers/backend_table.h"

#include <algorithm>

namespace layerbench {
namespace {

/// What a contender holds between the given tensors and the results, in elements.
struct WorkingSet
{
    double held = 0;
    double largestCopied = 0; ///< our executor poisons each of its tensors before a check
};

WorkingSet ofOurExecutor(const MemoryDemand& demand, std::string_view mode)
{
    if (!demand.reusesBuffers || mode == "eager")
        return {demand.intermediates + demand.gradients, demand.largestIntermediate};
    if (mode == "fused")
        return {demand.liveWhenFused / demand.slices, demand.largestIntermediate / demand.slices};
    return {demand.live, demand.largestIntermediate};
}

WorkingSet workingSetOf(const MemoryDemand& demand, const Contender& contender)
{
    const BackendSpec* spec = findBackendSpec(contender.backend);
    const BackendSpec::Executor executor = spec ? spec->executor : BackendSpec::Executor::Unknown;
    if (executor == BackendSpec::Executor::Ours)
        return ofOurExecutor(demand, contender.mode);
    if (executor == BackendSpec::Executor::Keras) {
        if (contender.mode != "eager")
            return {demand.liveWhenFused};
        // A Keras model keeps each layer's output until the call ends. A layer with an activation is two of our ops.
        return {std::max(demand.live, demand.reusesBuffers ? demand.intermediates / 2 : 0)};
    }
    // Nothing is known of an outside worker, so it may be as thrifty as any of ours is in its mode.
    return {demand.liveWhenFused / (contender.mode == "fused" ? demand.slices : 1)};
}

} // namespace

double memoryEstimate(const MemoryDemand& demand, const Contender& contender)
{
    constexpr double wide = 4; // the bytes of a number that is being seeded or checked
    if (isGpu(contender.device))
        return wide * std::max(demand.largestGiven, demand.largestResult);
    const auto stored = static_cast<double>(bytesOf(dataTypeNamed(contender.dataType)));
    const WorkingSet working = workingSetOf(demand, contender);
    const double whileFilling = wide * demand.largestGiven;
    const double whileChecking =
        stored * (demand.results + working.held) + wide * std::max(demand.largestResult, working.largestCopied);
    return demand.fixedBytes + stored * demand.given + std::max(whileFilling, whileChecking);
}

double bytesOfCopies(const Result& result)
{
    const double further = result.metrics[Metric::WeightCopies].value_or(1) - 1;
    return isGpu(result.contender.device) ? 0 : further * result.cost.value_or(Cost{}).bytes;
}

std::optional<std::int64_t> memoryLimitOrDefault(std::optional<std::int64_t> chosen)
{
    if (chosen)
        return chosen;
    const std::optional<std::int64_t> available = Host().availableMemory();
    return available ? std::optional(*available / 5 * 4) : std::nullopt;
}

bool refuseIfTooLarge(Result& result, double estimate, std::optional<std::int64_t> limit)
{
    if (!limit || estimate <= static_cast<double>(*limit))
        return false;
    result.status = Status::OutOfMemory;
    result.reason = {reasons::memory, Message("It needs about %1, and the limit is %2.")
                                          .arg(byteText(estimate), byteText(static_cast<double>(*limit)))};
    return true;
}

Report withRefusals(Report plan, std::optional<std::int64_t> chosenLimit)
{
    const std::optional<std::int64_t> limit = memoryLimitOrDefault(chosenLimit);
    for (Result& result : plan.results) {
        if (result.hasWork() && result.metrics[Metric::MemoryEstimate])
            refuseIfTooLarge(result, *result.metrics[Metric::MemoryEstimate], limit);
    }
    return plan;
}

} // namespace layerbench
