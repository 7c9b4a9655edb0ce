#include "core/run/turn_watch.h"

#include "core/host/host.h"
#include "core/run/worker_pool.h"

#include <numeric>

namespace layerbench {
namespace {

/// Running totals, which mean something only as differences.
Load totalsOf(WorkerProcess& worker, std::span<const int> cpus)
{
    const ThreadTimes threads = worker.threadTimes();
    const CpuTimes machine = Host().cpuTimes(cpus);
    return {.wall = std::chrono::steady_clock::now().time_since_epoch(),
            .waiting = threads.waiting + machine.stolen,
            .foreign = machine.busy - threads.running - Host::ownProcessorTime()};
}

} // namespace

TurnWatch::Turn TurnWatch::take(WorkerProcess& worker, const Result& result, const MeasureRequest& first,
                                const MeasureRequest& retake)
{
    const std::vector<int> cpus = cpusFor(result.contender.threads, m_cpus);
    double& ownWaiting = m_ownWaiting[keyOf(result)];
    Load before = totalsOf(worker, cpus);
    for (bool isRetake = false;; isRetake = true) {
        const MeasureRequest& request = isRetake ? retake : first;
        Measured measured = worker.ask(request);
        const Load after = totalsOf(worker, cpus);
        const Nanoseconds timed(std::reduce(measured.samples.begin(), measured.samples.end()) *
                                static_cast<double>(request.callsPerSample));
        // A worker that simulates a device, or replays its times, answers sooner than its samples say.
        const Load turn{std::max<Load::Duration>(after.wall - before.wall, timed), after.waiting - before.waiting,
                        after.foreign - before.foreign};
        const Retakes::Decision decision = m_retakes.judge(turn, static_cast<int>(cpus.size()), ownWaiting);
        if (decision != Retakes::Decision::Retake)
            return {std::move(measured), decision == Retakes::Decision::KeepAsDisturbed, isRetake};
        worker.excuseLastRequest();
        before = after;
    }
}

} // namespace layerbench
