#include "backends/loops/random.h"

#include "core/graph/seeded_draws.h"

#include <atomic>
#include <bit>
#include <cmath>
#include <numbers>

namespace layerbench::loops {
namespace {

/// Of a positive number, to about seven digits. The C library's does not vectorise.
float logarithm(float number)
{
    // number = mantissa * 2^exponent, with the mantissa between the square roots of 1/2 and of 2
    const auto bits = std::bit_cast<std::int32_t>(number);
    const std::int32_t exponent = (bits - std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2)) >> 23;
    const auto mantissa = std::bit_cast<float>(bits - exponent * (1 << 23));
    const float ratio = (mantissa - 1) / (mantissa + 1);
    const float square = ratio * ratio;
    return static_cast<float>(exponent) * std::numbers::ln2_v<float> +
           ratio * (2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7))));
}

/// Taylor series, for angles of up to a quarter turn either way.
float sineOf(float angle)
{
    const float square = angle * angle;
    const float tail = 1.0F / 5040 - square * (1.0F / 362880);
    return angle * (1 - square * (1.0F / 6 - square * (1.0F / 120 - square * tail)));
}

float cosineOf(float angle)
{
    const float square = angle * angle;
    const float tail = 1.0F / 720 - square * (1.0F / 40320 - square * (1.0F / 3628800));
    return 1 - square * (0.5F - square * (1.0F / 24 - square * tail));
}

std::atomic<std::uint64_t> sequenceCount;

} // namespace

Draws::Draws() : m_key(randomBits(0, sequenceCount++)) {}

void Draws::renew()
{
    m_key = nextDrawKey(m_key);
}

void Draws::fillUniform(Index first, std::span<float> numbers) const
{
    const auto start = static_cast<std::uint32_t>(first);
    const auto count = static_cast<std::int32_t>(numbers.size());
    for (std::int32_t i = 0; i < count; ++i)
        numbers[i] = drawFraction(drawBits(m_key, start + i));
}

void Draws::fillNormal(Index first, std::span<float> numbers) const
{
    const auto start = static_cast<std::uint32_t>(first);
    const auto pairs = static_cast<std::int32_t>(numbers.size() / 2);
#pragma omp simd
    for (std::int32_t i = 0; i < pairs; ++i) {
        const NormalPair pair = normalPairAt(m_key, start + 2 * i);
        const float radius = pair.sign * std::sqrt(-2 * logarithm(pair.share));
        const float angle = pair.halfTurns * std::numbers::pi_v<float>;
        numbers[Index{2} * i] = radius * cosineOf(angle);
        numbers[Index{2} * i + 1] = radius * sineOf(angle);
    }
}

} // namespace layerbench::loops
