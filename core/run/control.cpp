#include "core/run/control.h"

#include "core/host/folders.h"
#include "core/protocol/probe.h"
#include "core/run/worker_pool.h"

namespace layerbench {
namespace {

// Saved reports are compared by these. A change of them, or of the probe's loops, needs new names for the parts.
constexpr MeasureRequest coresTurn{.samples = roofs::controlParts.size(), .callsPerSample = 40};
constexpr auto memoryPart = "memory";
constexpr std::int64_t memoryBytes = std::int64_t{64} << 20;
constexpr MeasureRequest memoryTurn{.samples = 2, .callsPerSample = 1};

static_assert(roofs::controlParts.back() == handoverPart);

} // namespace

Control::Control(const QString& workerFolder, std::vector<int> cpus, std::stop_token stop)
    : m_program(workerProgram(workerFolder, "roofs")), m_cpus(std::move(cpus)), m_stop(std::move(stop))
{
}

void Control::time(Unit unit, int threads, ControlTimes& times)
{
    if (m_hasFailed)
        return;
    try {
        WorkerProcess& probe = probeFor(unit, threads);
        const Samples samples = probe.ask(unit == Unit::Cores ? coresTurn : memoryTurn).samples;
        probe.excuseLastRequest();
        if (unit == Unit::Memory)
            return times[memoryPart].push_back(median(samples));
        for (std::size_t part = 0; part < samples.size(); ++part)
            times[roofs::controlParts.at(part)].push_back(samples[part]);
    } catch (const Failure&) {
        m_hasFailed = true;
    }
}

WorkerProcess& Control::probeFor(Unit unit, int threads)
{
    const std::vector<int> cpus = cpusFor(threads, m_cpus);
    const int count = std::max(1, static_cast<int>(cpus.size()));
    std::unique_ptr<WorkerProcess>& probe = m_probes[{unit, count}];
    if (!probe) {
        probe = std::make_unique<WorkerProcess>(m_program, WorkerLimits{std::chrono::minutes(1)}, m_stop);
        probe->ask(HelloRequest{Contender{.backend = "roofs", .threads = count}, cpus});
        probe->ask(PrepareRequest{unit == Unit::Cores
                                      ? std::string(roofs::controlCase)
                                      : Message("add@%1").arg(memoryBytes / count / roofs::grain * roofs::grain)});
    }
    return *probe;
}

double controlFigure(Samples times)
{
    const double longest = 2 * median(times);
    for (double& time : times)
        time = std::min(time, longest);
    return geometricMean(times);
}

} // namespace layerbench
