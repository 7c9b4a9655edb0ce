#include "tests/support/conformance.h"

#include "core/run/draws.h"
#include "core/run/preparation.h"
#include "core/run/worker_process.h"

namespace layerbench::testing {

std::string Fault::text() const
{
    return Message("%1, %2, %3 %4, %5 threads: %6")
        .arg(layerCase.text(), passNames.of(pass), contender.backend, contender.mode, contender.threads, cause);
}

std::vector<Fault> Conformance::faultsOf(const BackendInfo& backend, const Contender& contender,
                                         const std::vector<std::string>& cases, double flopBudget)
{
    std::vector<Fault> faults;
    std::unique_ptr<WorkerProcess> worker;
    for (const std::string& text : cases) {
        const Case layerCase = parseCase(text);
        for (const Pass pass : {Pass::Forward, Pass::Backward}) {
            try {
                if (!worker) {
                    worker = backend.start({}, {});
                    worker->ask(HelloRequest{contender});
                }
                check(*worker, layerCase, pass, flopBudget, dataTypeNamed(contender.dataType));
            } catch (const WorkerLost& lost) {
                faults.push_back(
                    {layerCase, pass, contender, lost.status(), lost.what() + ('\n' + lost.end().standardError)});
                worker.reset();
            } catch (const Failure& failure) {
                faults.push_back({layerCase, pass, contender, failure.status(), failure.what()});
            }
        }
    }
    return faults;
}

void Conformance::check(WorkerProcess& worker, const Case& layerCase, Pass pass, double flopBudget, DataType type)
{
    const Prepared prepared = worker.ask(prepareRequestFor(layerCase, pass));
    if (prepared.implementation.empty())
        throw Failure(Status::Failed, {reasons::protocolError, "The implementation has no name."});
    // Further calls come first, so that state which leaks from one call into the next is found.
    worker.ask(MeasureRequest{.samples = 2});
    std::optional<Reason> wrong;
    if (const std::optional<DrawCheck> draws = DrawCheck::of(lower(layerCase), pass)) {
        wrong = draws->judge(worker.ask(CheckRequest{draws->scope()}), type).wrong;
    } else {
        const auto key = std::tuple(layerCase.text(), pass, flopBudget, type);
        if (!m_answers.contains(key))
            m_answers[key] = reference::computeAnswer(layerCase, pass, flopBudget, type);
        wrong = judge(m_answers[key], worker.ask(CheckRequest{m_answers[key].scope}), type).wrong;
    }
    if (wrong)
        throw Failure(Status::Wrong, {wrong->code, wrong->detail + " (" + prepared.implementation + ')'});
}

int countUnexcused(const std::vector<Fault>& faults, const std::function<bool(const Fault&)>& isExcused)
{
    int count = 0;
    for (const Fault& fault : faults) {
        const bool hasNoGradient = fault.pass == Pass::Backward && fault.status == Status::Unsupported &&
                                   fault.layerCase.text().find("RandomRotation") != std::string::npos;
        if (hasNoGradient || isExcused(fault))
            continue;
        qWarning("%s", fault.text().c_str());
        ++count;
    }
    return count;
}

} // namespace layerbench::testing
