#include "backends/loops/random.h"

#include "core/graph/seeded_data.h"

#include <atomic>
#include <bit>
#include <cmath>
#include <numbers>

namespace layerbench::loops {
namespace {

/// Three rounds of multiplying and folding, with MurmurHash3's multipliers. They take 32 bits, since AVX2 multiplies
/// no wider lanes. Half of the key enters after the first round, so that two keys give no shifted copies of each other.
std::uint32_t bitsAt(std::uint64_t key, std::uint32_t position)
{
    std::uint32_t bits = position + static_cast<std::uint32_t>(key);
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU + static_cast<std::uint32_t>(key >> 32);
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    return bits ^ (bits >> 15);
}

float fractionOf(std::uint32_t bits)
{
    return static_cast<float>(static_cast<std::int32_t>(bits >> 8)) * 0x1p-24F;
}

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

Draws::Draws() : m_seed(randomBits(0, sequenceCount++)) {}

void Draws::renew()
{
    m_key = randomBits(m_seed, m_renewals++);
}

void Draws::fillUniform(Index first, std::span<float> numbers) const
{
    const auto start = static_cast<std::uint32_t>(first);
    const auto count = static_cast<std::int32_t>(numbers.size());
    for (std::int32_t i = 0; i < count; ++i)
        numbers[i] = fractionOf(bitsAt(m_key, start + i));
}

/// The Box-Muller transform, on half of the circle and with a random sign.
void Draws::fillNormal(Index first, std::span<float> numbers) const
{
    const auto start = static_cast<std::uint32_t>(first);
    const auto pairs = static_cast<std::int32_t>(numbers.size() / 2);
#pragma omp simd
    for (std::int32_t i = 0; i < pairs; ++i) {
        const float radius = std::sqrt(-2 * logarithm(1 - fractionOf(bitsAt(m_key, start + i))));
        const std::uint32_t bits = bitsAt(m_key, start + pairs + i);
        const float angle = (fractionOf(bits) - 0.5F) * std::numbers::pi_v<float>;
        const float signedRadius = (bits & 1) != 0 ? radius : -radius;
        numbers[i] = signedRadius * cosineOf(angle);
        numbers[pairs + i] = signedRadius * sineOf(angle);
    }
}

} // namespace layerbench::loops
