#include "core/run/cadence.h"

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
constexpr Index largestBatch = 10'000'000;

} // namespace

WarmUp::WarmUp(const Start& start)
    : m_start(start), m_call(std::max<Nanoseconds>(start.knownCall.value_or(start.firstCall), 0.1ns))
{
    // The first call was all the warm-up that a slow call needs, unless that call was itself out of the ordinary.
    m_done = start.knownCall && m_call > slowCall && start.firstCall < 2 * m_call;
}

Index WarmUp::batch() const
{
    if (m_start.cache == CacheState::Cold)
        return 1;
    const auto fitting = static_cast<Index>(std::round(sampleLength / m_call));
    return std::clamp<Index>(m_start.knownBatch.value_or(fitting), 1, largestBatch);
}

Index WarmUp::samplesIn(Nanoseconds time) const
{
    const Nanoseconds sample = std::max(static_cast<double>(batch()) * m_call + m_eviction, sampleLength / 2);
    return std::max<Index>(1, std::llround(time / sample));
}

std::optional<MeasureRequest> WarmUp::next() const
{
    if (m_done)
        return std::nullopt;
    // A first call that only queued its work would ask for millions of calls, and nothing tells how long evicting
    // takes.
    if (m_bursts == 0 && (!m_start.knownCall || m_start.cache == CacheState::Cold))
        return MeasureRequest{.samples = 1, .callsPerSample = 1, .leadIn = false};
    return MeasureRequest{samplesIn(burstLength), batch(), m_call < sampleLength};
}

void WarmUp::add(const Samples& samples, Nanoseconds wallTime)
{
    const Nanoseconds previous = std::exchange(m_call, std::max<Nanoseconds>(Nanoseconds(median(samples)), 0.1ns));
    if (m_start.cache == CacheState::Cold)
        m_eviction = std::max<Nanoseconds>(wallTime / static_cast<double>(samples.size()) - m_call, 0ns);
    m_spent += wallTime;
    ++m_bursts;

    const double fall = previous / m_call;
    const bool agrees = fall < agreement && fall > 1 / agreement;
    // A new result has only its first call to agree with, and that is never enough, unless calls are slow.
    const bool hasEvidence = m_bursts >= (m_start.knownCall || m_call > slowCall ? 1 : 3);
    m_done = (hasEvidence && (agrees || (m_spent > patience && fall < clearFall))) || m_spent > longestWarmUp;
}

Cadence WarmUp::cadence() const
{
    if (m_call > slowCall)
        return {{1, 1, false}, 1};
    return {{samplesIn(turnLength), batch(), m_start.cache == CacheState::Hot}};
}

} // namespace layerbench
