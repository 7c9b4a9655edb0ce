/// How far each variant's outputs are from the first one's, on the same contender and the same inputs.
#pragma once

#include "core/protocol/answer.h"
#include "core/report/data/result.h"

namespace layerbench {

class WorkerProcess;

/// The relative L2 distance over all tensors. Nothing unless they are alike in number and size, and finite.
std::optional<double> outputDifference(const Answer& base, const Answer& other);

/// One for a round.
class VariantOutputs
{
public:
    /// While its worker holds the case. `graph` may be empty. Throws WorkerLost and Stopped.
    void take(Result& result, WorkerProcess& worker, const Graph& graph);
    /// Once all are taken.
    void compare();

private:
    struct Taken
    {
        Result* result = nullptr;
        Answer answer;
        std::vector<Shape> inputs; ///< empty where they are not known
    };

    std::vector<Taken> m_taken;
};

} // namespace layerbench
