#include "core/report/data/result.h"

#include <algorithm>

namespace layerbench {
namespace {

/// Of a list with a value for each round.
template <typename Value>
std::vector<Value> counted(const Result& result, const std::vector<Value>& values)
{
    std::vector<Value> kept;
    for (std::size_t round = 0; round < values.size(); ++round) {
        if (result.isAllDisturbed() || !result.isDisturbed(round))
            kept.push_back(values[round]);
    }
    return kept;
}

} // namespace

void Result::summarizeRounds()
{
    // Another tool's median stays the one that the tool prints.
    stats = isImported() ? summarize(rounds) : summarizeByRound(countedRounds(*this));
}

bool Result::isDisturbed(std::size_t round) const
{
    return std::ranges::binary_search(disturbedRounds, static_cast<int>(round));
}

std::optional<Summary> statsOfAllSamples(const Result& result)
{
    return result.stats && !result.rounds.empty() ? summarize(result.rounds) : result.stats;
}

std::vector<Samples> countedRounds(const Result& result)
{
    return counted(result, result.rounds);
}

RunTimes runTimesOf(const Result& result)
{
    RunTimes times{counted(result, roundMedians(result.rounds))};
    times.wasBusy = !result.disturbedRounds.empty() && result.rounds.size() < result.disturbedRounds.size() + 2;
    for (const auto& [part, each] : result.control) {
        if (each.size() == result.rounds.size())
            times.control[part] = counted(result, each);
    }
    return times;
}

std::optional<Nanoseconds> deviceTimeOf(const Result& result)
{
    if (!result.isTimed() || result.deviceMedians.empty())
        return std::nullopt;
    return Nanoseconds(median(result.deviceMedians));
}

std::optional<Total> totalOf(const Result& result)
{
    const std::optional<double> firstCall = result.metrics[Metric::FirstCall];
    if (result.kind != WorkloadKind::Function || !result.isTimed() || result.rounds.empty() || !firstCall ||
        !result.callsPerSample)
        return std::nullopt;
    double calls = 0; // a file's counts could overflow an integer
    for (const Samples& round : result.rounds)
        calls += static_cast<double>(round.size()) * static_cast<double>(*result.callsPerSample);
    return Total{Nanoseconds(*firstCall + calls * mean(allSamples(result.rounds))),
                 static_cast<std::int64_t>(std::min(calls + 1, 1e15))};
}

} // namespace layerbench
