#include "core/run/control.h"

#include "core/protocol/probe.h"
#include "core/run/folders.h"
#include "core/run/worker_pool.h"

namespace layerbench {
namespace {

// Saved reports are compared by these. A change of them, or of the probe's loops, needs new names for the parts.
constexpr std::int64_t computeBytesPerThread = 128 * roofs::grain;
constexpr std::int64_t memoryBytes = std::int64_t{64} << 20;
constexpr MeasureRequest computeTurn{.samples = 2, .callsPerSample = 80};
constexpr MeasureRequest memoryTurn{.samples = 3, .callsPerSample = 1};

} // namespace

Control::Control(const QString& workerFolder, std::vector<int> cpus, std::stop_token stop)
    : m_program(workerProgram(workerFolder, "roofs")), m_cpus(std::move(cpus)), m_stop(std::move(stop))
{
}

std::optional<double> Control::time(Part part, int threads)
{
    if (m_hasFailed)
        return std::nullopt;
    try {
        WorkerProcess& probe = probeFor(part, threads);
        const Measured measured = probe.ask(part == Part::Compute ? computeTurn : memoryTurn);
        probe.excuseLastRequest();
        return median(measured.samples);
    } catch (const Failure&) {
        m_hasFailed = true;
        return std::nullopt;
    }
}

WorkerProcess& Control::probeFor(Part part, int threads)
{
    const std::vector<int> cpus = cpusFor(threads, m_cpus);
    const int count = std::max(1, static_cast<int>(cpus.size()));
    std::unique_ptr<WorkerProcess>& probe = m_probes[{part, count}];
    if (!probe) {
        probe = std::make_unique<WorkerProcess>(m_program, WorkerLimits{std::chrono::minutes(1)}, m_stop);
        probe->ask(HelloRequest{Contender{.backend = "roofs", .threads = count}, cpus});
        probe->ask(PrepareRequest{part == Part::Compute
                                      ? Message("control@%1").arg(computeBytesPerThread)
                                      : Message("add@%1").arg(memoryBytes / count / roofs::grain * roofs::grain)});
    }
    return *probe;
}

} // namespace layerbench
