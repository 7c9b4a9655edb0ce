/// Checks the contenders on one case and pass: against its oracle, or else against each other.
#pragma once

#include "core/check/peers.h"
#include "core/planning/workloads/workload.h"
#include "core/run/reference_answers.h"
#include "core/run/run_hooks.h"

namespace layerbench {

class Checker
{
public:
    /// `hooks` may be null.
    Checker(const Workload& workload, RunHooks* hooks)
        : m_graph(workload.graph()), m_oracle(workload.oracle()), m_hooks(hooks)
    {
    }

    /// Call this for each result before its worker holds the case, so that the reference has the memory to itself.
    /// `announce` is called if the reference has to work.
    void expect(const Result& result, const PrepareRequest& request, const ReferenceAnswers& reference,
                const std::function<void()>& announce);

    /// For a result whose worker gets a converted model, and so has no direct answer of its own.
    void expect(const Result& result, Expected expected) { m_given[&result] = std::move(expected); }
    /// Sets the result's check. Throws a Failure if it is wrong, and what WorkerProcess throws.
    void check(Result& result, WorkerProcess& worker, const Description& description);

    /// Once all are expected: whether some will have to be held against each other.
    bool needsPeers() const;
    /// Once all are checked: holds those that the reference had no answer for against each other.
    void comparePeers();

private:
    /// The results of one data type.
    struct Group
    {
        Expected expected;
        int size = 0;
        std::vector<PeerAnswer> answers;
        std::vector<Result*> answered;

        bool needsPeers() const { return size > 1 && std::holds_alternative<NoAnswer>(expected); }
    };

    /// Where a user's model has no direct answer, the contenders can still be held against each other.
    static void offerToPeers(Group& group, Result& result, WorkerProcess& worker, bool isAgreementWeak);

    const Graph& m_graph;
    Oracle m_oracle;
    RunHooks* m_hooks;
    std::map<DataType, Group> m_groups;
    std::map<const Result*, Expected> m_given;
};

} // namespace layerbench
