/// What Linux tells about the CPUs: their kinds, caches, power settings and times.
#include "core/host/host.h"
#include "core/host/linux/system_files.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <set>

namespace layerbench {
namespace {

QString cpuFolder(int cpu)
{
    return "/sys/devices/system/cpu/cpu" + QString::number(cpu);
}

/// Intel's hybrid processors list their efficiency cores; ARM's give each core a capacity.
std::set<int> efficiencyCpus(const std::vector<int>& cpus, const SystemFiles& files)
{
    if (const QString listed = files.text("/sys/devices/cpu_atom/cpus"); !listed.isEmpty()) {
        const std::vector<int> slow = parseCpuList(listed.toStdString());
        return {slow.begin(), slow.end()};
    }
    std::map<int, std::int64_t> capacities;
    std::int64_t highest = 0;
    for (const int cpu : cpus) {
        capacities[cpu] = files.number(cpuFolder(cpu) + "/cpu_capacity").value_or(0);
        highest = std::max(highest, capacities[cpu]);
    }
    std::set<int> slow;
    for (const auto& [cpu, capacity] : capacities) {
        if (capacity * 4 < highest * 3) // cores of one kind differ a little
            slow.insert(cpu);
    }
    return slow;
}

/// Rounded down, since a thread too many has the whole group throttled in the middle of a sample.
int cpuQuota(const SystemFiles& files)
{
    std::int64_t lowest = std::numeric_limits<int>::max();
    for (const QString& group : files.controlGroups("cpu")) {
        const QString both = files.text(group + "/cpu.max");
        const auto quota = files.number(group + "/cpu.cfs_quota_us").value_or(both.section(u' ', 0, 0).toLongLong());
        const auto period = files.number(group + "/cpu.cfs_period_us").value_or(both.section(u' ', 1, 1).toLongLong());
        if (quota > 0 && period > 0)
            lowest = std::min(lowest, std::max<std::int64_t>(1, quota / period));
    }
    return static_cast<int>(lowest);
}

/// Intel's and AMD's own drivers call their usual governor "powersave", and take the real choice from a preference.
std::optional<std::string> powerSavingSetting(int cpu, const SystemFiles& files)
{
    const QString folder = cpuFolder(cpu) + "/cpufreq/";
    const QString governor = files.text(folder + "scaling_governor");
    const QString preference = files.text(folder + "energy_performance_preference");
    if (preference.endsWith("power"))
        return Message("The energy preference of CPU %1 is '%2'.").arg(cpu, preference.toStdString());
    if (preference.isEmpty() && (governor == "powersave" || governor == "conservative"))
        return Message("The governor of CPU %1 is '%2'.").arg(cpu, governor.toStdString());
    return std::nullopt;
}

} // namespace

Topology Host::topology(const std::vector<int>& cpus) const
{
    const SystemFiles files(m_root);
    const std::set<int> slow = efficiencyCpus(cpus, files);
    std::map<int, std::pair<int, bool>> ranks; // how many of its core's threads come earlier, and whether it is slow
    std::map<QString, int> threadsByCore;
    for (const int cpu : cpus) {
        const QString core = files.text(cpuFolder(cpu) + "/topology/thread_siblings_list");
        ranks[cpu] = {core.isEmpty() ? 0 : threadsByCore[core]++, slow.contains(cpu)};
    }
    Topology topology{cpus};
    const auto rankOf = [&](int cpu) { return ranks[cpu]; };
    std::ranges::stable_sort(topology.cpus, {}, rankOf);
    if (!topology.cpus.empty()) {
        const auto cores = static_cast<int>(std::ranges::count(topology.cpus, rankOf(topology.cpus[0]), rankOf));
        topology.defaultThreads = std::min(cores, cpuQuota(files));
    }
    return topology;
}

std::vector<Cache> Host::caches(std::span<const int> cpus) const
{
    const SystemFiles files(m_root);
    std::map<std::pair<int, QString>, Cache> byLevelAndOwners;
    for (const int cpu : cpus) {
        for (const QString& folder : files.entries(cpuFolder(cpu) + "/cache", "index*")) {
            const std::int64_t kibibytes = files.text(folder + "/size").remove(u'K').toLongLong();
            const auto level = static_cast<int>(files.number(folder + "/level").value_or(0));
            if (kibibytes <= 0 || files.text(folder + "/type") == "Instruction")
                continue;
            const std::pair key(level, files.text(folder + "/shared_cpu_list"));
            byLevelAndOwners.try_emplace(key, Cache{level, kibibytes * 1024}).first->second.cpus.push_back(cpu);
        }
    }
    std::vector<Cache> all;
    all.reserve(byLevelAndOwners.size());
    for (auto& [key, cache] : byLevelAndOwners)
        all.push_back(std::move(cache));
    return all;
}

std::vector<Reason> Host::powerWarnings(std::span<const int> cpus) const
{
    const SystemFiles files(m_root);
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

CpuTimes Host::cpuTimes(std::span<const int> cpus) const
{
    const SystemFiles files(m_root);
    constexpr int stolenColumn = 8;
    constexpr std::array busyColumns{1, 2, 3, 6, 7, stolenColumn}; // user, nice, system, interrupts of two kinds
    const auto tick = std::chrono::duration<double>(1) / sysconf(_SC_CLK_TCK);
    CpuTimes times;
    for (const QString& line : files.text("/proc/stat").split(u'\n')) {
        if (!line.startsWith("cpu"))
            break;
        const QStringList columns = line.split(u' ');
        bool isOne = false;
        if (const int cpu = columns[0].mid(3).toInt(&isOne); !isOne || std::ranges::count(cpus, cpu) == 0)
            continue;
        for (const int column : busyColumns)
            times.busy += tick * columns.value(column).toLongLong();
        times.stolen += tick * columns.value(stolenColumn).toLongLong();
    }
    return times;
}

std::vector<int> Host::allowedCpus()
{
    std::vector<int> cpus;
    cpu_set_t set;
    if (sched_getaffinity(getpid(), sizeof(set), &set) != 0)
        return cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET(cpu, &set))
            cpus.push_back(cpu);
    }
    return cpus;
}

std::chrono::duration<double> Host::ownProcessorTime()
{
    std::chrono::duration<double> total{};
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime})
            total += std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
    }
    return total;
}

} // namespace layerbench
