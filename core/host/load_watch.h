/// Notices other programs that take the CPUs of a run.
#pragma once

#include "core/protocol/failure.h"

#include <chrono>
#include <vector>

namespace layerbench {

/// How much others may take of so many CPUs, in CPUs, before times count as disturbed.
double toleratedLoad(int cpus);

/// Tells how much of some CPUs went to others than this program and its workers, other virtual machines included.
class LoadWatch
{
public:
    explicit LoadWatch(std::vector<int> cpus);

    /// Since the start or the last call, if that is long enough ago to tell. Only workers that have ended are known
    /// to be ours, so call it while none is alive.
    std::optional<Reason> warning();

private:
    struct Reading
    {
        std::chrono::steady_clock::time_point time;
        std::chrono::duration<double> foreign;
    };
    Reading read() const;

    std::vector<int> m_cpus;
    Reading m_last;
};

} // namespace layerbench
