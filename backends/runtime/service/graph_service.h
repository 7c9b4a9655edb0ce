/// Answers the protocol's requests by running graphs on a backend.
#pragma once

#include "backends/runtime/executor/plan.h"
#include "backends/runtime/service/serve.h"

namespace layerbench {

class GraphService : public Service
{
public:
    explicit GraphService(Backend backend) : m_backend(std::move(backend)) {}

    Description handle(const HelloRequest& request) override;
    Prepared handle(const PrepareRequest& request) override;
    Answer handle(const CheckRequest& request) override;
    Measured handle(const MeasureRequest& request) override;
    Released handle(const ReleaseRequest& request) override;
    Profile profile(const ProfileRequest& request) override;

private:
    Plan& preparedPlan() const;
    void release();

    Backend m_backend;
    Mode m_mode = Mode::Graph;
    std::unique_ptr<Engine> m_engine;
    std::function<void()> m_evictCaches;
    std::unique_ptr<Plan> m_plan;
    std::vector<std::unique_ptr<Plan>> m_copies; ///< of that plan, which take turns with it
    std::size_t m_turn = 0;
};

/// The whole main() of a backend's worker.
int runWorker(Backend backend);

} // namespace layerbench
