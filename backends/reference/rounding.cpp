#include "backends/reference/rounding.h"

#include "backends/reference/matrix.h"
#include "core/graph/seeded_data.h"

#include <algorithm>
#include <cmath>

namespace layerbench::reference {
namespace {

/// What single precision misses a product's ordinary result by.
constexpr double summing = 0x1p-20;

template <typename... Kinds>
bool isAnyOf(const Op& op)
{
    return (std::holds_alternative<Kinds>(op) || ...);
}

double seededSign(std::uint64_t seed, std::size_t position)
{
    return randomBits(seed, position) % 2 == 0 ? 1 : -1;
}

/// Of storing a number in a type that is narrower than f32.
double storingError(DataType type)
{
    return type == DataType::F32 ? 0 : spacingOf(type) / 4;
}

/// Each addition is off by about a fifth of a spacing, relative to the sum so far. These errors add up as a random
/// walk does.
double summingError(DataType accumulator, double terms)
{
    constexpr double largest = 1.0 / 12;
    return std::min(spacingOf(accumulator) / 5 * std::sqrt(std::max(terms - 1, 0.0)), largest);
}

} // namespace

void addRounding(const Op& op, std::span<double> numbers, DataType type, std::uint64_t seed)
{
    using namespace ops;
    if (isAnyOf<Reshape, Pad, Transpose, Concatenate, MaxPool, Gather>(op))
        return;
    // A sum is off by a share of its terms, however small it is.
    const bool sums = !isAnyOf<Unary, Affine, Rectifier, ops::Elu, ParametricRelu, Binary, Softmax>(op);
    const double floor = sums ? (summing + storingError(type)) * rootMeanSquare(numbers) : 0;
    const double share = std::max(storingError(type), spacingOf(DataType::F32));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] += seededSign(seed, i) * std::max(floor, share * std::abs(numbers[i]));
}

void addStateRounding(std::span<double> state, DataType type, std::uint64_t seed)
{
    const double share = std::max(storingError(type), summing);
    for (std::size_t i = 0; i < state.size(); ++i)
        state[i] *= 1 + seededSign(seed, i) * share;
}

void addSumRounding(std::span<double> sums, const LongSum& sum, DataType type, std::uint64_t seed)
{
    const double share = summingError(sum.mayBeInHalfType ? storedAs(type) : DataType::F32, sum.terms);
    // A sum that ends near zero was not that small on the way.
    const double typical = std::max(rootMeanSquare(sums), sum.typicalSize);
    for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] += seededSign(seed, i) * share * std::max(typical, std::abs(sums[i]));
}

void addStatisticsRounding(std::span<double> sums, std::span<const float> plainSums, Index terms)
{
    Numbers errors(sums.size());
    std::ranges::transform(sums, plainSums, errors.begin(),
                           [](double exact, float plain) { return std::abs(exact - plain); });
    // Another order of the terms gives each sum another error of the same typical size.
    const double typical = rootMeanSquare(errors);
    const double share = summingError(DataType::F32, static_cast<double>(terms));
    for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] += seededSign(0, i) * std::max({errors[i], typical, share * std::abs(sums[i])});
}

} // namespace layerbench::reference
