#include "core/run/race.h"

#include "core/run/settling.h"

#include <algorithm>
#include <set>

namespace layerbench {

void Race::warmUp(Lane& lane, Nanoseconds firstCall) const
{
    const Result& result = *lane.result;
    WarmUp rule({firstCall, m_track.cache,
                 result.stats ? std::optional(Nanoseconds(result.stats->median)) : std::nullopt, result.callsPerSample,
                 result.settlingCalls.value_or(0)});
    while (const std::optional<MeasureRequest> request = rule.next()) {
        const auto start = std::chrono::steady_clock::now();
        const Measured measured = lane.worker->ask(*request);
        rule.add(measured.samples, std::chrono::steady_clock::now() - start);
    }
    lane.pace = rule.pace();
}

void Race::run(std::vector<Lane*> lanes)
{
    learnSettling(lanes);
    m_isDisturbed = false; // none of those samples is kept
    for (int lap = 0; lap < lapsPerRound; ++lap) {
        std::ranges::shuffle(lanes, m_track.random);
        bool isEmpty = true;
        for (Lane* lane : lanes) {
            const std::vector<Samples>& rounds = lane->result->rounds;
            const Cadence cadence(lane->pace, rounds.empty() ? std::nullopt : std::optional(std::ssize(rounds[0])));
            if (const Index count = cadence.samplesIn(lap); lane->worker && count > 0) {
                m_attempt(*lane, [&] { takeSamples(*lane, count); });
                isEmpty = false;
            }
        }
        if (!isEmpty)
            timeControl(Control::Part::Compute, lanes);
    }
    timeControl(Control::Part::Memory, lanes);
}

/// The order stays the same, so that each long turn follows a rival's. Those that have learnt enough still take
/// ordinary turns, as the rivals of the others.
void Race::learnSettling(std::span<Lane* const> lanes)
{
    std::map<const Lane*, Settling> learners;
    for (const Lane* lane : lanes) {
        if (!lane->result->settlingCalls)
            learners.emplace(lane, Settling(lane->pace));
    }
    const auto longTurnOf = [&](const Lane* lane) {
        return lane->worker && learners.contains(lane) ? learners.at(lane).next() : std::nullopt;
    };
    for (std::size_t next = 0;
         std::ranges::any_of(lanes, [&](const Lane* lane) { return longTurnOf(lane).has_value(); });
         next = (next + 1) % lanes.size()) {
        Lane& lane = *lanes[next];
        if (next == 0)
            timeControl(Control::Part::Compute, lanes);
        if (!lane.worker)
            continue;
        m_attempt(lane, [&] {
            if (const std::optional<MeasureRequest> request = longTurnOf(&lane)) {
                learners.at(&lane).add(takeTurn(lane, *request).samples);
                lane.pace = learners.at(&lane).pace();
            } else {
                lane.worker->ask(lane.pace.request(lane.pace.samplesIn(turnLength)));
            }
            lane.worker->excuseLastRequest();
        });
    }
    m_control.clear();
}

Measured Race::takeTurn(Lane& lane, const MeasureRequest& request)
{
    // One disturbed turn costs all contenders the round, so no more time is spent on saving it.
    if (m_isDisturbed)
        return lane.worker->ask(request);
    TurnWatch::Turn turn = m_track.watch.take(*lane.worker, *lane.result, request);
    m_isDisturbed = turn.isDisturbed;
    return std::move(turn.measured);
}

void Race::takeSamples(Lane& lane, Index count)
{
    const Measured measured = takeTurn(lane, lane.pace.request(count));
    const auto keepSettled = [&](const Samples& from, Samples& to) {
        to.insert(to.end(), from.end() - std::min(count, std::ssize(from)), from.end());
    };
    keepSettled(measured.samples, lane.samples);
    keepSettled(measured.deviceSamples, lane.deviceSamples);
    std::vector<Reason>& warnings = lane.result->warnings;
    if (measured.warning && std::ranges::count(warnings, measured.warning->code, &Reason::code) == 0)
        warnings.push_back(*measured.warning);
}

void Race::timeControl(Control::Part part, std::span<Lane* const> lanes)
{
    std::set<int> threadCounts;
    for (const Lane* lane : lanes) {
        if (lane->worker && lane->result->contender.device == cpuDevice)
            threadCounts.insert(lane->result->contender.threads);
    }
    for (const int threads : threadCounts) {
        if (const std::optional<double> time = m_track.control.time(part, threads))
            m_control[threads][Control::partNames.of(part)].push_back(*time);
    }
}

void Race::record(Lane& lane) const
{
    Result& result = *lane.result;
    // A resumed result whose first rounds did not settle goes on saying so.
    if (result.rounds.empty())
        result.settlingCalls = lane.pace.settlingSamples() * lane.pace.batch();
    result.callsPerSample = lane.pace.batch();
    if (m_isDisturbed)
        result.disturbedRounds.push_back(static_cast<int>(result.rounds.size()));
    if (const auto control = m_control.find(result.contender.threads);
        control != m_control.end() && result.contender.device == cpuDevice) {
        for (const auto& [part, times] : control->second)
            result.control[part].push_back(median(times));
    }
    result.rounds.push_back(std::move(lane.samples));
    std::erase_if(result.control, [&](const auto& part) { return part.second.size() != result.rounds.size(); });
    result.summarizeRounds();
    if (!lane.deviceSamples.empty())
        result.deviceMedians.push_back(median(lane.deviceSamples));
}

} // namespace layerbench
