/// Holds a worker to the reference, case by case.
#pragma once

#include "backends/reference/reference_service.h"
#include "core/check/preparation.h"

#include <functional>

namespace layerbench::conformance {

struct Fault
{
    Case layerCase;
    Pass pass = Pass::Forward;
    Contender contender;
    Status status = Status::Failed;
    std::string cause;

    std::string text() const;
};

/// What the program would send to a worker of ours.
PrepareRequest requestFor(std::string_view caseText, Pass pass = Pass::Forward);
Answer referenceAnswer(const Case& layerCase, const reference::Question& question);

/// Any way of asking a worker: gives the reply to each request, or throws Failure.
using Conversation = std::function<Reply(const Request&)>;

/// With a worker in this process.
Conversation conversationWith(std::shared_ptr<Service> service);

class ConformanceRun
{
public:
    /// Runs both passes of every case in one worker, which `start` replaces after it has failed or died.
    /// A case that names an optimizer is trained instead. It is no fault to refuse the backward pass of a
    /// case that has none.
    std::vector<Fault> faultsOf(const std::function<Conversation()>& start, const Contender& contender,
                                const std::vector<std::string>& cases,
                                double flopBudget = reference::defaultFlopBudget);

    /// Those from files that the cases name.
    Models models;
    /// Of the cases that name no optimizer.
    std::vector<Pass> passes{Pass::Forward, Pass::Backward};
    /// Of the weights, in the forward pass.
    Index copies = 1;
    /// Asked before each case. The cases are given up once it says no.
    std::function<bool()> goesOn = [] { return true; };
    /// Told of each fault as it is found.
    std::function<void(const Fault&)> onFault = [](const Fault&) {};
    /// What ran in the passes that were right, with the number of times.
    std::map<std::string, int> implementations;
    /// The warnings of those passes' set-up, each with the first pass that had it.
    std::map<std::string, std::string> warnings;
    /// The cases that were begun.
    std::size_t casesBegun = 0;

private:
    /// Throws Failure.
    void check(const Conversation& ask, const Case& layerCase, Pass pass, double flopBudget,
               const Contender& contender);

    Description m_worker; ///< of the one that is examined
    std::map<std::tuple<std::string, Pass, double, DataType>, Answer> m_answers;
};

} // namespace layerbench::conformance
