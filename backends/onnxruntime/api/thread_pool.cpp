#include "backends/onnxruntime/api/thread_pool.h"

#include "backends/runtime/engine/system.h"

#include <thread>

namespace layerbench::ort {

ThreadPool::ThreadPool(int threads, std::vector<int> cpus) : m_starter{std::move(cpus)}
{
    Ort::ThreadingOptions options;
    options.SetGlobalIntraOpNumThreads(threads)
        .SetGlobalInterOpNumThreads(1)
        .SetGlobalDenormalAsZero()
        .SetGlobalCustomThreadCreationOptions(&m_starter)
        .SetGlobalCustomCreateThreadFn(ThreadStarter::start)
        .SetGlobalCustomJoinThreadFn(ThreadStarter::join);
    m_environment = Ort::Env(options, ORT_LOGGING_LEVEL_FATAL, "layerbench");
    m_environment.DisableTelemetryEvents();
    prepareComputeThread(0, m_starter.cpus);
}

void ThreadStarter::giveThreads(Ort::SessionOptions& options, int threads)
{
    options.SetIntraOpNumThreads(threads)
        .SetCustomThreadCreationOptions(this)
        .SetCustomCreateThreadFn(start)
        .SetCustomJoinThreadFn(join);
}

OrtCustomThreadHandle ThreadStarter::start(void* starter, OrtThreadWorkerFn work, void* argument)
{
    auto& self = *static_cast<ThreadStarter*>(starter);
    auto thread = std::make_unique<std::thread>([number = ++self.started, cpus = self.cpus, work, argument] {
        prepareComputeThread(number, cpus);
        work(argument);
    });
    return reinterpret_cast<OrtCustomThreadHandle>(thread.release());
}

void ThreadStarter::join(OrtCustomThreadHandle handle)
{
    const std::unique_ptr<std::thread> thread(reinterpret_cast<std::thread*>(const_cast<OrtCustomHandleType*>(handle)));
    thread->join();
}

} // namespace layerbench::ort
