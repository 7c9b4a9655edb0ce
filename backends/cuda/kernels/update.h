/// The step of Adam, or without the moments of SGD, for all of a model's weights in one launch.
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "core/graph/training.h"

#include <cmath>

namespace layerbench::cuda {

/// All arrays are in single precision, and start an allocation.
struct UpdatedWeight
{
    Index firstThread = 0;
    Index size = 0;
    Array weight;
    Array gradient;
    Array first;
    Array second;
};

/// Each weight has whole chunks of threads, and each thread a pack of it.
struct Updating
{
    static constexpr Index chunkThreads = 256;

    Index chunks = 0;
    const UpdatedWeight* weights = nullptr;
    const std::int32_t* owners = nullptr; ///< the number of each chunk's weight
    Array rate;

    Index count() const { return chunks * chunkThreads; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const UpdatedWeight own = weights[owners[thread / chunkThreads]];
        const Index start = (thread - own.firstThread) * packWidth;
        if (start + packWidth <= own.size) {
            step<packWidth>(own, start);
            return;
        }
        for (Index at = start; at < own.size; ++at)
            step<1>(own, at);
    }

    template <int Width>
    LAYERBENCH_HOST_DEVICE void step(const UpdatedWeight& own, Index at) const
    {
        const Pack<Width> slopes = loadPack<float, Width>(own.gradient, at);
        Pack<Width> values = loadPack<float, Width>(own.weight, at);
        if (own.first) {
            Pack<Width> means = loadPack<float, Width>(own.first, at);
            Pack<Width> squares = loadPack<float, Width>(own.second, at);
            const float factor = load<float>(rate, 0);
            LAYERBENCH_UNROLL
            for (int i = 0; i < Width; ++i) {
                means[i] += (slopes[i] - means[i]) * static_cast<float>(1 - adam::firstDecay);
                squares[i] += (slopes[i] * slopes[i] - squares[i]) * static_cast<float>(1 - adam::secondDecay);
                values[i] -= means[i] * factor / (sqrtf(squares[i]) + static_cast<float>(adam::epsilon));
            }
            storePack<float, Width>(own.first, at, means);
            storePack<float, Width>(own.second, at, squares);
        } else {
            addScaled<Width>(values, static_cast<float>(-learningRateOf(Optimizer::Sgd)), slopes);
        }
        storePack<float, Width>(own.weight, at, values);
    }
};

} // namespace layerbench::cuda
