/// Tells which results are of one machine, and names the machines.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// A machine is its processor, its cores, the GPU that a result ran on, and its host's name. CI services give each job
/// a new name, so the hosts of one kind that have only a few reports each count as one machine.
class MachineRegister
{
public:
    /// It must not outlive the report.
    explicit MachineRegister(const Report& report);

    /// Machines are numbered from 0, as they are asked for.
    std::size_t numberOf(const Result& result, const Report& source);
    /// For each number, as little as tells it from the others. A lone machine's is empty.
    std::vector<std::string> labels() const;

private:
    using Parts = std::array<std::string, 5>;

    std::map<const Report*, std::string> m_hosts;
    std::map<std::pair<const Report*, std::string>, std::size_t> m_numbersByDevice;
    std::vector<Parts> m_machines;
};

/// As withoutNames(), but hosts get numbers, so that each machine keeps its own lines.
Report withNumberedHosts(Report report);

} // namespace layerbench
