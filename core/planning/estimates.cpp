#include "core/planning/estimates.h"

#include "core/planning/settling.h"
#include "core/planning/workloads/memory_estimate.h"
#include "core/workers/backend_table.h"

#include <algorithm>

namespace layerbench {
namespace {

// Typical of one core of a recent server processor.
constexpr double flopsPerSecond = 5e10;
constexpr double bytesPerSecond = 8e9;
constexpr double seededBytesPerSecond = 1e9;
constexpr double referenceFlopsPerSecond = 4e9;

Seconds checkEstimate(const Cost& cost)
{
    return Seconds(std::min(cost.flops / referenceFlopsPerSecond, 1.5) + 2 * cost.bytes / seededBytesPerSecond);
}

/// Takes no time for a backend whose row tells none.
BackendSpec::Mode modeCostsOf(const Contender& contender)
{
    const BackendSpec* spec = findBackendSpec(contender.backend);
    if (!spec || spec->modes.empty())
        return {};
    const auto mode = std::ranges::find(spec->modes, contender.mode, &BackendSpec::Mode::name);
    return mode == spec->modes.end() ? spec->modes.front() : *mode;
}

Seconds compilingEstimate(const Result& result, bool isFirst)
{
    const BackendSpec::Mode mode = modeCostsOf(result.contender);
    return (isFirst ? mode.compiling : mode.compilingAgain) * (result.pass == Pass::Forward ? 1 : 2);
}

Seconds callEstimate(const Result& result)
{
    const Cost cost = result.cost.value_or(Cost{});
    const Seconds guess((cost.flops / flopsPerSecond + cost.bytes / bytesPerSecond) /
                        std::max(result.contender.threads, 1));
    return result.stats ? Nanoseconds(result.stats->median) : Nanoseconds(guess);
}

Seconds timingEstimate(const Result& result)
{
    const Seconds call = callEstimate(result);
    const Seconds preparing = seedingEstimate(result) + call;
    if (result.plannedRounds == 0)
        return preparing;
    if (call > slowCall)
        return preparing + call;
    // Data that outgrows the near caches has to be won back after each rival's turn.
    constexpr double nearCacheBytes = 2 << 20;
    const bool mayNeedSettling = result.cost && result.cost->bytes > nearCacheBytes;
    const Pace pace{.call = call,
                    .settlingCalls =
                        result.settlingCalls.value_or(mayNeedSettling ? leastForDeepRecovery({.call = call}) : 0)};
    const Sampling sampling(pace, std::nullopt);
    // The warm-up costs about a turn, and the control two.
    const Seconds offTheClock = static_cast<double>(pace.settlingSamples()) * pace.sampleTime() + call;
    return preparing + (sampling.turns + 1) * offTheClock + static_cast<double>(sampling.samples) * pace.sampleTime() +
           3 * turnLength;
}

/// Of learning how the contender settles, which its first round does.
Seconds learningEstimate(const Result& result)
{
    const std::optional<MeasureRequest> request =
        Settling({.call = callEstimate(result)}, result.hasWeightsInMemory()).next();
    if (!request || result.plannedRounds == 0 || result.settlingCalls)
        return {};
    return 1.5 * static_cast<double>(request->samples * request->callsPerSample) * callEstimate(result);
}

} // namespace

Seconds seedingEstimate(const Result& result)
{
    // Quantised weights are seeded as floats, of which four to eight make a word.
    const double bytes = result.cost.value_or(Cost{}).bytes * (result.quantized ? 6 : 1) + bytesOfCopies(result);
    return Seconds(bytes / seededBytesPerSecond);
}

Seconds startEstimate(const Contender& contender)
{
    return modeCostsOf(contender).start;
}

bool compilesCases(const Contender& contender)
{
    constexpr Seconds noticeable(0.1);
    return modeCostsOf(contender).compiling >= noticeable;
}

Seconds roundEstimate(const Result& result)
{
    return timingEstimate(result) + learningEstimate(result) +
           compilingEstimate(result, !result.metrics[Metric::FirstCall]) +
           (result.check ? Seconds() : checkEstimate(result.cost.value_or(Cost{})) / 2);
}

Seconds runEstimate(const Report& report)
{
    Seconds total{};
    // Of the rounds that no result of the contender has begun. Each variant has workers of its own.
    std::map<std::pair<Contender, int>, Index> starts;
    for (const Result& result : report.results) {
        if (!result.hasWork())
            continue;
        const auto laterRounds = std::max<Index>(0, result.plannedRounds - std::ssize(result.rounds) - 1);
        total += roundEstimate(result) +
                 static_cast<double>(laterRounds) * (timingEstimate(result) + compilingEstimate(result, false));
        Index& count =
            starts.try_emplace({result.contender, result.variant ? result.variant->position : 0}, laterRounds + 1)
                .first->second;
        count = std::min(count, laterRounds + 1);
    }
    for (const auto& [seat, count] : starts)
        total += static_cast<double>(count) * startEstimate(seat.first);
    return total;
}

} // namespace layerbench
