#include "core/graph/seeded_data.h"

#include "core/graph/bulk_data.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace layerbench {
namespace {

double draw(std::uint64_t seed, Index position, Distribution distribution)
{
    const double unit = static_cast<double>(static_cast<std::int64_t>(randomBits(seed, position) >> 11)) * 0x1p-53;
    return distribution.low + (distribution.high - distribution.low) * unit;
}

/// It has no branch, so that it is vectorised.
LAYERBENCH_WIDEST_VECTORS void drawFloats(std::span<float> values, std::uint64_t seed, Distribution distribution,
                                          Index first)
{
    constexpr std::uint32_t sign = 1U << 31;
    for (Index i = 0; i < std::ssize(values); ++i) {
        const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(draw(seed, first + i, distribution)));
        const std::uint32_t magnitude = bits & ~sign;
        const std::uint32_t aboveZero = magnitude == 0 ? std::bit_cast<std::uint32_t>(0x1p-24F) : 0;
        const std::uint32_t belowOne = magnitude == std::bit_cast<std::uint32_t>(1.0F) ? 1 : 0;
        values[i] = std::bit_cast<float>(bits + aboveZero - belowOne);
    }
}

} // namespace

Distribution scaledByFanIn(Index fanIn)
{
    const double bound = std::sqrt(3.0 / static_cast<double>(fanIn));
    return {-bound, bound};
}

std::uint64_t seedOf(SeedStream stream, std::size_t number)
{
    return randomBits(static_cast<std::uint64_t>(stream), number);
}

void fillSeeded(std::span<float> values, std::uint64_t seed, Distribution distribution, Index first)
{
    drawFloats(values, seed, distribution, first);
    for (Index i = 0; distribution.paddedRowSize > 0 && i < std::ssize(values); ++i) {
        if ((first + i) / distribution.paddedRowSize % 4 == 1)
            values[i] = static_cast<float>(distribution.padding);
    }
}

void fillSeeded(std::span<std::int32_t> ids, std::uint64_t seed, Distribution distribution, Index first)
{
    for (std::int32_t& id : ids) {
        const double drawn = draw(seed, first++, distribution);
        const double zipf =
            distribution.isZipf ? std::pow(distribution.high + 1, drawn / distribution.high) - 1 : drawn;
        id = static_cast<std::int32_t>(std::floor(std::min(zipf, distribution.high - 1)));
    }
}

} // namespace layerbench
