#include "core/run/race.h"

#include "core/planning/settling.h"

#include <algorithm>

namespace layerbench {

void Race::warmUp(Racer& racer, Nanoseconds firstCall) const
{
    const Result& result = *racer.result;
    WarmUp& rule = racer.warmUp.emplace(WarmUp::Start{
        firstCall, m_state.cache, result.stats ? std::optional(Nanoseconds(result.stats->median)) : std::nullopt,
        result.callsPerSample, result.settlingCalls.value_or(0), m_state.steadyStarters.contains(keyOf(result))});
    while (const std::optional<MeasureRequest> request = rule.next()) {
        const auto start = std::chrono::steady_clock::now();
        const Measured measured = racer.worker->ask(*request);
        rule.add(measured.samples, std::chrono::steady_clock::now() - start);
    }
    racer.pace = rule.pace();
}

void Race::run(std::vector<Racer*> racers)
{
    constexpr int mostTries = 3;
    learnSettling(racers);
    bool isSettled = false;
    std::vector<Pace*> paces(racers.size());
    std::ranges::transform(racers, paces.begin(), [](Racer* racer) { return &racer->pace; });
    for (int tries = 1; !isSettled; ++tries) {
        settleAlike(paces);
        runLaps(racers);
        isSettled = true;
        for (Racer* racer : racers) {
            const std::optional<Index> longer = longerSettling(racer->pace, racer->turns);
            if (longer && racer->worker && tries < mostTries && !m_isDisturbed) {
                racer->pace.settlingCalls = *longer;
                isSettled = false;
            }
        }
    }
    timeControl(Control::Unit::Memory, racers);
}

void Race::runLaps(std::vector<Racer*>& racers)
{
    m_control.clear();
    std::map<const Racer*, Sampling> samplings;
    for (Racer* racer : racers) {
        racer->turns.clear();
        racer->deviceSamples.clear();
        const std::vector<Samples>& rounds = racer->result->rounds;
        samplings.try_emplace(racer, racer->pace, rounds.empty() ? std::nullopt : std::optional(std::ssize(rounds[0])),
                              m_state.watch.isMachineBusy() ? busyTurnLength : turnLength);
    }
    for (int lap = 0; lap < lapsPerRound; ++lap) {
        std::ranges::shuffle(racers, m_state.random);
        bool isEmpty = true;
        for (Racer* racer : racers) {
            if (const Index count = samplings.at(racer).samplesIn(lap); racer->worker && count > 0) {
                m_attempt(*racer, [&] { takeSamples(*racer, count); });
                isEmpty = false;
            }
        }
        // Rivals need the time for their verdict, and a disturbed round's control only has to be there.
        const bool isDue = !m_isDisturbed && (racers.size() == 1 || lap % 2 == 0);
        if (!isEmpty && (isDue || m_control.empty()))
            timeControl(Control::Unit::Cores, racers);
    }
}

/// The order stays the same, so that each long turn follows a rival's. Those that have learnt enough still take
/// ordinary turns, as the rivals of the others.
void Race::learnSettling(std::span<Racer* const> racers)
{
    std::map<const Racer*, Settling> learners;
    for (Racer* racer : racers) {
        // What was learnt on a busy machine tells nothing.
        if (!racer->result->settlingCalls || racer->result->isAllDisturbed()) {
            const Settling learner(racer->pace, racer->result->hasWeightsInMemory());
            racer->pace = learner.pace(); // some settle for a fixed time, and ask for no turn
            learners.emplace(racer, learner);
        }
    }
    const auto longTurnOf = [&](const Racer* racer) {
        return racer->worker && learners.contains(racer) ? learners.at(racer).next() : std::nullopt;
    };
    for (std::size_t next = 0;
         std::ranges::any_of(racers, [&](const Racer* racer) { return longTurnOf(racer).has_value(); });
         next = (next + 1) % racers.size()) {
        Racer& racer = *racers[next];
        if (next == 0)
            timeControl(Control::Unit::Cores, racers);
        if (!racer.worker)
            continue;
        m_attempt(racer, [&] {
            const MeasureRequest shortTurn = racer.pace.request(racer.pace.samplesIn(turnLength));
            if (const std::optional<MeasureRequest> request = longTurnOf(&racer)) {
                // A retake has no rival's turn to recover from, and so tells nothing. Short ones wait out the load.
                if (const TurnWatch::Turn turn = takeTurn(racer, *request, shortTurn); turn.isRetake)
                    learners.at(&racer).skip();
                else
                    learners.at(&racer).add(turn.measured.samples);
                racer.pace = learners.at(&racer).pace();
            } else {
                racer.worker->ask(shortTurn);
            }
            racer.worker->excuseLastRequest();
        });
    }
}

TurnWatch::Turn Race::takeTurn(Racer& racer, const MeasureRequest& request, const MeasureRequest& retake)
{
    // One disturbed turn costs all contenders the round, so no more time is spent on saving it.
    if (m_isDisturbed)
        return {racer.worker->ask(request), true};
    TurnWatch::Turn turn = m_state.watch.take(*racer.worker, *racer.result, request, retake);
    m_isDisturbed = turn.isDisturbed;
    return turn;
}

void Race::takeSamples(Racer& racer, Index count)
{
    MeasureRequest request = racer.pace.request(count);
    // That takes further calls, so long ones give it once a round.
    request.wantsDeviceTime =
        isGpu(racer.result->contender.device) && (racer.deviceSamples.empty() || racer.pace.sampleTime() < turnLength);
    const Measured measured = takeTurn(racer, request, request).measured;
    const auto keepSettled = [&](const Samples& from, Samples& to) {
        to.insert(to.end(), from.end() - std::min(count, std::ssize(from)), from.end());
    };
    keepSettled(measured.samples, racer.turns.emplace_back());
    keepSettled(measured.deviceSamples, racer.deviceSamples);
    std::vector<Reason>& warnings = racer.result->warnings;
    if (measured.warning && std::ranges::count(warnings, measured.warning->code, &Reason::code) == 0)
        warnings.push_back(*measured.warning);
}

void Race::timeControl(Control::Unit unit, std::span<Racer* const> racers)
{
    std::set<int> threadCounts;
    for (const Racer* racer : racers) {
        if (racer->worker && racer->result->contender.device == cpuDevice)
            threadCounts.insert(racer->result->contender.threads);
    }
    for (const int threads : threadCounts)
        m_state.control.time(unit, threads, m_control[threads]);
}

void Race::record(const Racer& racer) const
{
    Result& result = *racer.result;
    // A resumed result whose first rounds did not settle goes on saying so.
    if (result.rounds.empty() || result.settlingCalls)
        result.settlingCalls = racer.pace.settlingSamples() * racer.pace.batch();
    result.callsPerSample = racer.pace.batch();
    if (m_isDisturbed)
        result.disturbedRounds.push_back(static_cast<int>(result.rounds.size()));
    if (const auto control = m_control.find(result.contender.threads);
        control != m_control.end() && result.contender.device == cpuDevice) {
        for (const auto& [part, times] : control->second)
            result.control[part].push_back(controlFigure(times));
    }
    result.rounds.push_back(allSamples(racer.turns));
    if (!m_isDisturbed && racer.warmUp && racer.warmUp->startedSteady(Nanoseconds(median(result.rounds.back()))))
        m_state.steadyStarters.insert(keyOf(result));
    std::erase_if(result.control, [&](const auto& part) { return part.second.size() != result.rounds.size(); });
    result.summarizeRounds();
    if (!racer.deviceSamples.empty())
        result.deviceMedians.push_back(median(racer.deviceSamples));
}

} // namespace layerbench
