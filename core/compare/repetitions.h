/// The timed results that one source holds of one case, pass and contender, taken together as one run.
#pragma once

#include "core/report/data/result.h"

namespace layerbench {

inline bool hasFigure(const Result& result)
{
    return result.isTimed() || result.hasThroughputOnly();
}

class Repetitions
{
public:
    /// The result must be timed.
    void add(const Result& result);

    /// In nanoseconds. For a single result, it is the time that the table of results shows.
    double time() const;

    /// What follows needs this to hold, on both sides.
    bool hasRounds() const { return !m_times.rounds.empty(); }
    /// From the fastest round's median to the slowest's.
    Interval range() const;
    /// The other's time() over this one's. `usesControl` lets the interval include the machine's drift.
    Comparison comparedWith(const Repetitions& other, bool usesControl) const;

private:
    RunTimes m_times;
    double m_firstTime = 0;
    int m_count = 0;
    bool m_isImported = false;
};

} // namespace layerbench
