/// How a contender is warmed up and sampled. Pure rules on plain numbers: the clock is in the worker.
#pragma once

#include "core/protocol/messages.h"
#include "core/report/data/report.h"

namespace layerbench {

/// In a lap, every contender has one turn at most. Many short turns follow a machine whose speed wanders more closely
/// than a few long ones.
inline constexpr int lapsPerRound = 8;
inline constexpr Nanoseconds turnLength = std::chrono::milliseconds(4);
/// Where other programs leave only gaps, a shorter turn fits into more of them, and the run stays bearably short.
inline constexpr Nanoseconds busyTurnLength = std::chrono::milliseconds(3);
inline constexpr Nanoseconds sampleLength = std::chrono::milliseconds(1);
/// A call that takes longer gets one turn per round, and does not settle: a pause costs it next to nothing.
inline constexpr Nanoseconds slowCall = std::chrono::milliseconds(100);

/// A flat stretch of times that is shorter than both of these may be a slow plateau, and not the steady time.
inline constexpr Index plateauCalls = 64;
inline constexpr Nanoseconds plateauLength = std::chrono::milliseconds(48);

/// Data that are to come from memory are so many times as large as the caches. No cache evicts strictly the oldest
/// line, so a loop wins part of its data back: at 8 times that makes calls up to 8% faster, and at 16 times 2%.
inline constexpr std::int64_t overTheCaches = 16;

/// What one contender's calls on one case cost.
struct Pace
{
    Nanoseconds call{};
    CacheState cache = CacheState::Hot;
    Nanoseconds eviction{}; ///< before each sample
    /// From earlier rounds. The batch stays the same, so that all samples of a result are alike.
    std::optional<Index> knownBatch;
    Index settlingCalls = 0; ///< before each turn

    Index batch() const;
    /// With what the worker does off the clock.
    Nanoseconds sampleTime() const;
    Index samplesIn(Nanoseconds time) const;
    Index settlingSamples() const;
    /// Settling is part of the request, since any gap between two requests is a pause again. The caller drops the
    /// first settlingSamples() of the reply.
    MeasureRequest request(Index keptSamples) const;
};

/// How a round's samples are spread over its laps.
struct Sampling
{
    /// Every round has as many samples as the first, `knownSamples`, so that a fast round does not outweigh a slow one.
    Sampling(const Pace& pace, std::optional<Index> knownSamples, Nanoseconds turn = turnLength);

    /// None in a lap that the contender sits out.
    Index samplesIn(int lap) const;

    int turns = lapsPerRound;
    Index samples = 1;
};

/// Asks for short bursts of samples until two in a row agree, and are about as fast as in earlier rounds.
class WarmUp
{
public:
    struct Start
    {
        Nanoseconds firstCall{};
        CacheState cache = CacheState::Hot;
        /// These are from earlier rounds.
        std::optional<Nanoseconds> knownCall;
        std::optional<Index> knownBatch;
        Index settlingCalls = 0;
        bool startsSteady = false; ///< then one burst is enough
    };
    explicit WarmUp(const Start& start);

    /// Nothing once times are steady, or have had their chance to become so.
    std::optional<MeasureRequest> next() const;
    /// `wallTime` is that of the whole burst, with what the worker did off the clock.
    void add(const Samples& samples, Nanoseconds wallTime);

    const Pace& pace() const { return m_pace; }
    /// Whether a fresh process was as fast in its first burst as in the turns that followed, and so has no plateau.
    bool startedSteady(Nanoseconds callInTurns) const;

private:
    bool isProbing() const;

    std::optional<Nanoseconds> m_knownCall;
    bool m_startsSteady;
    std::optional<Nanoseconds> m_firstBurst;
    Pace m_pace;
    Nanoseconds m_spent{};
    Index m_calls = 0;
    int m_bursts = 0;
    bool m_done = false;
};

} // namespace layerbench
