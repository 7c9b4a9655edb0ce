#include "backends/onnxruntime/api/thread_pool.h"

#include "backends/runtime/engine/system.h"

#include <thread>

namespace layerbench::ort {

ThreadPool::ThreadPool(int threads, std::vector<int> cpus) : m_cpus(std::move(cpus))
{
    Ort::ThreadingOptions options;
    options.SetGlobalIntraOpNumThreads(threads)
        .SetGlobalInterOpNumThreads(1)
        .SetGlobalDenormalAsZero()
        .SetGlobalCustomThreadCreationOptions(this)
        .SetGlobalCustomCreateThreadFn(startThread)
        .SetGlobalCustomJoinThreadFn(joinThread);
    m_environment = Ort::Env(options, ORT_LOGGING_LEVEL_FATAL, "layerbench");
    m_environment.DisableTelemetryEvents();
    prepareComputeThread(0, m_cpus);
}

OrtCustomThreadHandle ThreadPool::startThread(void* pool, OrtThreadWorkerFn work, void* argument)
{
    auto& self = *static_cast<ThreadPool*>(pool);
    auto thread = std::make_unique<std::thread>([number = ++self.m_started, cpus = self.m_cpus, work, argument] {
        prepareComputeThread(number, cpus);
        work(argument);
    });
    return reinterpret_cast<OrtCustomThreadHandle>(thread.release());
}

void ThreadPool::joinThread(OrtCustomThreadHandle handle)
{
    const std::unique_ptr<std::thread> thread(reinterpret_cast<std::thread*>(const_cast<OrtCustomHandleType*>(handle)));
    thread->join();
}

} // namespace layerbench::ort
