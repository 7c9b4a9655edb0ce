/// The kernels that draw random numbers. A draw depends only on its position and on a key in device memory, so the
/// backward pass can make it again, and each replay of a CUDA Graph has draws of its own.
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "core/graph/rotation.h"
#include "core/graph/seeded_draws.h"

#include <numbers>

namespace layerbench::cuda {

LAYERBENCH_HOST_DEVICE float normalAt(std::uint64_t key, std::uint32_t position)
{
    const NormalPair pair = normalPairAt(key, position & ~1U);
    const float angle = std::numbers::pi_v<float> * pair.halfTurns;
    return pair.sign * sqrtf(-2 * logf(pair.share)) * ((position & 1U) == 0 ? cosf(angle) : sinf(angle));
}

struct NextKey
{
    std::uint64_t* key = nullptr;

    static Index count() { return 1; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index /*thread*/) const
    {
        *key = nextDrawKey(*key);
    }
};

/// As ops::Noise has it. Without an input, the result is the uniform draws themselves.
struct Noising
{
    const std::uint64_t* key = nullptr;
    Axes axes;
    int width = 1;
    PerAxis drawStrides{};
    Array input;
    Array result;
    ops::Noise::Kind kind = ops::Noise::Kind::Dropout;
    float rate = 0;
    float factor = 1;
    float offset = 0;
    float dropped = 0;
    float deviation = 0;

    Index count() const { return axes.count() / width; }

    LAYERBENCH_HOST_DEVICE float noisy(float x, std::uint32_t position) const
    {
        if (kind == ops::Noise::Kind::Dropout)
            return drawFraction(drawBits(*key, position)) < rate ? dropped : x * factor + offset;
        return x + (kind == ops::Noise::Kind::GaussianFactor ? x : 1) * deviation * normalAt(*key, position);
    }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const int firstDraw = offsetOf(axes.coordinatesOf(thread * Width), drawStrides);
        Pack<Width> values = input ? loadPack<Element, Width>(input, thread * Width) : Pack<Width>{};
        LAYERBENCH_UNROLL
        for (int i = 0; i < Width; ++i) {
            const auto position = static_cast<std::uint32_t>(firstDraw + i * drawStrides[0]);
            values[i] = input ? noisy(values[i], position) : drawFraction(drawBits(*key, position));
        }
        storePack<Element, Width>(result, thread * Width, values);
    }
};

struct Rotating
{
    const std::uint64_t* key = nullptr;
    int batch = 1;
    int rows = 1;
    int columns = 1;
    int channels = 1;
    int width = 1;
    float lowestAngle = 0;
    float highestAngle = 0;
    ops::RandomRotation::Fill fill = ops::RandomRotation::Fill::Reflect;
    float fillValue = 0;
    Array input;
    Array result;

    Index count() const { return Index{batch} * rows * columns * channels / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        Digits digits(thread * Width);
        const int channel = digits.take(channels);
        const auto column = static_cast<float>(digits.take(columns));
        const auto row = static_cast<float>(digits.take(rows));
        const Index example = digits.rest();
        const float angle = lowestAngle + (highestAngle - lowestAngle) *
                                              drawFraction(drawBits(*key, static_cast<std::uint32_t>(example)));
        const ImagePoint<float> centre{static_cast<float>(rows - 1) / 2, static_cast<float>(columns - 1) / 2};
        const ImagePoint<float> source = rotationSource<float>({row, column}, centre, cosf(angle), sinf(angle));
        Pack<Width> sums{};
        LAYERBENCH_UNROLL
        for (int corner = 0; corner < 4; ++corner) {
            const float y = floorf(source.row) + (corner < 2 ? 0.0F : 1.0F);
            const float x = floorf(source.column) + (corner % 2 == 0 ? 0.0F : 1.0F);
            const Index filledRow = filledPosition(static_cast<Index>(y), rows, fill);
            const Index filledColumn = filledPosition(static_cast<Index>(x), columns, fill);
            const Index position = ((example * rows + filledRow) * columns + filledColumn) * channels + channel;
            addScaled<Width>(sums, (1 - fabsf(source.row - y)) * (1 - fabsf(source.column - x)),
                             filledRow < 0 || filledColumn < 0 ? packOf<Width>(fillValue)
                                                               : loadPack<Element, Width>(input, position));
        }
        storePack<Element, Width>(result, thread * Width, sums);
    }
};

} // namespace layerbench::cuda
