#include "core/run/conversions.h"

#include "core/report/data/labels.h"

namespace layerbench {
namespace {

std::string accountOf(const BackendInfo& converter, const Reason& reason)
{
    const EnglishScope forTheReport;
    return Message("%1: %2").arg(backendTitle(converter.name), reasonText(reason));
}

/// What goes wrong in the converter is no fault of the backend that waits for it, unless the model itself is broken.
Failure passedOn(const BackendInfo& converter, const Failure& failure)
{
    if (failure.status() == Status::Unsupported || failure.reason().code == reasons::modelError)
        return {failure.status(), failure.reason()};
    return unsupported("The model could not be converted for it. " + accountOf(converter, failure.reason()));
}

} // namespace

Conversions::Conversions(const Workers& workers, WorkerLimits limits, std::stop_token stop)
    : m_workers(workers), m_limits(limits), m_stop(std::move(stop))
{
}

ConvertedCase Conversions::of(const PrepareRequest& request, const Result& result, const std::set<DataType>& types)
{
    const BackendInfo& backend = *m_workers.find(result.contender.backend);
    return until([&](WorkloadKind kind) { return backend.takes(kind); }, request, result, types);
}

std::shared_ptr<const Graph> Conversions::graphOf(const PrepareRequest& request, const Result& result)
{
    try {
        return until([](WorkloadKind kind) { return !traitsOf(kind).convertsTo; }, request, result, {}).request.graph;
    } catch (const Failure&) {
        return nullptr;
    }
}

ConvertedCase Conversions::until(const std::function<bool(WorkloadKind)>& isTaken, const PrepareRequest& request,
                                 const Result& result, const std::set<DataType>& types)
{
    ConvertedCase converted{request};
    for (WorkloadKind kind = result.kind; !isTaken(kind); kind = traitsOf(kind).convertsTo.value()) {
        const bool isFirst = kind == result.kind;
        auto step = m_steps.find({result.caseTitle(), kind});
        if (step == m_steps.end()) {
            Step made =
                stepOf(kind, converted.request, result.contender.threads, isFirst ? types : std::set<DataType>());
            step = m_steps.emplace(std::pair(result.caseTitle(), kind), std::move(made)).first;
        }
        if (const std::optional<Failure>& failure = step->second.failure)
            throw Failure(*failure);
        if (isFirst) {
            converted.expected = step->second.answers[dataTypeNamed(result.contender.dataType)];
            converted.terminals = step->second.terminals;
        }
        converted.request = step->second.converted;
    }
    return converted;
}

Conversions::Step Conversions::stepOf(WorkloadKind kind, const PrepareRequest& request, int threads,
                                      const std::set<DataType>& types)
{
    const BackendInfo* converter = m_workers.converterOf(kind);
    if (!converter)
        return {unsupported("No backend is here that could convert the model for it.")};
    Step step;
    try {
        if (converter->obstacle)
            throw unsupported(accountOf(*converter, converter->obstacle->reason));
        const std::string folder = (m_scratch ? *m_scratch : m_scratch.emplace()).newFolder().toStdString();
        if (folder.empty())
            throw unsupported("No folder could be made for the converted model.");
        std::unique_ptr<WorkerProcess> worker;
        const auto ready = [&]() -> WorkerProcess& {
            if (!worker) {
                std::unique_ptr<WorkerProcess> started = converter->start(m_limits, m_stop);
                started->ask(HelloRequest{Contender{.backend = converter->name, .mode = "eager", .threads = threads}});
                step.terminals = started->ask(request).terminals;
                worker = std::move(started);
            }
            return *worker;
        };
        for (const DataType type : types) {
            WorkerProcess& judge = ready();
            try {
                step.answers[type] = directAnswer([&](const CheckRequest& check) { return judge.ask(check); }, type);
            } catch (const Failure& failure) {
                step.answers[type] = NoAnswer{accountOf(*converter, failure.reason())};
                worker.reset();
            }
        }
        const Converted converted = ready().ask(ConvertRequest{folder});
        step.converted = {.caseText = request.caseText,
                          .tensorFolder = converted.graph ? folder : "",
                          .graph = converted.graph,
                          .onnx = converted.onnx};
    } catch (const Failure& failure) {
        step.failure = passedOn(*converter, failure);
    }
    return step;
}

} // namespace layerbench
