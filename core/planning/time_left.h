/// How long a run will go on: its estimates, corrected by earlier runs and by how they have fared in this one.
#pragma once

#include "core/planning/estimates.h"
#include "core/planning/experience.h"

namespace layerbench {

class TimeLeft
{
public:
    TimeLeft(Seconds firstEstimate, std::optional<Experience> known) : m_firstEstimate(firstEstimate), m_known(known) {}

    /// Before a case's round. `all` is the estimate of all that is left, and `next` that of this round.
    void begin(Seconds all, Seconds next);
    /// After it. `foreseen` is the estimate of what was in fact done.
    void account(Seconds spent, Seconds foreseen);

    /// `inRound` has passed since begin().
    Seconds after(Seconds inRound) const;
    /// At the end of a whole run that took `total`.
    Experience learned(Seconds total) const { return {total / m_foreseen, m_foreseen / m_firstEstimate}; }

private:
    Seconds m_firstEstimate;
    std::optional<Experience> m_known;
    Seconds m_all = m_firstEstimate;
    Seconds m_next{};
    Seconds m_spent{};
    Seconds m_foreseen{};
};

} // namespace layerbench
