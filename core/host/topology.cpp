#include "core/host/topology.h"

#include "core/host/processes.h"
#include "core/text/message.h"
#include "core/text/strings.h"

#include <QRegularExpression>

#include <algorithm>
#include <limits>
#include <map>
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

} // namespace

Topology readTopology(const std::vector<int>& allowedCpus, const SystemFiles& files)
{
    const std::set<int> slow = efficiencyCpus(allowedCpus, files);
    std::map<int, std::pair<int, bool>> ranks; // how many of its core's threads come earlier, and whether it is slow
    std::map<QString, int> threadsByCore;
    for (const int cpu : allowedCpus) {
        const QString core = files.text(cpuFolder(cpu) + "/topology/thread_siblings_list");
        ranks[cpu] = {core.isEmpty() ? 0 : threadsByCore[core]++, slow.contains(cpu)};
    }
    Topology topology{allowedCpus};
    const auto rankOf = [&](int cpu) { return ranks[cpu]; };
    std::ranges::stable_sort(topology.cpus, {}, rankOf);
    if (!topology.cpus.empty()) {
        const auto cores = static_cast<int>(std::ranges::count(topology.cpus, rankOf(topology.cpus[0]), rankOf));
        topology.defaultThreads = std::min(cores, cpuQuota(files));
    }
    return topology;
}

const Topology& ownTopology()
{
    static const Topology topology = readTopology(processes::allowedCpus());
    return topology;
}

std::vector<int> parseCpuList(std::string_view text)
{
    static const QRegularExpression pattern(R"(\A\s*([0-9]{1,4})(?:-([0-9]{1,4}))?\s*\z)");
    std::vector<int> cpus;
    std::set<int> seen;
    for (const QString& part : QString::fromUtf8(QByteArrayView(text)).split(u',')) {
        const QRegularExpressionMatch match = pattern.match(part);
        const int first = match.captured(1).toInt();
        const int last = match.captured(2).isEmpty() ? first : match.captured(2).toInt();
        if (!match.hasMatch() || last < first)
            throw InputError(translate("Topology", "'%1' is no list of CPUs. An example: 0-3,8.").arg(text));
        for (int cpu = first; cpu <= last; ++cpu) {
            if (seen.insert(cpu).second)
                cpus.push_back(cpu);
        }
    }
    return cpus;
}

std::string cpuListText(std::span<const int> cpus)
{
    std::vector<std::string> parts;
    for (std::size_t first = 0, last = 0; first < cpus.size(); first = ++last) {
        while (last + 1 < cpus.size() && cpus[last + 1] - 1 == cpus[last])
            ++last;
        parts.push_back(Message(first == last ? "%1" : "%1-%2").arg(cpus[first], cpus[last]));
    }
    return joined(parts, ",");
}

std::vector<std::int64_t> cacheSizes(std::span<const int> cpus, const SystemFiles& files)
{
    std::map<std::int64_t, std::map<QString, std::int64_t>> sizesByLevelAndOwners;
    for (const int cpu : cpus) {
        for (const QString& cache : files.entries(cpuFolder(cpu) + "/cache", "index*")) {
            const std::int64_t kibibytes = files.text(cache + "/size").remove(u'K').toLongLong();
            const std::int64_t level = files.number(cache + "/level").value_or(0);
            if (kibibytes > 0 && files.text(cache + "/type") != "Instruction")
                sizesByLevelAndOwners[level][files.text(cache + "/shared_cpu_list")] = kibibytes * 1024;
        }
    }
    std::vector<std::int64_t> sizes;
    for (const auto& [level, caches] : sizesByLevelAndOwners) {
        std::int64_t& total = sizes.emplace_back();
        for (const auto& [owners, bytes] : caches)
            total += bytes;
    }
    return sizes;
}

} // namespace layerbench
