/// Holds a worker to the reference, case by case.
#pragma once

#include "backends/reference/reference_service.h"
#include "core/run/backends.h"

#include <functional>

namespace layerbench::testing {

struct Fault
{
    Case layerCase;
    Pass pass = Pass::Forward;
    Contender contender;
    Status status = Status::Failed;
    std::string cause;

    std::string text() const;
};

class Conformance
{
public:
    /// Runs both passes of every case in one process, unless that is lost.
    std::vector<Fault> faultsOf(const BackendInfo& backend, const Contender& contender,
                                const std::vector<std::string>& cases,
                                double flopBudget = reference::defaultFlopBudget);

private:
    /// Throws Failure.
    void check(WorkerProcess& worker, const Case& layerCase, Pass pass, double flopBudget, DataType type);

    std::map<std::tuple<std::string, Pass, double, DataType>, Answer> m_answers;
};

/// Prints the faults that are not excused, and gives their number. RandomRotation's backward pass always is.
int countUnexcused(const std::vector<Fault>& faults, const std::function<bool(const Fault&)>& isExcused);

} // namespace layerbench::testing
