/// The steps before and after cuBLASLt's product of 8-bit integers, which knows nothing of scales.
#pragma once

#include "backends/cuda/kernels/teams.h"

namespace layerbench::cuda {

/// Rounds each row to codes of -127 to 127, with a step of its own.
struct RowRounding
{
    Index rows = 1;
    Index size = 1;
    Index stride = 1; ///< between the rows of the codes. It is a multiple of the packs' width
    Array input;
    std::int8_t* codes = nullptr;
    float* steps = nullptr;

    constexpr Lines lines() const { return {rows, size}; }
    bool isPacked() const { return lines().arePackedIn({input}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index row, Team& team) const
    {
        const auto elements = [&](Index i) { return loadPack<Element, Width>(input, row * size + i); };
        const float largest = reduceOver<Width>(team, size, {Reduction::Maximum}, [&](Index i) {
            const Pack<Width> x = elements(i);
            return packFrom<Width>([&](int lane) { return fabsf(x[lane]); });
        });
        const float step = fmaxf(largest, 1e-30F) / 127;
        const float inverse = 1 / step;
        forEachOf<Width>(team, size, [&](Index i) {
            const Pack<Width> x = elements(i);
            StoredPack<std::int8_t, Width> rounded;
            LAYERBENCH_UNROLL
            for (int lane = 0; lane < Width; ++lane)
                rounded.elements[lane] = static_cast<std::int8_t>(rintf(x[lane] * inverse));
            *reinterpret_cast<StoredPack<std::int8_t, Width>*>(codes + row * stride + i) = rounded;
        });
        if (team.member() == 0)
            steps[row] = step;
    }
};

/// Multiplies each sum by its row's step and its column's scale, and adds the bias.
struct Rescaling
{
    Index rows = 1;
    int columns = 1;
    Index stride = 1; ///< between the rows of the sums
    int width = 1;
    const std::int32_t* sums = nullptr;
    const float* steps = nullptr;
    Array scales;
    Array bias;
    Array result;

    Index count() const { return rows * columns / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        Digits digits(thread * Width);
        const int column = digits.take(columns);
        const Index row = digits.rest();
        const auto own = *reinterpret_cast<const StoredPack<std::int32_t, Width>*>(sums + row * stride + column);
        const Pack<Width> factors = loadPack<float, Width>(scales, column);
        const Pack<Width> offsets = loadPackOr<Element, Width>(bias, column, 0);
        storePack<Element, Width>(result, thread * Width, packFrom<Width>([&](int lane) {
                                      return static_cast<float>(own.elements[lane]) * steps[row] * factors[lane] +
                                             offsets[lane];
                                  }));
    }
};

} // namespace layerbench::cuda
