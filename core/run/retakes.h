/// Decides which turns other programs have disturbed, and whether to take them again. Pure rules on plain numbers.
#pragma once

#include <chrono>

namespace layerbench {

/// What went on during some time in which one worker ran.
struct Load
{
    using Duration = std::chrono::duration<double>;

    Duration wall{};
    Duration waiting{}; ///< of all the worker's threads, while they were ready and had no CPU
    Duration foreign{}; ///< what others took of its CPUs; too coarse to judge one short turn by
};

/// One for a run.
class Retakes
{
public:
    enum class Decision { Keep, Retake, KeepAsDisturbed };

    /// `ownWaiting` is how much the contender's threads wait on an idle machine, in CPUs: a framework may have more
    /// threads than CPUs. It starts at 0, and is raised here.
    Decision judge(const Load& turn, int cpus, double& ownWaiting);
    /// Whether retakes have cost a fifth of the turns' time so far, and a second more.
    bool isMachineBusy() const { return m_slack < Load::Duration::zero(); }

private:
    static constexpr Load::Duration fullPatience = std::chrono::seconds(2);

    /// Retakes spend it, and undisturbed turns earn it back. So a burst is waited out, and a steady load is not.
    Load::Duration m_patience = fullPatience;
    Load::Duration m_slack = std::chrono::seconds(1);
    Load m_suspect; ///< the latest turns in a row whose threads waited
};

} // namespace layerbench
