/// How far each variant's outputs are from the first one's, on the same contender and the same inputs.
#pragma once

#include "core/protocol/messages.h"
#include "core/report/data/result.h"

namespace layerbench {

class WorkerProcess;

/// The relative L2 distance over all tensors. They are paired by name where both have the same names, and else in
/// order. Nothing unless they are alike in number and shape, and finite.
std::optional<double> relativeDistance(std::vector<TensorSketch> base, std::vector<TensorSketch> other);

/// Of a case with seeded inputs.
Terminals terminalsOf(const Graph& graph);

/// One for a round.
class VariantOutputs
{
public:
    /// While its worker holds the case. `graph` may be empty. Throws WorkerLost and Stopped.
    void take(Result& result, WorkerProcess& worker, const Graph& graph, const Terminals& terminals);
    /// Once all are taken.
    void compare();

private:
    struct Taken
    {
        Result* result = nullptr;
        std::vector<TensorSketch> inputs;
        std::vector<TensorSketch> outputs;
    };

    std::vector<Taken> m_taken;
};

} // namespace layerbench
