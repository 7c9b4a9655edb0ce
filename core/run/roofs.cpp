#include "core/run/roofs.h"

#include "core/check/preparation.h"
#include "core/host/cache.h"
#include "core/host/folders.h"
#include "core/host/host.h"
#include "core/host/topology.h"
#include "core/planning/sampling.h"
#include "core/protocol/probe.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/files/report_json.h"
#include "core/text/json.h"
#include "core/workers/worker_process.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// The machine may have been busy during one probe, but hardly during this many.
constexpr int enoughProbes = 3;

class Probe
{
public:
    Probe(const QString& program, int threads, const std::vector<int>& cpus, const std::stop_token& stop)
        : m_worker(program, {std::chrono::minutes(1)}, stop), m_threads(threads)
    {
        m_worker.ask(HelloRequest{Contender{.backend = "roofs", .threads = threads}, cpus});
    }

    double flopsPerSecond() { return rate("arithmetic", 3'145'728, 24); }

    /// A loop that reads and writes each byte moves it twice.
    double bytesPerSecond(std::int64_t bytes)
    {
        return std::max({rateOn("read", bytes), rateOn("add", bytes), 2 * rateOn("update", bytes)});
    }

    double readBytesPerSecond(std::int64_t bytes) { return rateOn("read", bytes); }

private:
    double rateOn(const char* loop, std::int64_t bytes)
    {
        using roofs::grain;
        return rate(loop, std::max(grain, bytes / m_threads / grain * grain), bytes > (std::int64_t{64} << 20) ? 2 : 5);
    }

    /// `amount` is the work of one call on one thread.
    double rate(const char* loop, std::int64_t amount, Index samples)
    {
        constexpr double sampleNanoseconds = 1e6;
        const Prepared prepared = m_worker.ask(PrepareRequest{Message("%1@%2").arg(loop, amount)});
        const auto calls = static_cast<Index>(sampleNanoseconds / static_cast<double>(prepared.firstCall.count() + 1));
        const Measured measured = m_worker.ask(MeasureRequest{samples, std::max<Index>(calls, 1)});
        return static_cast<double>(amount * m_threads) * 1e9 / std::ranges::min(measured.samples);
    }

    WorkerProcess m_worker;
    int m_threads;
};

Roof measureRoof(Probe& probe, int threads, const std::vector<int>& cpus)
{
    Roof roof{std::string(cpuDevice), threads, probe.flopsPerSecond()};
    std::int64_t nearer = 0;
    for (const std::int64_t size : Host().cacheSizes(cpus)) {
        // Well beyond the nearer caches, and well within this one.
        const std::int64_t bytes = nearer == 0 ? size / 2 : std::min(4 * nearer, nearer + size / 2);
        nearer += size;
        roof.levels.push_back(
            {Message("L%1").arg(roof.levels.size() + 1), static_cast<double>(nearer), probe.bytesPerSecond(bytes)});
    }
    const auto beyond = [&](std::int64_t factor) {
        const std::int64_t bytes = std::max(factor * nearer, std::int64_t{128} << 20);
        return std::min(bytes, Host().availableMemory().value_or(2 * bytes) / 2);
    };
    roof.levels.push_back({"DRAM", 0, probe.bytesPerSecond(beyond(3))});
    roof.readBytesPerSecond = probe.readBytesPerSecond(beyond(overTheCaches));
    return roof;
}

} // namespace

std::optional<Roof> bestRoof(const QString& workerFolder, int threads, const std::vector<int>& cpus,
                             const std::stop_token& stop)
{
    const QString program = workerProgram(workerFolder, "roofs");
    const Machine machine = Host().describe();
    const std::string key =
        Message("%1 %2 %3 %4 %5").arg(machine.host, machine.processor, machine.memoryBytes, threads, cpuListText(cpus));
    const CacheEntry entry("roofs", programIdentity(program) + QByteArray::fromStdString(key));
    const Json cached = parseJson(entry.read().value_or(R"({"probes": 0})"));
    const int probes = JsonReader(cached)["probes"].count();
    std::vector<Roof> roofs = readRoofs(JsonReader(cached)["roofs"]);
    if (probes < enoughProbes) {
        try {
            Probe probe(program, threads, cpus, stop);
            keepBest(roofs, measureRoof(probe, threads, cpus));
            entry.write(jsonText({{"probes", probes + 1}, {"roofs", roofsJson(roofs)}}));
        } catch (const Failure&) { // NOLINT(bugprone-empty-catch): times are worth having without roofs
        }
    }
    return roofs.empty() ? std::nullopt : std::optional(roofs.front());
}

std::optional<Roof> gpuRoof(const Workers& workers, const std::string& device, const std::stop_token& stop)
{
    const BackendInfo* cuda = workers.find(gpuBackend().id);
    if (!cuda || cuda->obstacle)
        return std::nullopt;
    const auto gpu = std::ranges::find(cuda->description.devices, device, &Device::id);
    if (gpu == cuda->description.devices.end() || gpu->cacheBytes == 0)
        return std::nullopt;
    try {
        const std::unique_ptr<WorkerProcess> worker = cuda->start({std::chrono::minutes(1)}, stop);
        worker->ask(HelloRequest{Contender{.backend = cuda->name, .device = device}});
        const auto perSecond = [&](const std::string& caseText, double amount) {
            worker->ask(prepareRequestFor(parseCase(caseText), Pass::Forward));
            return amount * 1e9 /
                   std::ranges::min(
                       worker->ask(MeasureRequest{.samples = 5, .callsPerSample = 10, .leadIn = true}).samples);
        };
        // The worker takes the faster of the device's own copy and its kernel.
        const auto bandwidth = [&](std::int64_t bytes) {
            const std::int64_t rows = std::max<std::int64_t>(bytes / (std::int64_t{sizeof(float)} * 2 * 1024), 1);
            return perSecond(Message("Unary(linear)@%1x1024").arg(rows),
                             static_cast<double>(rows) * 2 * 1024 * sizeof(float));
        };
        return Roof{device,
                    1,
                    perSecond("MatMul@4096x4096,4096x4096", 2 * std::pow(4096.0, 3)),
                    {{"L2", static_cast<double>(gpu->cacheBytes), bandwidth(gpu->cacheBytes / 2)},
                     {"DRAM", 0, bandwidth(std::max(8 * gpu->cacheBytes, std::int64_t{256} << 20))}}};
    } catch (const Failure&) {
        return std::nullopt;
    }
}

} // namespace layerbench
