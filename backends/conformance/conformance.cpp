#include "backends/conformance/conformance.h"

#include "core/check/draws.h"
#include "core/check/preparation.h"

namespace layerbench::conformance {

std::string Fault::text() const
{
    return Message("%1, %2, %3 %4 %5, %6 threads: %7")
        .arg(layerCase.text(), passNames.of(pass), contender.backend, contender.mode, contender.dataType,
             contender.threads, cause);
}

bool Fault::isKeyBiasRounding() const
{
    return status == Status::Wrong && contender.dataType != "f32" && layerCase.layer->name.ends_with("Attention") &&
           layerCase.inputs[0].back() <= 16 && cause.starts_with("mismatch: weight_gradient_3 has");
}

Conversation conversationWith(std::shared_ptr<Service> service)
{
    return [service = std::move(service)](const Request& request) {
        return std::visit([&](const auto& concrete) -> Reply { return service->handle(concrete); }, request);
    };
}

std::vector<Fault> Examiner::faultsOf(const std::function<Conversation()>& start, const Contender& contender,
                                      const std::vector<std::string>& cases, double flopBudget)
{
    std::vector<Fault> faults;
    Conversation ask;
    for (const std::string& text : cases) {
        if (!goesOn())
            break;
        const Case layerCase = parseCase(text);
        for (const Pass pass : {Pass::Forward, Pass::Backward}) {
            try {
                if (!ask) {
                    Conversation fresh = start();
                    fresh(HelloRequest{contender});
                    ask = std::move(fresh);
                }
                check(ask, layerCase, pass, flopBudget, dataTypeNamed(contender.dataType));
            } catch (const Failure& failure) {
                const Status status = failure.status();
                if (status != Status::Unsupported || pass == Pass::Forward || lower(layerCase).hasBackwardPass())
                    faults.push_back({layerCase, pass, contender, status, failure.what()});
                if (status != Status::Unsupported && status != Status::Wrong)
                    ask = nullptr;
            }
        }
    }
    return faults;
}

void Examiner::check(const Conversation& ask, const Case& layerCase, Pass pass, double flopBudget, DataType type)
{
    const std::string implementation = std::get<Prepared>(ask(prepareRequestFor(layerCase, pass))).implementation;
    if (implementation.empty())
        throw Failure(Status::Failed, {reasons::protocolError, "The implementation has no name."});
    // Further calls come first, so that state which leaks from one call into the next is found.
    ask(MeasureRequest{.samples = 2});
    const auto answerOn = [&](const CheckScope& scope) { return std::get<Answer>(ask(CheckRequest{scope})); };
    std::optional<Reason> wrong;
    if (const std::optional<DrawCheck> draws = DrawCheck::of(lower(layerCase), pass)) {
        wrong = draws->judge(answerOn(draws->scope()), type).wrong;
    } else {
        const auto key = std::tuple(layerCase.text(), pass, flopBudget, type);
        if (!m_answers.contains(key))
            m_answers[key] = reference::computeAnswer(layerCase, pass, flopBudget, type);
        wrong = judge(m_answers[key], answerOn(m_answers[key].scope), type).wrong;
    }
    if (wrong)
        throw Failure(Status::Wrong, {wrong->code, wrong->detail + " (" + implementation + ')'});
    ++implementations[implementation];
}

} // namespace layerbench::conformance
