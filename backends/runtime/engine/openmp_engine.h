/// The engine of a library that computes on OpenMP's threads. Only a worker that is built with OpenMP may include this.
#pragma once

#include "backends/runtime/engine/host_engine.h"

#include <omp.h>

namespace layerbench {

class OpenMpEngine : public HostEngine
{
public:
    using HostEngine::HostEngine;

    void onEveryThread(const std::function<void(int thread, int threads)>& work) override
    {
#pragma omp parallel
        work(omp_get_thread_num(), omp_get_num_threads());
    }
};

} // namespace layerbench
