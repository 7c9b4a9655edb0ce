#include "core/host/load_watch.h"

#include "core/host/host.h"

#include <cmath>

namespace layerbench {

double toleratedLoad(int cpus)
{
    return std::max(0.2, 0.05 * cpus);
}

LoadWatch::LoadWatch(std::vector<int> cpus) : m_cpus(std::move(cpus)), m_last(read()) {}

LoadWatch::Reading LoadWatch::read() const
{
    return {std::chrono::steady_clock::now(), Host().cpuTimes(m_cpus).busy - Host::ownProcessorTime()};
}

std::optional<Reason> LoadWatch::warning()
{
    constexpr std::chrono::milliseconds shortestWatch(700); // the kernel counts in hundredths of a second

    const Reading now = read();
    if (now.time - m_last.time < shortestWatch)
        return std::nullopt;
    const double foreignCpus = (now.foreign - m_last.foreign) / (now.time - m_last.time);
    m_last = now;
    if (foreignCpus <= toleratedLoad(static_cast<int>(m_cpus.size())))
        return std::nullopt;
    return Reason{reasons::busyMachine, Message("They took %1% of the CPUs in use.")
                                            .arg(std::lround(100 * foreignCpus / static_cast<double>(m_cpus.size())))};
}

} // namespace layerbench
