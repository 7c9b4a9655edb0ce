/// The Linux calls that control and watch workers. Each worker leads a process group, so signals reach its children.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace layerbench::processes {

using ProcessId = std::int64_t;

/// While one exists, a child that this thread forks dies with it from its first instruction on. QProcess's child first
/// waits for a sign from us, before any code of ours runs in it, and would wait for ever if we were killed just then.
class ForkTether
{
public:
    ForkTether();
    ForkTether(const ForkTether&) = delete;
    ForkTether& operator=(const ForkTether&) = delete;
    ~ForkTether();
};

/// For the child, between fork and exec: leaves our process group, and so the reach of the terminal's keys, and may
/// outlive us.
void leaveGroup();
/// Leaves the group too, but dies when the thread that started it ends, and is the kernel's first choice when memory
/// runs out.
void becomeWorker();

/// These three may be called from a signal handler.
void freezeGroup(ProcessId leader);
void thawGroup(ProcessId leader);
/// Ends a frozen group too.
void killGroup(ProcessId leader);

/// A child's threads go on spinning until one of them gets a CPU to handle the signal. This waits for that, but only
/// briefly: a process that waits for a disk or for its own child may not stop at all.
void awaitFrozen(ProcessId child);

/// "Segmentation fault".
std::string signalDescription(int signal);

/// The memory that a process holds now, without the files that it has mapped.
std::int64_t residentBytes(ProcessId process);
/// The same, with that of all its descendants.
std::int64_t familyResidentBytes(ProcessId process);
/// The most that it held since the last reset.
std::int64_t peakResidentBytes(ProcessId process);
bool resetPeakResidentBytes(ProcessId process);
/// How many processes the kernel has ended for want of memory.
std::int64_t outOfMemoryKills();

/// Running totals of all threads that a process and its descendants have now. Zero where the kernel keeps none.
struct ThreadTimes
{
    std::chrono::nanoseconds running{};
    std::chrono::nanoseconds waiting{}; ///< ready to run, but without a CPU
};
ThreadTimes familyThreadTimes(ProcessId process);

std::vector<int> allowedCpus();
/// Of this process and of its children that have ended.
std::chrono::duration<double> ownProcessorTime();
std::chrono::duration<double> durationOfTicks(std::int64_t ticks);

/// Takes a lock on an open file that ends with this process, however that ends. False if another process holds it.
bool tryLock(int descriptor);
/// Returns when the file's content is on the disk.
bool flushToDisk(int descriptor);

} // namespace layerbench::processes
