/// The machine that a run takes place on, and what about its state would spoil the times.
#pragma once

#include "core/host/machine.h"
#include "core/host/system_files.h"
#include "core/protocol/failure.h"

#include <chrono>
#include <span>

namespace layerbench {

/// Without GPUs, which the backends know.
Machine describeMachine(const SystemFiles& files = SystemFiles());

/// What can be allocated without swapping, and within the limits of the control group.
std::optional<std::int64_t> availableMemory(const SystemFiles& files = SystemFiles());

/// A power-saving governor on one of the CPUs, and a battery in use.
std::vector<Reason> powerWarnings(std::span<const int> cpus, const SystemFiles& files = SystemFiles());

/// Running totals of some CPUs, in steps of a hundredth of a second.
struct CpuTimes
{
    std::chrono::duration<double> busy{};
    std::chrono::duration<double> stolen{}; ///< by other virtual machines; part of `busy`
};
CpuTimes cpuTimes(std::span<const int> cpus, const SystemFiles& files = SystemFiles());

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
