#include "core/run/checker.h"

#include "core/check/own_draws.h"

namespace layerbench {
namespace {

/// A function has no reference, so each mode is held against a direct call in the same worker.
std::variant<Answer, NoAnswer> directAnswer(WorkerProcess& worker)
{
    try {
        return worker.ask(CheckRequest{.isDirect = true});
    } catch (const Failure& failure) {
        if (failure.status() != Status::Unsupported)
            throw;
        return NoAnswer{failure.reason().detail};
    }
}

} // namespace

Examiner::Examiner(const Graph& graph, const Result& any, RunHooks* hooks)
    : m_graph(graph), m_hooks(hooks), m_drawCheck(any.isFunction() ? std::nullopt : DrawCheck::of(graph, any.pass))
{
}

void Examiner::expect(const Result& result, const PrepareRequest& request, const Referee& referee,
                      const std::function<void()>& announce)
{
    if (result.check || result.isFunction() || m_drawCheck)
        return;
    const DataType type = dataTypeNamed(result.contender.dataType);
    if (Group& group = m_groups[type]; ++group.size == 1) {
        announce();
        group.expected = referee.answerFor(request, type);
    }
}

Judgement Examiner::judgementOf(const Result& result, WorkerProcess& worker, Group& group)
{
    const DataType type = dataTypeNamed(result.contender.dataType);
    if (m_drawCheck)
        return m_drawCheck->judge(worker.ask(CheckRequest{m_drawCheck->scope()}), type);
    if (result.isFunction())
        group.expected = directAnswer(worker);
    if (const Answer* expected = std::get_if<Answer>(&group.expected))
        return judge(*expected, worker.ask(CheckRequest{expected->scope}), type);
    return {{.status = CheckStatus::Skipped, .reason = std::get<NoAnswer>(group.expected).why}};
}

void Examiner::check(Result& result, WorkerProcess& worker, const Description& description)
{
    const DataType type = dataTypeNamed(result.contender.dataType);
    Group& group = m_groups[type];
    Judgement judgement = judgementOf(result, worker, group);
    if (!judgement.wrong) {
        judgement.wrong = faultOfOwnDraws(description, m_graph, type,
                                          [&](const CheckRequest& request) { return worker.ask(request); });
        if (judgement.wrong)
            judgement.check.status = CheckStatus::Failed;
    }
    if (judgement.check.status != CheckStatus::Skipped)
        judgement.check.against = result.isFunction() ? Oracle::Direct : Oracle::Reference;
    result.check = judgement.check;
    if (m_hooks)
        m_hooks->afterCheck(result, m_graph, worker, m_drawCheck ? nullptr : std::get_if<Answer>(&group.expected));
    if (judgement.wrong && result.isFunction())
        judgement.wrong->detail += " A function's reference is a direct call of it.";
    if (judgement.wrong)
        throw Failure(Status::Wrong, *judgement.wrong);
    if (group.needsPeers()) {
        group.answers.push_back({result.contender.backend, worker.ask(CheckRequest{scopeForPeers(m_graph)})});
        group.answered.push_back(&result);
    }
}

bool Examiner::needsPeers() const
{
    return std::ranges::any_of(m_groups, [](const auto& group) { return group.second.needsPeers(); });
}

void Examiner::comparePeers()
{
    for (const auto& [type, group] : m_groups) {
        if (group.answers.empty())
            continue;
        const auto& [why, gradientsMayDiffer] = std::get<NoAnswer>(group.expected);
        std::optional<Check> check =
            gradientsMayDiffer ? disputeOfOutputs(group.answers, type, why) : checkAmongPeers(group.answers, type, why);
        if (!check)
            continue;
        if (const std::vector<Index> examples = scopeForPeers(m_graph).examples; !examples.empty())
            check->examples = std::ssize(examples);
        for (Result* result : group.answered)
            result->check = check;
    }
}

} // namespace layerbench
