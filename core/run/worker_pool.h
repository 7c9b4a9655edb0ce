/// The workers of one round: one per contender, started when it is first needed, and again after it was lost.
#pragma once

#include "core/host/scratch.h"
#include "core/report/data/report.h"
#include "core/workers/backends.h"
#include "core/workers/worker_process.h"

#include <memory>

namespace layerbench {

/// What the pool knows the result's worker by. Variants take turns, so each has a worker of its own for a contender.
Contender seatOf(const Result& result);

class WorkerPool
{
public:
    /// The report gives the CPUs and the state of the caches.
    WorkerPool(const Workers& workers, const Report& report, WorkerLimits limits, std::stop_token stop);

    /// A worker that has been greeted and is alive. Throws what WorkerProcess throws.
    /// No worker runs two of the user's files, since each may import modules and set options that the other would get.
    /// On an exclusive device, this ends the workers of all other contenders.
    WorkerProcess& ready(const Contender& contender, const QString& usersFile);
    bool hasWorker(const Contender& contender) const { return m_processes.contains(contender); }
    /// Some contender that has a worker on this device.
    std::optional<Contender> holderOf(std::string_view device) const;
    /// Where the variants of the result's race share their inputs, and whether nobody has been given it before.
    std::pair<std::string, bool> inputsFolderOf(const Result& result);

    void discard(const Contender& contender) { m_processes.erase(contender); }
    /// Of a worker that is ready, and has been told that it may keep the memory that it frees.
    void noteKeepingMemory(const Contender& contender) { m_processes.at(contender).keepsMemory = true; }
    /// Their allocators are no longer as a user's would be, and their memory may be needed.
    void discardThoseKeepingMemory()
    {
        std::erase_if(m_processes, [](const auto& slot) { return slot.second.keepsMemory; });
    }
    void discardAll() { m_processes.clear(); }

private:
    struct Slot
    {
        std::unique_ptr<WorkerProcess> process;
        QString usersFile; ///< that it has run
        bool keepsMemory = false;
    };

    const Workers& m_workers;
    std::vector<int> m_cpus;
    bool m_coldCaches;
    WorkerLimits m_limits;
    std::stop_token m_stop;
    Scratch m_scratch; ///< outlives the processes that write into it
    std::map<std::pair<int, Pass>, QString> m_inputFolders;
    std::map<Contender, Slot> m_processes;
};

/// The first `threads` of `cpus`, or all of them.
std::vector<int> cpusFor(int threads, std::vector<int> cpus);

} // namespace layerbench
