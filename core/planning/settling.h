/// Learns how long a contender needs after a pause to be as fast as in its own continuous loop. A rival's turn takes
/// the caches, and a library may need dozens of calls to win them back. Pure rules on plain numbers.
#pragma once

#include "core/planning/sampling.h"

namespace layerbench {

/// Asks for long turns, each of which is to follow a rival's. The end of such a turn shows the steady time, and its
/// start the recovery.
class Settling
{
public:
    /// Data that come from memory have no cache to win back, so they get a fixed settling and no long turns.
    explicit Settling(const Pace& pace, bool hasDataInMemory = false);

    /// Nothing once it has learnt enough.
    std::optional<MeasureRequest> next() const;
    void add(const Samples& samples);
    /// For a long turn that tells nothing. After many of them, and no other, it settles for a whole long turn.
    void skip();

    /// With the steady time of a call, and the calls that settle.
    Pace pace() const;

private:
    Samples typicalCurve() const;
    Index recoverySamples() const;

    Pace m_pace;
    Index m_length;                ///< of a long turn, in samples
    std::vector<Samples> m_curves; ///< each turn's samples over its steady time
    Samples m_steadyTimes;
    Nanoseconds m_spent{};
    int m_skipped = 0;
    bool m_done;
};

/// The fewest calls that settle a contender whose rival has emptied the last cache.
Index leastForDeepRecovery(const Pace& pace);

/// A recovery of a few percent is lost in noise, so two equals may learn different settlings. The one that settles less
/// would then be slower in every round. So each settles as long as any of its rivals, up to the length of a turn.
void settleAlike(std::span<Pace* const> rivals);

/// Learning can fall short on a machine whose speed wanders. So this looks at a round's turns: if their samples still
/// fall, it gives a longer settling, up to a bound.
std::optional<Index> longerSettling(const Pace& pace, std::span<const Samples> turns);

} // namespace layerbench
