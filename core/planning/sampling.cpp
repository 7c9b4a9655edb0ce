#include "core/planning/sampling.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace layerbench {
namespace {

using namespace std::chrono_literals;

constexpr Nanoseconds burstLength = 3ms;
/// Times that only jitter get this long to agree; times that still fall get longer.
constexpr Nanoseconds patience = 25ms;
constexpr Nanoseconds longestWarmUp = 2s;
constexpr double agreement = 1.03;
constexpr double clearFall = 1.1;
/// A fresh process that is this much slower than in earlier rounds may be on a plateau.
constexpr double clearlySlower = 1.15;
constexpr Index largestBatch = 10'000'000;

Nanoseconds aboveZero(Nanoseconds call)
{
    return std::max<Nanoseconds>(call, 0.1ns);
}

} // namespace

Index Pace::batch() const
{
    if (cache == CacheState::Cold)
        return 1;
    const auto fitting = static_cast<Index>(std::round(sampleLength / aboveZero(call)));
    return std::clamp<Index>(knownBatch.value_or(fitting), 1, largestBatch);
}

Nanoseconds Pace::sampleTime() const
{
    return std::max(static_cast<double>(batch()) * call + eviction, sampleLength / 2);
}

Index Pace::samplesIn(Nanoseconds time) const
{
    return std::max<Index>(1, std::llround(time / sampleTime()));
}

Index Pace::settlingSamples() const
{
    // A resumed file's count could be anything.
    return std::min((settlingCalls + batch() - 1) / batch(), samplesIn(2 * longestWarmUp));
}

MeasureRequest Pace::request(Index keptSamples) const
{
    return {settlingSamples() + keptSamples, batch(), cache == CacheState::Hot && call <= slowCall};
}

Sampling::Sampling(const Pace& pace, std::optional<Index> knownSamples, Nanoseconds turn)
{
    const Nanoseconds offTheClock = static_cast<double>(pace.settlingSamples()) * pace.sampleTime() + pace.call;
    if (pace.call > slowCall)
        turns = 1;
    else if (offTheClock > 2 * turnLength)
        turns = lapsPerRound / 2;
    const int lapsPerTurn = lapsPerRound / turns;
    samples = knownSamples.value_or(turns * pace.samplesIn(lapsPerTurn * turn));
}

Index Sampling::samplesIn(int lap) const
{
    const int lapsPerTurn = lapsPerRound / turns;
    const int turn = lap / lapsPerTurn;
    return lap % lapsPerTurn == 0 ? (turn + 1) * samples / turns - turn * samples / turns : 0;
}

WarmUp::WarmUp(const Start& start)
    : m_knownCall(start.knownCall),
      m_startsSteady(start.startsSteady),
      m_pace{.call = aboveZero(start.knownCall.value_or(start.firstCall)),
             .cache = start.cache,
             .knownBatch = start.knownBatch,
             .settlingCalls = start.settlingCalls},
      // The first call was all the warm-up that a slow call needs, unless that call was itself out of the ordinary.
      m_done(start.knownCall && m_pace.call > slowCall && start.firstCall < 2 * m_pace.call)
{
}

/// A single call comes first. A first call that only queued its work would ask for millions of calls, and nothing tells
/// how long evicting takes.
bool WarmUp::isProbing() const
{
    return m_bursts == 0 && (!m_knownCall || m_pace.cache == CacheState::Cold);
}

bool WarmUp::startedSteady(Nanoseconds callInTurns) const
{
    return m_firstBurst && *m_firstBurst < agreement * callInTurns;
}

std::optional<MeasureRequest> WarmUp::next() const
{
    if (m_done)
        return std::nullopt;
    if (isProbing())
        return MeasureRequest{.samples = 1, .callsPerSample = 1, .leadIn = false};
    MeasureRequest request = m_pace.request(m_pace.samplesIn(burstLength));
    request.leadIn = m_pace.call < sampleLength;
    return request;
}

void WarmUp::add(const Samples& samples, Nanoseconds wallTime)
{
    m_calls += std::ssize(samples) * m_pace.batch();
    const std::span settled = std::span(samples).subspan(std::min(m_pace.settlingSamples(), std::ssize(samples) - 1));
    const Nanoseconds previous = std::exchange(m_pace.call, aboveZero(Nanoseconds(median(settled))));
    if (m_pace.cache == CacheState::Cold)
        m_pace.eviction = std::max<Nanoseconds>(wallTime / static_cast<double>(samples.size()) - m_pace.call, 0ns);
    if (!m_firstBurst && !isProbing())
        m_firstBurst = m_pace.call;
    m_spent += wallTime;
    ++m_bursts;

    const double fall = previous / m_pace.call;
    const bool agrees = fall < agreement && fall > 1 / agreement;
    const bool isSlow = m_pace.call > slowCall;
    // A new result has only its first call to agree with, and that is never enough, unless calls are slow.
    const bool hasEvidence = m_bursts >= (m_knownCall || isSlow ? 1 : 3);
    const bool isAsFast = m_knownCall && m_pace.call < agreement * *m_knownCall;
    const bool mayBePlateau = m_knownCall && !isSlow && m_pace.call > clearlySlower * *m_knownCall &&
                              (m_calls < plateauCalls || m_spent < plateauLength);
    const bool isSteady = hasEvidence && (agrees || (m_spent > patience && fall < clearFall));
    m_done = isAsFast || (m_startsSteady && m_firstBurst) || (isSteady && !mayBePlateau) || m_spent > longestWarmUp;
}

} // namespace layerbench
