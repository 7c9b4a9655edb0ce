/// Checks the contenders on one case and pass: against the reference, the statistics of their draws, a direct call, or
/// each other.
#pragma once

#include "core/check/draws.h"
#include "core/check/peers.h"
#include "core/run/reference_answers.h"
#include "core/run/run_hooks.h"

namespace layerbench {

class Examiner
{
public:
    /// A user's function has no graph, and gets an empty one. `hooks` may be null.
    Examiner(const Graph& graph, const Result& any, RunHooks* hooks);

    /// Call this for each result before its worker holds the case, so that the reference has the memory to itself.
    /// `announce` is called if the reference has to work.
    void expect(const Result& result, const PrepareRequest& request, const Referee& referee,
                const std::function<void()>& announce);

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
        std::variant<Answer, NoAnswer> expected;
        int size = 0;
        std::vector<PeerAnswer> answers;
        std::vector<Result*> answered;

        bool needsPeers() const { return size > 1 && std::holds_alternative<NoAnswer>(expected); }
    };

    Judgement judgementOf(const Result& result, WorkerProcess& worker, Group& group);

    const Graph& m_graph;
    RunHooks* m_hooks;
    std::optional<DrawCheck> m_drawCheck;
    std::map<DataType, Group> m_groups;
};

} // namespace layerbench
