#include "core/run/reference_answers.h"

#include "core/check/checking.h"
#include "core/host/cache.h"
#include "core/protocol/codec.h"

namespace layerbench {

ReferenceAnswers::ReferenceAnswers(QString program, WorkerLimits limits, std::stop_token stop)
    : m_program(std::move(program)), m_identity(programIdentity(m_program)), m_limits(limits), m_stop(std::move(stop))
{
}

Expected ReferenceAnswers::answerFor(const PrepareRequest& request, DataType type) const
{
    try {
        // The answer depends on the graph, which this program makes and the reference does not.
        const CacheEntry entry("answers",
                               m_identity + QByteArray::fromStdString(dataTypeNames.of(type) + encodeRequest(request)));
        const bool isSeeded = request.tensorFolder.empty();
        const std::optional<std::string> cached = isSeeded ? entry.read() : std::nullopt;
        Answer answer = cached ? std::get<Answer>(decodeReply(*cached)) : compute(request, type);
        if (!cached && isSeeded)
            entry.write(encodeReply(answer));
        if (const std::optional<std::string> why = whyUnusable(answer))
            return NoAnswer{*why, isAllSilenced(answer)};
        return answer;
    } catch (const Failure& failure) {
        const Reason& reason = failure.reason();
        if (failure.status() == Status::Unsupported)
            return NoAnswer{*reasonSentence(reasons::noReference) + ' ' + reason.detail};
        return NoAnswer{Message("%1 %2 %3")
                            .arg(*reasonSentence(reasons::noReference),
                                 reasonSentence(reason.code).value_or(reason.code), reason.detail)};
    }
}

Answer ReferenceAnswers::compute(const PrepareRequest& request, DataType type) const
{
    // A process per answer, so that its memory is free again when the backends need theirs.
    WorkerProcess worker(m_program, m_limits, m_stop);
    worker.ask(HelloRequest{Contender{.backend = "reference", .dataType = dataTypeNames.of(type)}});
    worker.ask(request);
    return worker.ask(CheckRequest{});
}

} // namespace layerbench
