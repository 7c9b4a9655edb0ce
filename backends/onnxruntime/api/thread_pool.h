/// The runtime's compute threads, pinned as those of every backend are.
#pragma once

#include "backends/onnxruntime/api/library.h"

namespace layerbench::ort {

/// While one lives, all sessions share its threads. With a pool each, those that check and those that empty the caches
/// would leave threads spinning beside the timed ones. No other environment may be held when it is made.
class ThreadPool
{
public:
    /// The calling thread is the first of them.
    ThreadPool(int threads, std::vector<int> cpus);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

private:
    static OrtCustomThreadHandle startThread(void* pool, OrtThreadWorkerFn work, void* argument);
    static void joinThread(OrtCustomThreadHandle handle);

    std::vector<int> m_cpus;
    int m_started = 0;
    Ort::Env m_environment{nullptr};
};

} // namespace layerbench::ort
