/// How a contender is warmed up and sampled. Pure rules on plain numbers: the clock is in the worker.
#pragma once

#include "core/protocol/messages.h"
#include "core/report/report.h"

namespace layerbench {

inline constexpr int turnsPerRound = 4;
inline constexpr Nanoseconds turnLength = std::chrono::milliseconds(20);
inline constexpr Nanoseconds sampleLength = std::chrono::milliseconds(1);
/// A call that takes longer gets one turn per round, and no lead-in: a pause costs it next to nothing.
inline constexpr Nanoseconds slowCall = std::chrono::milliseconds(100);

struct Cadence
{
    MeasureRequest turn;
    int turns = turnsPerRound;
};

/// Asks for short bursts of samples until two in a row agree.
class WarmUp
{
public:
    struct Start
    {
        Nanoseconds firstCall{};
        CacheState cache = CacheState::Hot;
        /// From earlier rounds. The batch stays the same, so that all samples of a result are alike.
        std::optional<Nanoseconds> knownCall;
        std::optional<Index> knownBatch;
    };
    explicit WarmUp(const Start& start);

    /// Nothing once times are steady, or have had their chance to become so.
    std::optional<MeasureRequest> next() const;
    /// `wallTime` is that of the whole burst, with what the worker did off the clock.
    void add(const Samples& samples, Nanoseconds wallTime);

    Cadence cadence() const;

private:
    Index batch() const;
    Index samplesIn(Nanoseconds time) const;

    Start m_start;
    Nanoseconds m_call;
    Nanoseconds m_eviction{}; ///< before each sample
    Nanoseconds m_spent{};
    int m_bursts = 0;
    bool m_done = false;
};

} // namespace layerbench
