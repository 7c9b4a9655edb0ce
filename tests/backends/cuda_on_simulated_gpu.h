/// The CUDA worker's service, in this process and on the simulated GPU.
#pragma once

#include "backends/cuda/driver/description.h"
#include "backends/cuda/engine/engine.h"
#include "backends/runtime/service/graph_service.h"

#include <QString>

namespace layerbench::testing {

inline Contender onGpu(const QString& mode = "graph", const QString& type = "f32")
{
    return {.backend = "cuda", .device = "gpu:0", .mode = mode.toStdString(), .dataType = type.toStdString()};
}

inline std::shared_ptr<GraphService> newService()
{
    return std::make_shared<GraphService>(Backend{cuda::describe, cuda::openEngine});
}

inline std::shared_ptr<GraphService> openService(const HelloRequest& hello)
{
    auto service = newService();
    service->handle(hello);
    return service;
}

inline std::shared_ptr<GraphService> openService(const QString& mode = "graph", const QString& type = "f32")
{
    return openService(HelloRequest{onGpu(mode, type)});
}

} // namespace layerbench::testing
