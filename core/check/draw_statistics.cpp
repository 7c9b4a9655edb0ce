#include "core/check/draw_statistics.h"

#include "core/graph/seeded_data.h"
#include "core/text/message.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace layerbench {
namespace {

/// Terms whose mean should be zero.
struct CentredSum
{
    std::string name;
    double variance = 1;
    double largest = 0;
    double sum = 0;
    double count = 0;

    void add(double term)
    {
        sum += term;
        ++count;
    }

    /// Bernstein's bound, which also holds where events are so rare that the sum is far from normal.
    double allowedSum() const
    {
        constexpr double exponent = 18; // the odds of exceeding it are below 2 exp(-18)
        return std::sqrt(2 * exponent * variance * count) + 2 * exponent * largest / 3;
    }
};

/// The position one further along the axis, if there is one.
std::optional<Index> nextAlong(const Shape& shape, std::size_t axis, Index position)
{
    const Index stride = elementCount(std::span(shape).subspan(axis + 1));
    return position / stride % shape[axis] + 1 < shape[axis] ? std::optional(position + stride) : std::nullopt;
}

CentredSum correlationAlong(const Draws& draws, std::size_t axis, double largestProduct)
{
    CentredSum statistic{Message("correlation along axis %1").arg(axis), 1, largestProduct};
    const std::size_t perCall = draws.chosen.size();
    for (std::size_t i = 0; i < perCall; ++i) {
        const auto [next, end] =
            std::ranges::equal_range(draws.chosen, nextAlong(draws.shape, axis, draws.chosen[i]).value_or(-1));
        for (std::size_t first = 0; next != end && first < draws.values.size(); first += perCall)
            statistic.add(draws.values[first + i] * draws.values[first + (next - draws.chosen.begin())]);
    }
    return statistic;
}

} // namespace

StandardDistribution StandardDistribution::normal()
{
    return {4, 3, std::erf(std::sqrt(0.5))};
}

StandardDistribution StandardDistribution::uniform()
{
    return {std::sqrt(3), 1.8};
}

StandardDistribution StandardDistribution::coin(double probability)
{
    const double variance = probability * (1 - probability);
    return {std::max(probability, 1 - probability) / std::sqrt(variance), 1 / variance - 3};
}

std::optional<std::string> faultOfDraws(const Draws& draws, const StandardDistribution& distribution)
{
    const double largestProduct = distribution.largest * distribution.largest;
    const double within = distribution.shareWithinOne.value_or(0);
    CentredSum mean{"mean", 1, distribution.largest};
    CentredSum variance{"variance", std::max(distribution.fourthMoment - 1, 0.0), largestProduct};
    CentredSum shape{"share within one deviation", within * (1 - within), 1};
    CentredSum betweenCalls{"correlation between calls", 1, largestProduct};
    for (std::size_t i = 0; i < draws.values.size(); ++i) {
        const double value = draws.values[i];
        mean.add(value);
        variance.add(value * value - 1);
        if (distribution.shareWithinOne)
            shape.add((std::abs(value) < 1 ? 1 : 0) - within);
        if (i >= draws.chosen.size())
            betweenCalls.add(value * draws.values[i - draws.chosen.size()]);
    }
    std::vector statistics{betweenCalls, mean, variance, shape};
    for (std::size_t axis = 0; axis < draws.shape.size(); ++axis)
        statistics.push_back(correlationAlong(draws, axis, largestProduct));

    for (const CentredSum& statistic : statistics) {
        if (std::abs(statistic.sum) > statistic.allowedSum() || std::isnan(statistic.sum)) {
            return Message("Over %1 standardised draws, their %2 is off by %3, where chance allows %4.")
                .arg(draws.values.size(), statistic.name, scientificText(std::abs(statistic.sum) / statistic.count),
                     scientificText(statistic.allowedSum() / statistic.count));
        }
    }
    return std::nullopt;
}

std::vector<Index> chooseDraws(const Shape& shape, Index most)
{
    const Index total = elementCount(shape);
    if (total <= most) {
        std::vector<Index> all(total);
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    std::set<Index> chosen{total - 1};
    for (std::uint64_t draw = 0; std::ssize(chosen) < most; ++draw) {
        const auto position = static_cast<Index>(randomBits(seedOf(SeedStream::Examples), draw) % total);
        chosen.insert(position);
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            chosen.insert(nextAlong(shape, axis, position).value_or(position));
    }
    return {chosen.begin(), chosen.end()};
}

} // namespace layerbench
