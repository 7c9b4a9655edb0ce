#include "core/planning/time_left.h"

#include <algorithm>

namespace layerbench {

void TimeLeft::begin(Seconds all, Seconds next)
{
    m_all = all;
    m_next = next;
}

void TimeLeft::account(Seconds spent, Seconds foreseen)
{
    m_spent += spent;
    m_foreseen += foreseen;
    m_all = std::max(Seconds(), m_all - foreseen);
    m_next = {};
}

Seconds TimeLeft::after(Seconds inRound) const
{
    const Experience known = m_known.value_or(Experience());
    // The first rounds check and compile, so they say less of the rest than a whole earlier run does.
    const Seconds weight = m_known ? m_firstEstimate * known.extension + Seconds(2) : Seconds(2);
    const double pace = (m_spent + weight * known.pace) / (m_foreseen + weight);
    Seconds work = m_all;
    if (m_known)
        work = std::max(m_all * std::min(known.extension, 1.0), m_firstEstimate * known.extension - m_foreseen);
    // A round that overruns takes nothing off the later ones.
    return pace * work - std::min(inRound, pace * std::min(m_next, work));
}

} // namespace layerbench
