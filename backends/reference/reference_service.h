/// The judge as a worker: it answers checks, and is never timed.
#pragma once

#include "backends/reference/judge.h"
#include "backends/runtime/service/serve.h"

namespace layerbench::reference {

class ReferenceService : public Service
{
public:
    Description handle(const HelloRequest& request) override;
    Prepared handle(const PrepareRequest& request) override;
    Answer handle(const CheckRequest& request) override;
    Measured handle(const MeasureRequest& request) override;
    Released handle(const ReleaseRequest& request) override;

private:
    DataType m_judgedType = DataType::F32;
    std::optional<PrepareRequest> m_prepared;
};

} // namespace layerbench::reference
