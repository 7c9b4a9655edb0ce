/// The draws of dropout and noise. Each depends only on a key and its position, so the reference can make the very
/// draws of a backend's call from that call's key.
#pragma once

#include "core/graph/seeded_data.h"

namespace layerbench {

/// Of the random op with this number within a step of a model.
constexpr std::uint64_t drawSeedOf(std::size_t step, std::size_t number)
{
    constexpr std::uint64_t stream = 6;
    return randomBits(randomBits(stream, step), number);
}

/// Each call replaces its key by this one before it draws.
constexpr std::uint64_t nextDrawKey(std::uint64_t key)
{
    return randomBits(key, ~std::uint64_t{1});
}

/// That of the second call from the seed, so that a backend which does not draw anew fails its check.
constexpr std::uint64_t checkedDrawKey(std::uint64_t seed)
{
    return nextDrawKey(nextDrawKey(seed));
}

/// Three rounds of multiplying and folding, with MurmurHash3's multipliers. They take 32 bits, since AVX2 multiplies
/// no wider lanes. Half of the key enters after the first round, so that two keys give no shifted copies of each other.
constexpr std::uint32_t drawBits(std::uint64_t key, std::uint32_t position)
{
    std::uint32_t bits = position + static_cast<std::uint32_t>(key);
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU + static_cast<std::uint32_t>(key >> 32);
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    return bits ^ (bits >> 15);
}

/// From 0 up to 1.
constexpr float drawFraction(std::uint32_t bits)
{
    return static_cast<float>(static_cast<std::int32_t>(bits >> 8)) * 0x1p-24F;
}

/// The normal draws at an even position and the next are radius * cos(angle) and radius * sin(angle): the transform of
/// Box and Muller, on half of the circle and with a random sign.
struct NormalPair
{
    float share = 0; ///< the radius is sign * sqrt(-2 log(share))
    float sign = 1;
    float halfTurns = 0; ///< the angle over pi, from -1/2 to 1/2
};

constexpr NormalPair normalPairAt(std::uint64_t key, std::uint32_t evenPosition)
{
    const std::uint32_t bits = drawBits(key, evenPosition + 1);
    return {1 - drawFraction(drawBits(key, evenPosition)), (bits & 1) != 0 ? 1.0F : -1.0F, drawFraction(bits) - 0.5F};
}

} // namespace layerbench
