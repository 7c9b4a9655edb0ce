#include "core/stats/linear_belief.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace layerbench {

LinearBelief::LinearBelief(std::span<const Normal> weights) : m_covariances(weights.size() * weights.size())
{
    for (const Normal& weight : weights) {
        m_covariances[m_means.size() * (weights.size() + 1)] = weight.variance;
        m_means.push_back(weight.mean);
    }
}

double LinearBelief::covarianceWith(std::size_t weight, std::span<const double> factors) const
{
    return std::inner_product(factors.begin(), factors.end(), &m_covariances[weight * factors.size()], 0.0);
}

LinearBelief::Normal LinearBelief::predict(std::span<const double> factors) const
{
    Normal sum;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        sum.mean += factors[i] * m_means[i];
        sum.variance += factors[i] * covarianceWith(i, factors);
    }
    return {sum.mean, std::max(sum.variance, 0.0)};
}

double LinearBelief::observe(std::span<const double> factors, Normal seen)
{
    const Normal expected = predict(factors);
    const double surprise = seen.mean - expected.mean;
    const double variance = expected.variance + seen.variance;
    std::vector<double> gains(factors.size());
    for (std::size_t i = 0; i < gains.size(); ++i)
        gains[i] = covarianceWith(i, factors) / variance;
    for (std::size_t i = 0; i < gains.size(); ++i) {
        m_means[i] += gains[i] * surprise;
        for (std::size_t j = 0; j < gains.size(); ++j)
            m_covariances[i * gains.size() + j] -= gains[i] * gains[j] * variance;
    }
    return -(std::log(variance) + surprise * surprise / variance) / 2;
}

} // namespace layerbench
