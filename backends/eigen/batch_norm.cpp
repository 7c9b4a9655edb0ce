#include "backends/eigen/channels.h"
#include "backends/eigen/kernels.h"

namespace layerbench::eigen {
namespace {

class BatchNormKernel : public Kernel
{
public:
    BatchNormKernel(const ops::BatchNorm& op, const KernelTensors& tensors)
        : m_split(splitAround(tensors.output->shape(), {op.axis})),
          m_epsilon(op.epsilon),
          m_training(tensors.training()),
          m_input(inputOf(tensors, 0)),
          m_gamma(op.scale ? inputOf(tensors, 1) : Operand{}),
          m_beta(op.center ? inputOf(tensors, op.scale ? 2 : 1) : Operand{}),
          m_movingMean(inputOf(tensors, tensors.inputs.size() - 2).values),
          m_movingVariance(inputOf(tensors, tensors.inputs.size() - 1).values),
          m_output(outputOf(tensors)),
          m_channels(m_split, m_training ? 2 : 0)
    {
    }

    void forward() override
    {
        if (m_training) {
            measure();
        } else {
            perChannel(m_mean) = perChannel(m_movingMean);
            perChannel(m_inverseDeviation) = (perChannel(m_movingVariance) + m_epsilon).rsqrt();
        }
        perChannel(m_factor) = perChannel(m_inverseDeviation);
        if (m_gamma.values)
            perChannel(m_factor) *= perChannel(m_gamma.values);
        if (m_beta.values)
            perChannel(m_offset) = perChannel(m_beta.values);
        for (const Buffer* coefficients : {&m_mean, &m_factor, &m_offset})
            m_channels.spread(*coefficients);

        m_channels.forEachRun([&](const auto& run) {
            run.of(m_output.values) = centered(run) * run.coefficient(m_factor) + run.coefficient(m_offset);
        });
    }

    void backward() override
    {
        m_channels.accumulate([&](const auto& run) {
            run.addTo(0, run.of(m_output.gradient));
            run.addTo(1, run.of(m_output.gradient) * centered(run));
        });
        m_channels.readSum(0, m_drift.data());
        m_channels.readSum(1, m_slope.data());
        perChannel(m_slope) *= perChannel(m_inverseDeviation);
        if (m_beta.gradient)
            perChannel(m_beta.gradient) = perChannel(m_drift);
        if (m_gamma.gradient)
            perChannel(m_gamma.gradient) = perChannel(m_slope);

        perChannel(m_drift) /= sampleSize();
        perChannel(m_slope) *= perChannel(m_inverseDeviation) / sampleSize();
        m_channels.spread(m_drift);
        m_channels.spread(m_slope);
        m_channels.forEachRun([&](const auto& run) {
            run.of(m_input.gradient) =
                (run.of(m_output.gradient) - run.coefficient(m_drift) - centered(run) * run.coefficient(m_slope)) *
                run.coefficient(m_factor);
        });
    }

    std::string implementation() const override
    {
        return m_training ? "composed: array sums, array expression" : "composed: an array expression per row";
    }

private:
    Array perChannel(float* values) const { return {values, m_split.size}; }
    Array perChannel(const Buffer& values) const { return perChannel(values.data()); }
    float sampleSize() const { return m_split.outer * m_split.inner; }

    template <typename Run>
    auto centered(const Run& run) const
    {
        return run.of(m_input.values) - run.coefficient(m_mean);
    }

    /// One pass gives both moments. They are taken about each channel's first element, so that they do not cancel.
    void measure()
    {
        const StridedArray firsts(m_input.values, m_split.size, Eigen::InnerStride<>(m_split.inner));
        perChannel(m_mean) = firsts;
        m_channels.spread(m_mean);
        m_channels.accumulate([&](const auto& run) {
            run.addTo(0, centered(run));
            run.addTo(1, centered(run).square());
        });
        m_channels.readSum(0, m_factor.data());
        m_channels.readSum(1, m_inverseDeviation.data());
        const auto shift = perChannel(m_factor) / sampleSize();
        const auto variance = (perChannel(m_inverseDeviation) / sampleSize() - shift.square()).max(0.0F);
        perChannel(m_mean) = firsts + shift;
        perChannel(m_inverseDeviation) = (variance + m_epsilon).rsqrt();
    }

    AxisSplit m_split;
    float m_epsilon;
    bool m_training;
    Operand m_input;
    Operand m_gamma;
    Operand m_beta;
    float* m_movingMean;
    float* m_movingVariance;
    Operand m_output;
    Channels m_channels;
    Buffer m_mean = m_channels.makeCoefficients();
    Buffer m_inverseDeviation = m_channels.makeCoefficients();
    Buffer m_factor = m_channels.makeCoefficients();
    Buffer m_offset = m_channels.makeCoefficients();
    Buffer m_drift = m_channels.makeCoefficients(); ///< the part of the upstream gradient that the mean absorbs
    Buffer m_slope = m_channels.makeCoefficients(); ///< and the variance, per unit of the centered input
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::BatchNorm& op, const KernelTensors& tensors)
{
    return std::make_unique<BatchNormKernel>(op, tensors);
}

} // namespace layerbench::eigen
