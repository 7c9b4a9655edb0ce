#include "core/compare/repetitions.h"

#include <algorithm>

namespace layerbench {

void Repetitions::add(const Result& result)
{
    RunTimes added = runTimesOf(result);
    // As with rounds, runs on a busy machine count only where there is no other.
    if (m_count == 0 || (m_times.wasBusy && !added.wasBusy)) {
        m_times = std::move(added);
        m_firstTime = result.stats->typical();
        m_count = 1;
        m_isImported = result.isImported();
        return;
    }
    if (added.wasBusy && !m_times.wasBusy)
        return;
    ++m_count;
    std::ranges::move(added.rounds, std::back_inserter(m_times.rounds));
    std::erase_if(m_times.control, [&](const auto& part) { return !added.control.contains(part.first); });
    for (auto& [part, times] : m_times.control)
        std::ranges::copy(added.control.at(part), std::back_inserter(times));
}

double Repetitions::time() const
{
    return m_count > 1 && hasRounds() ? typicalTime(m_times.rounds) : m_firstTime;
}

Interval Repetitions::range() const
{
    const auto [fastest, slowest] = std::ranges::minmax(allSamples(m_times.rounds));
    return {fastest, slowest};
}

Comparison Repetitions::comparedWith(const Repetitions& other, bool usesControl) const
{
    RunTimes base = m_times;
    if (!usesControl)
        base.control.clear();
    Comparison comparison = compareRuns(base, other.m_times);
    if (!m_isImported && !other.m_isImported)
        return comparison;
    // Another tool's median is not the geometric mean that the interval is of, so the interval grows to cover both.
    const double shift = other.time() / time() / comparison.ratio;
    comparison.ratio = other.time() / time();
    if (std::optional<Interval>& interval = comparison.interval; interval && !comparison.doubt) {
        interval = {interval->low * std::min(shift, 1.0), interval->high * std::max(shift, 1.0)};
        comparison.outcome = outcomeOf(comparison.ratio, *interval);
    }
    return comparison;
}

} // namespace layerbench
