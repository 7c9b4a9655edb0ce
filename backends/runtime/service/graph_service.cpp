#include "backends/runtime/service/graph_service.h"

#include "backends/runtime/engine/timing.h"
#include "backends/runtime/rewriting/slicing.h"
#include "backends/runtime/service/requested_graph.h"

namespace layerbench {

Description GraphService::handle(const HelloRequest& request)
{
    Description description = m_backend.describe();
    description.wantsGraph = true;
    description.canFreezeNorms = true;
    description.canProfile = true;
    description.canCopyWeights = true;
    description.seededDraws = SeededDraws::Timed;
    if (!m_backend.level.empty())
        description.properties["level"] = m_backend.level;
#ifndef __OPTIMIZE__
    description.properties["optimised"] = "no";
#endif
    if (const std::optional<Contender>& contender = request.contender) {
        if (description.unavailable)
            throw Failure(Status::Unsupported, *description.unavailable);
        const bool offered = std::ranges::count(description.devices, contender->device, &Device::id) > 0 &&
                             std::ranges::count(description.modes, contender->mode) > 0 &&
                             std::ranges::count(description.dataTypes, contender->dataType) > 0;
        if (!offered) {
            throw unsupported(Message("It does not offer mode %1 with %2 on %3.")
                                  .arg(contender->mode, contender->dataType, contender->device));
        }
        if (request.evictionBytes > 0 && !description.canEvictCaches)
            throw unsupported("It cannot empty the caches.");
        release();
        m_evictCaches = nullptr;
        m_mode = modeNames.parse(contender->mode, Message("%1"));
        m_engine = m_backend.open({*contender, request.cpus, request.scratchFolder});
        if (request.evictionBytes > 0)
            m_evictCaches = m_engine->cacheEvictor(request.evictionBytes);
    }
    return description;
}

Prepared GraphService::handle(const PrepareRequest& request)
{
    if (!m_engine)
        throw InputError("'prepare' needs a 'hello' that names a device.");
    release();
    const Graph& graph = graphOf(request);
    requireRunnable(graph, request.pass);
    const std::string title = Message("%1, %2").arg(request.caseText, passNames.of(request.pass));
    m_engine->beginCase(title);
    const bool isForward = request.pass == Pass::Forward;
    const bool maySlice = m_mode == Mode::Fused && isForward && request.copies == 1 && m_engine->gainsBySlices();
    auto plan = std::make_unique<Plan>(*m_engine, graph, request.pass, m_mode, request.tensorFolder,
                                       maySlice ? sliceOf(graph) : std::nullopt);
    // Each copy is made just before its original packs the weights, so that few unpacked ones are held at a time.
    std::vector<std::unique_ptr<Plan>> copies;
    const auto copyIfWanted = [&](const Plan& original) {
        if (isForward && std::ssize(copies) + 1 < request.copies)
            copies.push_back(original.copy());
    };
    copyIfWanted(*plan);
    Prepared prepared;
    prepared.setup = timeOf([&] {
        plan->build();
        m_engine->synchronize();
    });
    prepared.firstCall = timeOf([&] {
        plan->call();
        m_engine->synchronize();
    });
    for (std::size_t number = 0; number < copies.size(); ++number) { // NOLINT(modernize-loop-convert): it grows
        copyIfWanted(*copies[number]);
        m_engine->beginCase(title);
        copies[number]->build();
        copies[number]->call();
    }
    m_engine->synchronize();
    prepared.implementation = plan->implementation();
    if (!m_backend.level.empty())
        prepared.implementation.text += Message(" [%1]").arg(m_backend.level);
    prepared.warning = plan->warning();
    m_plan = std::move(plan);
    m_copies = std::move(copies);
    return prepared;
}

Answer GraphService::handle(const CheckRequest& request)
{
    // A copy can have each fault of the original, and its own.
    return (m_copies.empty() ? preparedPlan() : *m_copies.back()).answer(request.scope, request.folder);
}

Measured GraphService::handle(const MeasureRequest& request)
{
    const Plan& plan = preparedPlan();
    const auto call = [&] {
        m_turn = m_turn < m_copies.size() ? m_turn + 1 : 0;
        (m_turn == 0 ? plan : *m_copies[m_turn - 1]).call();
    };
    std::vector<double> deviceSamples;
    const auto timeOnDevice = [&] {
        const std::optional<DeviceTime> time = m_engine->timeOnDevice(call, request.callsPerSample);
        if (time)
            deviceSamples.push_back(time->running);
        return time;
    };
    const auto sampleOf = [&](const auto& wallTime) {
        // The wall time of a lone cold call would hold the latency of its launch, which a warm batch pays only once.
        if (m_evictCaches && m_engine->hasDeviceClock()) {
            m_evictCaches();
            if (const std::optional<DeviceTime> time = timeOnDevice())
                return time->inLoop();
        }
        if (m_evictCaches)
            m_evictCaches();
        return wallTime();
    };
    Measured measured = takeSamples(request, call, [&] { m_engine->synchronize(); }, sampleOf);
    if (request.wantsDeviceTime && !m_evictCaches)
        timeOnDevice();
    measured.deviceSamples = std::move(deviceSamples);
    measured.warning = m_engine->warning();
    return measured;
}

Released GraphService::handle(const ReleaseRequest& /*request*/)
{
    release();
    return {};
}

Profile GraphService::profile(const ProfileRequest& request)
{
    std::vector copies{preparedPlan().piecewise()};
    for (const std::unique_ptr<Plan>& copy : m_copies)
        copies.push_back(copy->piecewise());
    return profileOf(*m_engine, copies, request.calls, m_evictCaches);
}

Plan& GraphService::preparedPlan() const
{
    if (!m_plan)
        throw InputError("No case is prepared.");
    return *m_plan;
}

void GraphService::release()
{
    m_copies.clear();
    m_plan.reset();
}

int runWorker(Backend backend)
{
    GraphService service(std::move(backend));
    return serve(service);
}

} // namespace layerbench
