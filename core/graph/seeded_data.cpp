#include "core/graph/seeded_data.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

double draw(std::uint64_t seed, Index position, Distribution distribution)
{
    const double unit = static_cast<double>(static_cast<std::int64_t>(randomBits(seed, position) >> 11)) * 0x1p-53;
    return distribution.low + (distribution.high - distribution.low) * unit;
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
    for (float& value : values) {
        if (distribution.paddedRowSize > 0 && first / distribution.paddedRowSize % 4 == 1) {
            value = static_cast<float>(distribution.padding);
            ++first;
            continue;
        }
        value = static_cast<float>(draw(seed, first++, distribution));
        if (value == 0 || std::abs(value) == 1)
            value = std::copysign(std::abs(std::abs(value) - 0x1p-24F), value);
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
