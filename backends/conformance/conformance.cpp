#include "backends/conformance/conformance.h"

#include "core/check/draws.h"
#include "core/check/own_draws.h"

namespace layerbench::conformance {
namespace {

std::string passText(const Case& layerCase, Pass pass, const Contender& contender)
{
    return Message("%1, %2, %3 %4 %5, %6 threads")
        .arg(layerCase.text(), passNames.of(pass), contender.backend, contender.mode, contender.dataType,
             contender.threads);
}

std::vector<Pass> passesOf(const Case& layerCase, const std::vector<Pass>& usual)
{
    return layerCase.optimizer ? std::vector{Pass::Train} : usual;
}

bool isRightlyRefused(Status status, const Case& layerCase, Pass pass)
{
    return status == Status::Unsupported && pass == Pass::Backward && !lower(layerCase).hasBackwardPass();
}

} // namespace

std::string Fault::text() const
{
    return passText(layerCase, pass, contender) + ": " + cause;
}

PrepareRequest requestFor(std::string_view caseText, Pass pass)
{
    return prepareRequestFor(parseCase(caseText), pass);
}

Answer referenceAnswer(const Case& layerCase, const reference::Question& question)
{
    return reference::computeAnswer(lower(layerCase, question.pass), question);
}

Conversation conversationWith(std::shared_ptr<Service> service)
{
    return [service = std::move(service)](const Request& request) { return dispatch(*service, request); };
}

std::vector<Fault> ConformanceRun::faultsOf(const std::function<Conversation()>& start, const Contender& contender,
                                            const std::vector<std::string>& cases, double flopBudget)
{
    std::vector<Fault> faults;
    Conversation ask;
    for (const std::string& text : cases) {
        if (!goesOn())
            break;
        ++casesBegun;
        const Case layerCase = parseCase(text, models);
        for (const Pass pass : passesOf(layerCase, passes)) {
            try {
                if (!ask) {
                    Conversation fresh = start();
                    m_worker = std::get<Description>(fresh(HelloRequest{contender}));
                    ask = std::move(fresh);
                }
                check(ask, layerCase, pass, flopBudget, contender);
            } catch (const Failure& failure) {
                const Status status = failure.status();
                if (!isRightlyRefused(status, layerCase, pass))
                    onFault(faults.emplace_back(Fault{layerCase, pass, contender, status, failure.what()}));
                if (status != Status::Unsupported && status != Status::Wrong)
                    ask = nullptr;
                if (status == Status::Timeout)
                    break;
            }
        }
    }
    return faults;
}

void ConformanceRun::check(const Conversation& ask, const Case& layerCase, Pass pass, double flopBudget,
                           const Contender& contender)
{
    const DataType type = dataTypeNamed(contender.dataType);
    PrepareRequest request = tailoredTo(m_worker, prepareRequestFor(layerCase, pass));
    request.copies = pass == Pass::Forward ? copies : 1;
    const auto prepared = std::get<Prepared>(ask(request));
    const std::string& implementation = prepared.implementation.text;
    if (implementation.empty())
        throw Failure(Status::Failed, {reasons::protocolError, "The implementation has no name."});
    // Further calls come first, so that state which leaks from one call into the next is found.
    ask(MeasureRequest{.samples = 2});
    const auto answerOn = [&](const CheckScope& scope) { return std::get<Answer>(ask(CheckRequest{scope})); };
    std::optional<Reason> wrong;
    if (const std::optional<DrawCheck> draws = DrawCheck::of(lower(layerCase, pass), pass)) {
        wrong = draws->judge(answerOn(draws->scope()), type).wrong;
    } else {
        const auto key = std::tuple(layerCase.text(), pass, flopBudget, type);
        if (!m_answers.contains(key))
            m_answers[key] = referenceAnswer(layerCase, {pass, flopBudget, type});
        const Answer answer = answerOn(m_answers[key].scope);
        wrong = judge(allowingFor(prepared.implementation, m_answers[key]), answer, type).wrong;
        if (!wrong) {
            wrong = faultOfOwnDraws(m_worker, lower(layerCase, pass), type,
                                    [&](const CheckRequest& probe) { return std::get<Answer>(ask(probe)); });
        }
    }
    if (wrong)
        throw Failure(Status::Wrong, {wrong->code, wrong->detail + " (" + implementation + ')'});
    ++implementations[implementation];
    if (prepared.warning)
        warnings.try_emplace(prepared.warning->detail, passText(layerCase, pass, contender));
}

} // namespace layerbench::conformance
