/// Gets a user's model into the form that a backend takes: a module as ONNX, and an ONNX file as our graph. Each step
/// is made once in a run, by a worker of its own that takes the model as it is.
#pragma once

#include "core/check/oracle.h"
#include "core/host/scratch.h"
#include "core/report/data/result.h"
#include "core/workers/backends.h"
#include "core/workers/worker_process.h"

#include <set>

namespace layerbench {

/// What one contender gets in place of the user's file.
struct ConvertedCase
{
    PrepareRequest request;
    Expected expected;   ///< of the model as the user gave it, so that the conversion is checked too
    Terminals terminals; ///< likewise
};

class Conversions
{
public:
    Conversions(const Workers& workers, WorkerLimits limits, std::stop_token stop);

    /// For a result whose backend can run the request, but does not take it. `types` are those of all contenders that
    /// will need an answer. Throws the Failure that ends the result, and Stopped.
    ConvertedCase of(const PrepareRequest& request, const Result& result, const std::set<DataType>& types);

    /// A user's model as our ops. Null where it cannot be converted that far. Throws Stopped.
    std::shared_ptr<const Graph> graphOf(const PrepareRequest& request, const Result& result);

private:
    struct Step
    {
        std::optional<Failure> failure;
        PrepareRequest converted;
        std::map<DataType, Expected> answers;
        Terminals terminals;
    };

    /// Converts until `isTaken` says that the kind will do.
    ConvertedCase until(const std::function<bool(WorkloadKind)>& isTaken, const PrepareRequest& request,
                        const Result& result, const std::set<DataType>& types);
    Step stepOf(WorkloadKind kind, const PrepareRequest& request, int threads, const std::set<DataType>& types);

    const Workers& m_workers;
    WorkerLimits m_limits;
    std::stop_token m_stop;
    std::optional<Scratch> m_scratch; ///< made by the first step, since most runs have none
    std::map<std::pair<std::string, WorkloadKind>, Step> m_steps;
};

} // namespace layerbench
