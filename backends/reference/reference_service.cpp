#include "backends/reference/reference_service.h"

#include "backends/runtime/service/requested_graph.h"

namespace layerbench::reference {

Description ReferenceService::handle(const HelloRequest& request)
{
    m_judgedType = dataTypeNamed(request.contender.value_or(Contender()).dataType);
    return {.name = "reference",
            .devices = {{std::string(cpuDevice)}},
            .dataTypes = dataTypeNames.all(),
            .wantsGraph = true};
}

Prepared ReferenceService::handle(const PrepareRequest& request)
{
    m_prepared = request;
    return {{"host loop in double precision"}};
}

Answer ReferenceService::handle(const CheckRequest& request)
{
    if (!m_prepared)
        throw InputError("No case is prepared.");
    return computeAnswer(graphOf(*m_prepared), {m_prepared->pass, defaultFlopBudget, m_judgedType, request.scope.steps,
                                                m_prepared->tensorFolder});
}

Measured ReferenceService::handle(const MeasureRequest& /*request*/)
{
    throw unsupported("The reference judges, and is not timed.");
}

Released ReferenceService::handle(const ReleaseRequest& /*request*/)
{
    m_prepared.reset();
    return {};
}

} // namespace layerbench::reference
