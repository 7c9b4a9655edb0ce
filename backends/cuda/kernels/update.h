/// One weight's step of Adam, or without the moments of SGD. All arrays are in single precision, and start an
/// allocation.
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "core/graph/training.h"

#include <cmath>

namespace layerbench::cuda {

struct Updating
{
    Index size = 0;
    int width = 1;
    Array weight;
    Array gradient;
    Array first;
    Array second;
    Array rate;

    Index count() const { return size / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Index at = thread * Width;
        const Pack<Width> slopes = loadPack<float, Width>(gradient, at);
        Pack<Width> weights = loadPack<float, Width>(weight, at);
        if (first) {
            Pack<Width> means = loadPack<float, Width>(first, at);
            Pack<Width> squares = loadPack<float, Width>(second, at);
            const float factor = load<float>(rate, 0);
            LAYERBENCH_UNROLL
            for (int i = 0; i < Width; ++i) {
                means[i] += (slopes[i] - means[i]) * static_cast<float>(1 - adam::firstDecay);
                squares[i] += (slopes[i] * slopes[i] - squares[i]) * static_cast<float>(1 - adam::secondDecay);
                weights[i] -= means[i] * factor / (sqrtf(squares[i]) + static_cast<float>(adam::epsilon));
            }
            storePack<float, Width>(first, at, means);
            storePack<float, Width>(second, at, squares);
        } else {
            addScaled<Width>(weights, static_cast<float>(-learningRateOf(Optimizer::Sgd)), slopes);
        }
        storePack<float, Width>(weight, at, weights);
    }
};

} // namespace layerbench::cuda
