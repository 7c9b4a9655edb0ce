#include "core/host/topology.h"

#include "core/host/host.h"
#include "core/text/message.h"
#include "core/text/strings.h"

#include <QRegularExpression>

#include <set>

namespace layerbench {

const Topology& ownTopology()
{
    static const Topology topology = Host().topology();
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

} // namespace layerbench
