/// Adam and SGD, as core/graph/training.h defines them.
#pragma once

#include "backends/reference/evaluation.h"

#include <map>

namespace layerbench::reference {

enum class WeightPrecision { Double, Single };

class OptimizerState
{
public:
    /// Changes the weights of an evaluation that has its gradients.
    void step(Evaluation& evaluation, WeightPrecision precision);

private:
    int m_steps = 0;
    std::map<TensorId, Numbers> m_means;
    std::map<TensorId, Numbers> m_squares;
};

} // namespace layerbench::reference
