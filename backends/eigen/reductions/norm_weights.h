/// The optional gamma and beta of a normalization, which follow its first input.
#pragma once

#include "backends/eigen/arrays/buffers.h"

namespace layerbench::eigen {

/// Ones and zeros stand in for those that are missing.
class NormWeights
{
public:
    NormWeights(const auto& op, const KernelTensors& tensors, Index size)
        : m_ones(op.scale ? 0 : size, 1),
          m_zeros(op.center ? 0 : size),
          m_gamma(op.scale ? inputOf(tensors, 1) : m_ones.asOperand()),
          m_beta(op.center ? inputOf(tensors, op.scale ? 2 : 1) : m_zeros.asOperand())
    {
    }
    NormWeights(const NormWeights&) = delete;
    NormWeights& operator=(const NormWeights&) = delete;
    ~NormWeights() = default;

    const Operand& gamma() const { return m_gamma; }
    const Operand& beta() const { return m_beta; }

private:
    Buffer m_ones;
    Buffer m_zeros;
    Operand m_gamma;
    Operand m_beta;
};

/// The gradients of gamma and beta, as each share of a partition sums them.
class NormWeightSums
{
public:
    NormWeightSums(const Partition& partition, Index size)
        : m_shares(partition.shares()), m_gamma(partition, size), m_beta(partition, size)
    {
    }

    float* gamma(Index share) const { return m_gamma.of(share); }
    float* beta(Index share) const { return m_beta.of(share); }

    /// Clears the sums, calls `work()` to add to them, and writes the gradients that `weights` has.
    template <typename Work>
    void collect(const NormWeights& weights, const Work& work) const
    {
        for (Index share = 0; share < m_shares; ++share) {
            m_gamma.cleared(share);
            m_beta.cleared(share);
        }
        work();
        m_gamma.sumInto(weights.gamma().gradient);
        m_beta.sumInto(weights.beta().gradient);
    }

private:
    Index m_shares;
    Scratch m_gamma;
    Scratch m_beta;
};

} // namespace layerbench::eigen
