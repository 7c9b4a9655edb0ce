#include "backends/onnxruntime/service.h"

#include "backends/onnxruntime/api/library.h"
#include "backends/onnxruntime/api/thread_pool.h"
#include "backends/onnxruntime/job.h"
#include "backends/onnxruntime/options.h"
#include "backends/onnxruntime/profiler.h"
#include "backends/onnxruntime/small_models.h"
#include "backends/runtime/engine/timing.h"
#include "backends/runtime/service/serve.h"
#include "core/text/strings.h"

namespace layerbench::ort {
namespace {

Description descriptionOf(const std::string& library)
{
    Description description{.name = "onnxruntime",
                            .modes = modeNames(),
                            .workloads = {"layer", "model", "onnx"},
                            .passes = {passNames.of(Pass::Forward)},
                            .canEvictCaches = true,
                            .wantsGraph = true,
                            .canProfile = true,
                            .canQuantize = true,
                            .canCopyWeights = true};
    try {
        description.version = openLibrary(library);
    } catch (const Failure& failure) {
        description.unavailable = failure.reason();
        return description;
    }
    description.devices = offeredDevices();
    description.properties = {{"opset", std::to_string(newestOpset())},
                              {"providers", joined(offeredProviders(), ", ")},
                              {"threading", "its own pool, spinning"},
                              {"denormals", "flushed"}};
    return description;
}

/// Only the runtime's own threads can reach their cores' caches, and only a model can give them work.
std::unique_ptr<Session> cacheEvictor(std::int64_t bytes)
{
    constexpr Index rowSize = 4096;
    const Index rows = bytes / static_cast<Index>(rowSize * sizeof(float)) + 1;
    NamedTensors inputs;
    OnnxTensor& memory = inputs[smallModelInput] = {.shape = {rows, rowSize}};
    memory.bytes.resize(rows * rowSize * sizeof(float));
    // Pages that are alike may all be one page.
    for (Index row = 0; row < rows * 4; ++row)
        reinterpret_cast<float*>(memory.bytes.data())[row * rowSize / 4] = static_cast<float>(row);
    auto session = std::make_unique<Session>(plainSettings(), rowSumModel());
    session->bind(std::move(inputs));
    return session;
}

class RuntimeService : public Service
{
public:
    explicit RuntimeService(std::string library) : m_library(std::move(library)) {}

    Description handle(const HelloRequest& request) override
    {
        if (!m_description)
            m_description = descriptionOf(m_library);
        if (request.contender)
            start(request, *request.contender);
        return *m_description;
    }

    Prepared handle(const PrepareRequest& request) override
    {
        if (!m_threads)
            throw InputError("'prepare' needs a 'hello' that names a device.");
        m_job.reset();
        if (request.pass != Pass::Forward)
            throw unsupported("ONNX Runtime runs only inference.");
        std::unique_ptr<Job> job =
            request.onnx ? fileJob(m_settings, *request.onnx, request.inputsFolder) : graphJob(m_settings, request);
        Prepared prepared = job->prepare();
        m_job = std::move(job);
        return prepared;
    }

    Answer handle(const CheckRequest& request) override { return preparedJob().check(request); }

    Measured handle(const MeasureRequest& request) override
    {
        Job& job = preparedJob();
        const auto sampleOf = [&](const auto& wallTime) {
            if (m_evictor)
                m_evictor->call();
            return wallTime();
        };
        return takeSamples(request, [&] { job.nextSession().call(); }, [] {}, sampleOf);
    }

    Released handle(const ReleaseRequest& /*request*/) override
    {
        m_job.reset();
        return {};
    }

    OnnxFacts inspect(const InspectRequest& request) override { return inspectFile(request.onnx); }
    Converted convert(const ConvertRequest& request) override { return preparedJob().convert(request.folder); }

    Profile profile(const ProfileRequest& request) override
    {
        return profileOf(preparedJob(), m_settings, request.calls, m_evictor.get());
    }

private:
    void start(const HelloRequest& request, const Contender& contender)
    {
        const Description& description = *m_description;
        if (description.unavailable)
            throw Failure(Status::Unsupported, *description.unavailable);
        if (std::ranges::count(description.devices, contender.device, &Device::id) == 0 ||
            std::ranges::count(description.modes, contender.mode) == 0 ||
            std::ranges::count(description.dataTypes, contender.dataType) == 0) {
            throw unsupported(Message("It does not offer mode %1 with %2 on %3.")
                                  .arg(contender.mode, contender.dataType, contender.device));
        }
        if (request.evictionBytes > 0 && contender.device != cpuDevice)
            throw unsupported("It can empty only the CPU's caches.");
        m_job.reset();
        m_evictor.reset();
        m_threads.reset();
        m_settings = {contender.device, contender.mode,        contender.threads,
                      request.cpus,     request.scratchFolder, newestOpset()};
        m_threads = std::make_unique<ThreadPool>(contender.threads, request.cpus);
        if (request.evictionBytes > 0)
            m_evictor = cacheEvictor(request.evictionBytes);
    }

    Job& preparedJob() const
    {
        if (!m_job)
            throw InputError("No case is prepared.");
        return *m_job;
    }

    std::string m_library;
    std::optional<Description> m_description;
    SessionSettings m_settings;
    std::unique_ptr<ThreadPool> m_threads;
    std::unique_ptr<Session> m_evictor;
    std::unique_ptr<Job> m_job;
};

} // namespace

int runService(const std::string& library)
{
    RuntimeService service(library);
    return serve(service);
}

} // namespace layerbench::ort
