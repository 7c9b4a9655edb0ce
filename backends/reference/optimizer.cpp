#include "backends/reference/optimizer.h"

#include <cmath>

namespace layerbench::reference {

void OptimizerState::step(Evaluation& evaluation, WeightPrecision precision)
{
    const Optimizer optimizer = evaluation.graph().training.value().optimizer;
    ++m_steps;
    const double correction =
        std::sqrt(1 - std::pow(adam::secondDecay, m_steps)) / (1 - std::pow(adam::firstDecay, m_steps));
    for (const TensorId tensor : evaluation.graph().trainableWeights()) {
        Numbers& weight = evaluation.value(tensor);
        const Numbers& gradient = evaluation.gradient(tensor);
        Numbers& mean = m_means.try_emplace(tensor, weight.size()).first->second;
        Numbers& square = m_squares.try_emplace(tensor, weight.size()).first->second;
        for (std::size_t i = 0; i < weight.size(); ++i) {
            mean[i] = adam::firstDecay * mean[i] + (1 - adam::firstDecay) * gradient[i];
            square[i] = adam::secondDecay * square[i] + (1 - adam::secondDecay) * gradient[i] * gradient[i];
            const double direction = optimizer == Optimizer::Sgd
                                         ? gradient[i]
                                         : correction * mean[i] / (std::sqrt(square[i]) + adam::epsilon);
            weight[i] -= learningRateOf(optimizer) * direction;
            if (precision == WeightPrecision::Single)
                weight[i] = static_cast<float>(weight[i]);
        }
    }
}

} // namespace layerbench::reference
