#include "core/run/retakes.h"

#include "core/host/load_watch.h"

#include <algorithm>
#include <utility>

namespace layerbench {
namespace {

/// The kernel counts a CPU's busy time in hundredths of a second.
constexpr std::chrono::milliseconds shortestEvidence(100);
constexpr double patiencePerTime = 3;

} // namespace

Retakes::Decision Retakes::judge(const Load& turn, int cpus, double& ownWaiting)
{
    const auto keep = [&] {
        m_suspect = {};
        m_slack += turn.wall / 4;
        m_patience = std::min(m_patience + patiencePerTime * turn.wall, std::max(fullPatience, 2 * turn.wall));
        return Decision::Keep;
    };
    const double tolerated = toleratedLoad(cpus);
    if (turn.waiting <= (1.25 * ownWaiting + tolerated) * turn.wall)
        return keep();

    m_suspect = {m_suspect.wall + turn.wall, m_suspect.waiting + turn.waiting, m_suspect.foreign + turn.foreign};
    if (m_suspect.wall >= shortestEvidence) {
        const Load evidence = std::exchange(m_suspect, {});
        if (evidence.foreign <= tolerated * evidence.wall) {
            ownWaiting = evidence.waiting / evidence.wall;
            return keep();
        }
        if (m_patience <= Load::Duration::zero())
            return Decision::KeepAsDisturbed;
    }
    m_patience = std::max(m_patience - turn.wall, Load::Duration::zero());
    m_slack -= turn.wall;
    return Decision::Retake;
}

} // namespace layerbench
