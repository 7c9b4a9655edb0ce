/// Signals for the process group of a worker. A signal handler may use all of this.
#pragma once

#include <atomic>
#include <csignal>
#include <cstdint>

namespace layerbench {

/// The leader of the group that is at work, or 0.
inline std::atomic<std::int64_t> workingGroup = 0;

inline void signalGroup(std::int64_t leader, int signal)
{
    if (leader > 1) // 0 would mean our own group, and 1 every process
        kill(-static_cast<pid_t>(leader), signal);
}

} // namespace layerbench
