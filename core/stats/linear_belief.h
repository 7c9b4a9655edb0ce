/// Bayesian linear regression with a known noise: a normal belief about the weights, which each observation sharpens.
#pragma once

#include <span>
#include <vector>

namespace layerbench {

class LinearBelief
{
public:
    struct Normal
    {
        double mean = 0;
        double variance = 0;
    };

    /// The weights start independent of each other.
    explicit LinearBelief(std::span<const Normal> weights);

    /// Of the weighted sum of `factors`.
    Normal predict(std::span<const double> factors) const;
    /// Learns that this sum was seen as `seen`, whose variance must be above zero. Gives the logarithm of how likely
    /// that was, up to a constant.
    double observe(std::span<const double> factors, Normal seen);

private:
    double covarianceWith(std::size_t weight, std::span<const double> factors) const;

    std::vector<double> m_means;
    std::vector<double> m_covariances; ///< row by row
};

} // namespace layerbench
