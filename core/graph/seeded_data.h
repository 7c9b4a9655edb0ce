/// Inputs, weights and upstream gradients, which every worker makes for itself, bit for bit the same.
#pragma once

#include "core/graph/shape.h"

namespace layerbench {

/// Uniform between the two bounds. Ids are rounded down.
struct Distribution
{
    double low = -1;
    double high = 1;
    /// Unless this is zero, the second of every four rows of this size is all `padding`.
    Index paddedRowSize = 0;
    double padding = 0;
    /// Ids from 0 then fall off as words do in a text: each is (high + 1)^u - 1, with u uniform from 0 to 1.
    bool isZipf = false;
};

inline constexpr Distribution positiveValues{0.5, 1.5};

/// Variance 1 / fanIn, so that a layer's outputs are as large as its inputs.
Distribution scaledByFanIn(Index fanIn);

enum class SeedStream : std::uint64_t { Input = 1, Weight, Upstream, Sketch, Examples };

/// The seed of a stream's tensor with this number.
std::uint64_t seedOf(SeedStream stream, std::size_t number = 0);

/// Output number `counter` of the SplitMix64 generator, which needs none of the outputs before it.
constexpr std::uint64_t randomBits(std::uint64_t seed, std::uint64_t counter)
{
    std::uint64_t bits = seed + (counter + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

/// Writes the elements from `first` on. Floats use the whole mantissa and are never 0, 1 or -1, on which hardware
/// and libraries can take short cuts.
void fillSeeded(std::span<float> values, std::uint64_t seed, Distribution distribution, Index first = 0);
void fillSeeded(std::span<std::int32_t> ids, std::uint64_t seed, Distribution distribution, Index first = 0);

} // namespace layerbench
