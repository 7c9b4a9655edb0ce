#include "core/run/checker.h"

#include "core/check/own_draws.h"

namespace layerbench {

void Checker::expect(const Result& result, const PrepareRequest& request, const ReferenceAnswers& reference,
                     const std::function<void()>& announce)
{
    if (result.check || !m_oracle.needsReference)
        return;
    const DataType type = dataTypeNamed(result.contender.dataType);
    if (Group& group = m_groups[type]; ++group.size == 1) {
        announce();
        group.expected = reference.answerFor(request, type);
    }
}

void Checker::check(Result& result, WorkerProcess& worker, const Description& description)
{
    const DataType type = dataTypeNamed(result.contender.dataType);
    Group& group = m_groups[type];
    const Answer* reference = std::get_if<Answer>(&group.expected);
    const Oracle::Ask ask = [&](const CheckRequest& request) {
        Answer answer = worker.ask(request);
        if (reference && result.quantized)
            result.metrics[Metric::QuantizationError] = quantizationErrorOf(*reference, answer);
        return answer;
    };
    const auto given = m_given.find(&result);
    Judgement judgement =
        given != m_given.end()
            ? judgeAgainst(given->second, m_oracle.kind, ask, type)
            : m_oracle.judge(ask, type, reference ? allowingFor(result.implementation, *reference) : group.expected);
    if (!judgement.wrong) {
        judgement.wrong = faultOfOwnDraws(description, m_graph, type, ask);
        if (judgement.wrong)
            judgement.check.status = CheckStatus::Failed;
    }
    if (judgement.check.status != CheckStatus::Skipped)
        judgement.check.against = m_oracle.kind;
    result.check = judgement.check;
    if (m_hooks)
        m_hooks->afterCheck(result, m_graph, worker, reference);
    if (judgement.wrong)
        throw Failure(Status::Wrong, *judgement.wrong);
    if (group.needsPeers()) {
        group.answers.push_back({result.contender.backend, worker.ask(CheckRequest{scopeForPeers(m_graph)})});
        group.answered.push_back(&result);
    } else if (result.traits().convertsTo && result.isUnchecked()) {
        offerToPeers(group, result, worker, judgement.isAgreementWeak);
    }
}

void Checker::offerToPeers(Group& group, Result& result, WorkerProcess& worker, bool isAgreementWeak)
{
    // A model that draws random numbers differs even from itself.
    Answer answer = worker.ask(CheckRequest{});
    if (judge(answer, worker.ask(CheckRequest{})).wrong)
        return;
    constexpr double leastTellingNorm = 0.01;
    group.expected = NoAnswer{result.check.value().reason, isAgreementWeak || largestNormOf(answer) < leastTellingNorm};
    group.answers.push_back({result.contender.backend, std::move(answer)});
    group.answered.push_back(&result);
}

bool Checker::needsPeers() const
{
    return std::ranges::any_of(m_groups, [](const auto& group) { return group.second.needsPeers(); });
}

void Checker::comparePeers()
{
    for (const auto& [type, group] : m_groups) {
        if (group.answers.empty())
            continue;
        const auto& [why, isAgreementWeak] = std::get<NoAnswer>(group.expected);
        std::optional<Check> check =
            isAgreementWeak ? disputeOfOutputs(group.answers, type, why) : checkAmongPeers(group.answers, type, why);
        if (!check)
            continue;
        if (const std::vector<Index> examples = scopeForPeers(m_graph).examples; !examples.empty())
            check->examples = std::ssize(examples);
        for (Result* result : group.answered)
            result->check = check;
    }
}

} // namespace layerbench
