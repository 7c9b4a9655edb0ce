/// The runtime's compute threads, pinned as those of every backend are.
#pragma once

#include "backends/onnxruntime/api/library.h"

namespace layerbench::ort {

/// Starts the threads of one pool, of which the calling thread is the first. It must outlive the making of that pool.
struct ThreadStarter
{
    std::vector<int> cpus;
    int started = 0;

    /// For a session with a pool of its own.
    void giveThreads(Ort::SessionOptions& options, int threads);

    static OrtCustomThreadHandle start(void* starter, OrtThreadWorkerFn work, void* argument);
    static void join(OrtCustomThreadHandle handle);
};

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
    ThreadStarter m_starter;
    Ort::Env m_environment{nullptr};
};

} // namespace layerbench::ort
