#include "core/history/machine_register.h"

#include "core/report/data/anonymity.h"
#include "core/stats/steps.h"
#include "core/text/strings.h"

#include <algorithm>
#include <set>

namespace layerbench {
namespace {

/// Other tools have their own names for devices, so there all GPUs count.
std::string gpuOf(const Result& result, const Machine& machine)
{
    std::vector<std::string> names;
    for (const auto& [device, name] : machine.gpus) {
        if (result.isImported() || device == result.contender.device)
            names.push_back(name);
    }
    return joined(names, ", ");
}

} // namespace

MachineRegister::MachineRegister(const Report& report)
{
    std::map<std::tuple<std::string, std::string, int>, std::map<std::string, std::vector<const Report*>>> kinds;
    for (const Report& source : report.sources) {
        const Machine& machine = source.machine;
        kinds[{machine.processor, machine.architecture, machine.logicalCores}][machine.host].push_back(&source);
    }
    for (const auto& [kind, hosts] : kinds) {
        const auto isPassing = [](const auto& host) { return host.second.size() < fewestRunsForStep; };
        const bool areJobs = std::ranges::count_if(hosts, isPassing) > 2;
        for (const auto& host : hosts) {
            for (const Report* source : host.second)
                m_hosts[source] =
                    areJobs && isPassing(host) ? translate("History", "various hosts").text() : host.first;
        }
    }
}

std::size_t MachineRegister::numberOf(const Result& result, const Report& source)
{
    const auto [known, isNew] = m_numbersByDevice.try_emplace({&source, result.contender.device});
    if (isNew) {
        const Machine& machine = source.machine;
        const std::string cores =
            machine.logicalCores > 0 ? translate("History", "%1-core").arg(machine.logicalCores) : "";
        const Parts parts{machine.processor, m_hosts[&source], cores, machine.architecture, gpuOf(result, machine)};
        known->second = std::ranges::find(m_machines, parts) - m_machines.begin();
        if (known->second == m_machines.size())
            m_machines.push_back(parts);
    }
    return known->second;
}

std::vector<std::string> MachineRegister::labels() const
{
    std::vector<std::vector<std::string>> names(m_machines.size());
    const auto distinct = [](const auto& all) { return std::set(all.begin(), all.end()).size(); };
    for (std::size_t part = 0; part < std::tuple_size_v<Parts>; ++part) {
        std::vector<std::vector<std::string>> longer = names;
        for (std::size_t machine = 0; machine < m_machines.size(); ++machine)
            longer[machine].push_back(m_machines[machine].at(part));
        if (distinct(longer) > distinct(names))
            names = std::move(longer);
    }
    std::vector<std::string> labels;
    for (std::vector<std::string>& parts : names) {
        std::erase(parts, "");
        labels.push_back(joined(parts, ", "));
    }
    return labels;
}

Report withNumberedHosts(Report report)
{
    std::map<std::string, std::size_t> numbers;
    std::vector<std::string> hosts;
    for (const Report& source : report.sources) {
        const std::size_t number = numbers.try_emplace(source.machine.host, numbers.size() + 1).first->second;
        hosts.push_back(Message("machine%1").arg(number));
    }
    report = withoutNames(std::move(report));
    for (std::size_t index = 0; index < hosts.size(); ++index)
        report.sources[index].machine.host = hosts[index];
    return report;
}

} // namespace layerbench
