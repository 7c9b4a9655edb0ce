#include "core/run/worker_pool.h"

#include "core/host/host.h"

#include <numeric>

namespace layerbench {
namespace {

/// Twice what the caches hold, since none of them evicts strictly the oldest line.
std::int64_t evictionBytes(std::span<const int> cpus)
{
    constexpr std::int64_t withoutKnownCaches = std::int64_t{256} << 20;
    const std::vector<std::int64_t> sizes = Host().cacheSizes(cpus);
    return sizes.empty() ? withoutKnownCaches : 2 * std::reduce(sizes.begin(), sizes.end());
}

} // namespace

std::vector<int> cpusFor(int threads, std::vector<int> cpus)
{
    cpus.resize(std::min<std::size_t>(cpus.size(), threads));
    return cpus;
}

Contender seatOf(const Result& result)
{
    Contender seat = result.contender;
    if (result.variant && result.variant->position > 0)
        seat.source = std::to_string(result.variant->position);
    return seat;
}

WorkerPool::WorkerPool(const Workers& workers, const Report& report, WorkerLimits limits, std::stop_token stop)
    : m_workers(workers),
      m_cpus(report.cpus),
      m_coldCaches(report.cache == CacheState::Cold),
      m_limits(limits),
      m_stop(std::move(stop))
{
}

std::optional<Contender> WorkerPool::holderOf(std::string_view device) const
{
    const auto slot = std::ranges::find_if(m_processes, [&](const auto& each) { return each.first.device == device; });
    return slot == m_processes.end() ? std::nullopt : std::optional(slot->first);
}

std::pair<std::string, bool> WorkerPool::inputsFolderOf(const Result& result)
{
    const auto [folder, isNew] = m_inputFolders.try_emplace({result.variant.value().race, result.pass});
    if (isNew)
        folder->second = m_scratch.newFolder();
    return {folder->second.toStdString(), isNew};
}

WorkerProcess& WorkerPool::ready(const Contender& contender, const QString& usersFile)
{
    if (m_workers.isExclusive(contender.device)) {
        std::erase_if(m_processes, [&](const auto& slot) {
            return slot.first.device == contender.device && slot.first != contender;
        });
    }
    auto& [process, fileRun, keepsMemory] = m_processes[contender];
    const bool isClean = fileRun.isEmpty() || fileRun == usersFile;
    fileRun = usersFile;
    // One that died between two cases is the fault of neither.
    if (process && isClean && process->isAlive())
        return *process;

    process.reset();
    keepsMemory = false;
    const BackendInfo* backend = m_workers.find(contender.backend);
    if (!backend)
        throw Failure(Status::Failed,
                      {reasons::cannotStart, Message("There is none for '%1'.").arg(contender.backend)});
    std::unique_ptr<WorkerProcess> started = backend->start(m_limits, m_stop);
    const std::vector<int> cpus = cpusFor(contender.threads, m_cpus);
    started->ask(HelloRequest{contender, cpus, m_coldCaches ? evictionBytes(cpus) : 0,
                              m_scratch.folderOf(contender).toStdString()});
    process = std::move(started);
    return *process;
}

} // namespace layerbench
