#include "core/planning/settling.h"

#include <algorithm>

namespace layerbench {
namespace {

constexpr Nanoseconds longestTrial = std::chrono::seconds(1);
constexpr Nanoseconds longestLearning = std::chrono::seconds(3);
/// A recovery repeats itself, and the machine's own wandering does not.
constexpr std::size_t trialsToConfirm = 3;
constexpr int mostSkipped = 12;
/// About one pass through the copies of the weights. Until then calls are a few percent slower, which is too little to
/// be learnt among the noise of a shared memory.
constexpr Nanoseconds settlingInMemory = std::chrono::milliseconds(16);

/// A contender has recovered where a few samples in a row are this near the steady time, and the first is not far off.
constexpr double nearSteady = 1.04;
constexpr double farOff = 1.1;
constexpr Index samplesInARow = 3;

/// A start this slow means that the rival has emptied the last cache. The end of such a recovery is lost in the noise
/// of that cache, which other cores share, so it gets half of the shortest long turn at least.
constexpr double deepRecovery = 1.3;
/// From a turn's first sample to its last: in the median turn, and in nearly every turn, since noise makes half fall.
constexpr double clearFallInTurn = 1.08;
constexpr double leastFallInTurn = 1.04;

Index callsIn(Nanoseconds time, const Pace& pace)
{
    return pace.samplesIn(time) * pace.batch();
}

/// In samples.
Index recoveryOf(const Samples& curve)
{
    const Index last = std::ssize(curve) - samplesInARow;
    for (Index first = 0; first < last; ++first) {
        if (curve[first] < farOff && median(std::span(curve).subspan(first, samplesInARow)) < nearSteady)
            return first;
    }
    return std::max<Index>(last, 0);
}

} // namespace

Index leastForDeepRecovery(const Pace& pace)
{
    return std::min(plateauCalls / 2, callsIn(plateauLength / 2, pace));
}

Settling::Settling(const Pace& pace, bool hasDataInMemory)
    : m_pace(pace),
      m_length(std::clamp((plateauCalls + pace.batch() - 1) / pace.batch(), pace.samplesIn(plateauLength),
                          pace.samplesIn(longestTrial))),
      m_done(pace.call > slowCall || hasDataInMemory)
{
    m_pace.settlingCalls = hasDataInMemory && pace.call < settlingInMemory / 2 ? callsIn(settlingInMemory, pace) : 0;
}

std::optional<MeasureRequest> Settling::next() const
{
    return m_done ? std::nullopt : std::optional(m_pace.request(m_length));
}

void Settling::add(const Samples& samples)
{
    if (!m_curves.empty() && m_curves[0].size() != samples.size()) {
        m_curves.clear();
        m_steadyTimes.clear();
    }
    const double steady = median(std::span(samples).last((samples.size() + 3) / 4));
    m_steadyTimes.push_back(steady);
    for (double& sample : m_curves.emplace_back(samples))
        sample /= steady;
    m_spent += static_cast<double>(m_length) * m_pace.sampleTime();

    const Index recovery = recoverySamples();
    const bool isConfirmed = m_curves.size() == trialsToConfirm;
    const bool mayStillFall = isConfirmed && 3 * recovery > 2 * m_length;
    m_done = recovery == 0 || (isConfirmed && !mayStillFall) || m_spent > longestLearning;
    if (mayStillFall && !m_done)
        m_length *= 2;
}

void Settling::skip()
{
    m_done = ++m_skipped == mostSkipped;
}

Samples Settling::typicalCurve() const
{
    Samples typical(m_curves[0].size());
    for (std::size_t position = 0; position < typical.size(); ++position) {
        Samples values;
        for (const Samples& curve : m_curves)
            values.push_back(curve[position]);
        typical[position] = median(values);
    }
    return typical;
}

/// Noise can slow the starts of most long turns, but hardly of all. So the quickest one bounds what the typical one
/// says.
Index Settling::recoverySamples() const
{
    Index quickest = m_length;
    for (const Samples& curve : m_curves)
        quickest = std::min(quickest, recoveryOf(curve));
    return std::min(recoveryOf(typicalCurve()), 2 * quickest);
}

Pace Settling::pace() const
{
    Pace learnt = m_pace;
    if (!m_curves.empty()) {
        learnt.call = Nanoseconds(median(m_steadyTimes));
        // Half as long again, since a recovery ends gradually, and takes longer after some rivals than after others.
        learnt.settlingCalls = recoverySamples() * 3 / 2 * m_pace.batch();
        const auto isDeep = [](const Samples& curve) { return curve[0] > deepRecovery; };
        if (2 * std::ranges::count_if(m_curves, isDeep) > std::ssize(m_curves))
            learnt.settlingCalls = std::max(learnt.settlingCalls, leastForDeepRecovery(learnt));
    } else if (m_skipped == mostSkipped) {
        learnt.settlingCalls = m_length * m_pace.batch();
    }
    return learnt;
}

void settleAlike(std::span<Pace* const> rivals)
{
    // Not the measured length of a batch: with its jitter, rivals would drive each other up from round to round.
    const auto sampleOf = [](const Pace* pace) { return pace->batch() > 1 ? sampleLength : pace->sampleTime(); };
    Nanoseconds longest{};
    for (const Pace* pace : rivals)
        longest = std::max(longest, static_cast<double>(pace->settlingSamples()) * sampleOf(pace));
    for (Pace* pace : rivals) {
        const Index samples = std::llround(std::min(longest, turnLength) / sampleOf(pace));
        pace->settlingCalls = std::max(pace->settlingCalls, samples * pace->batch());
    }
}

std::optional<Index> longerSettling(const Pace& pace, std::span<const Samples> turns)
{
    Samples falls;
    for (const Samples& turn : turns)
        falls.push_back(turn.front() / turn.back());
    std::ranges::sort(falls);
    const bool isFalling =
        !falls.empty() && median(falls) > clearFallInTurn && falls[falls.size() / 8] > leastFallInTurn;
    const Index longer = std::max({2 * pace.settlingCalls, leastForDeepRecovery(pace), pace.batch()});
    if (!isFalling || longer > callsIn(2 * plateauLength, pace))
        return std::nullopt;
    return longer;
}

} // namespace layerbench
