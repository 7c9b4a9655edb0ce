#include "core/host/conditions.h"

#include "core/host/processes.h"

#include <QStringList>
#include <QSysInfo>

#include <cmath>
#include <thread>

namespace layerbench {
namespace {

/// Intel's and AMD's own drivers call their usual governor "powersave", and take the real choice from a preference.
std::optional<std::string> powerSavingSetting(int cpu, const SystemFiles& files)
{
    const QString folder = QString("/sys/devices/system/cpu/cpu%1/cpufreq/").arg(cpu);
    const QString governor = files.text(folder + "scaling_governor");
    const QString preference = files.text(folder + "energy_performance_preference");
    if (preference.endsWith("power"))
        return Message("The energy preference of CPU %1 is '%2'.").arg(cpu, preference.toStdString());
    if (preference.isEmpty() && (governor == "powersave" || governor == "conservative"))
        return Message("The governor of CPU %1 is '%2'.").arg(cpu, governor.toStdString());
    return std::nullopt;
}

} // namespace

Machine describeMachine(const SystemFiles& files)
{
    return {.host = QSysInfo::machineHostName().toStdString(),
            .processor = files.field("/proc/cpuinfo", "model name").simplified().toStdString(),
            .architecture = QSysInfo::currentCpuArchitecture().toStdString(),
            .system = QSysInfo::prettyProductName().toStdString(),
            .logicalCores = static_cast<int>(std::thread::hardware_concurrency()),
            .memoryBytes = files.sizeField("/proc/meminfo", "MemTotal").value_or(0)};
}

std::optional<std::int64_t> availableMemory(const SystemFiles& files)
{
    std::optional<std::int64_t> available = files.sizeField("/proc/meminfo", "MemAvailable");
    for (const QString& group : files.controlGroups("memory")) {
        const std::optional<std::int64_t> newLimit = files.number(group + "/memory.max");
        const std::optional<std::int64_t> limit = newLimit ? newLimit : files.number(group + "/memory.limit_in_bytes");
        if (!limit)
            continue;
        // Cached files count as used, but give way.
        const std::int64_t used = files.field(group + "/memory.stat", newLimit ? "anon" : "total_rss").toLongLong();
        available = std::min(available.value_or(*limit), std::max<std::int64_t>(0, *limit - used));
    }
    return available;
}

std::vector<Reason> powerWarnings(std::span<const int> cpus, const SystemFiles& files)
{
    std::vector<Reason> warnings;
    for (const int cpu : cpus) {
        if (const std::optional<std::string> setting = powerSavingSetting(cpu, files)) {
            warnings.push_back({reasons::powerSaving, *setting});
            break;
        }
    }
    for (const QString& supply : files.entries("/sys/class/power_supply", "*")) {
        // A wireless mouse has a battery too.
        if (files.text(supply + "/status") == "Discharging" && files.text(supply + "/scope") != "Device") {
            warnings.push_back({reasons::onBattery});
            break;
        }
    }
    return warnings;
}

CpuTimes cpuTimes(std::span<const int> cpus, const SystemFiles& files)
{
    constexpr int stolenColumn = 8;
    constexpr std::array busyColumns{1, 2, 3, 6, 7, stolenColumn}; // user, nice, system, interrupts of two kinds
    CpuTimes times;
    for (const QString& line : files.text("/proc/stat").split(u'\n')) {
        if (!line.startsWith("cpu"))
            break;
        const QStringList columns = line.split(u' ');
        bool isOne = false;
        if (const int cpu = columns[0].mid(3).toInt(&isOne); !isOne || std::ranges::count(cpus, cpu) == 0)
            continue;
        for (const int column : busyColumns)
            times.busy += processes::durationOfTicks(columns.value(column).toLongLong());
        times.stolen += processes::durationOfTicks(columns.value(stolenColumn).toLongLong());
    }
    return times;
}

double toleratedLoad(int cpus)
{
    return std::max(0.2, 0.05 * cpus);
}

LoadWatch::LoadWatch(std::vector<int> cpus) : m_cpus(std::move(cpus)), m_last(read()) {}

LoadWatch::Reading LoadWatch::read() const
{
    return {std::chrono::steady_clock::now(), cpuTimes(m_cpus).busy - processes::ownProcessorTime()};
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
