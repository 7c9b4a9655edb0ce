#include "backends/eigen/arrays/strips.h"
#include "backends/eigen/reductions/norm_weights.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

constexpr Index passesPerElement = 3;

class AxisNormKernel : public Kernel
{
public:
    AxisNormKernel(const ops::AxisNorm& op, const KernelTensors& tensors)
        : m_split(splitAround(tensors.output->shape(), op.axes)),
          m_epsilon(op.epsilon),
          m_centers(op.kind == ops::AxisNorm::Kind::Standard),
          m_divisor(op.kind == ops::AxisNorm::Kind::UnitLength ? 1 : m_split.size),
          m_input(inputOf(tensors, 0)),
          m_weights(op, tensors, m_split.size),
          m_output(outputOf(tensors)),
          m_strips(m_split, passesPerElement),
          m_means(tensors.training() ? m_split.outer * m_split.inner : 0),
          m_inverseDeviations(tensors.training() ? m_split.outer * m_split.inner : 0),
          m_sums(m_strips.pieces(), tensors.training() ? m_split.size : 0)
    {
    }

    void forward() override
    {
        m_strips.run(
            [&](Range rows, Index) {
                for (Index number = rows.first; number < rows.end(); ++number)
                    normalizeRow(number);
            },
            [&](Strip& strip, Index) { strip.write(m_output.values, [&](const Matrix& y) { normalize(y, strip); }); });
    }

    void backward() override
    {
        m_sums.collect(m_weights, [&] {
            m_strips.run(
                [&](Range rows, Index share) {
                    for (Index number = rows.first; number < rows.end(); ++number)
                        differentiateRow(number, share);
                },
                [&](Strip& strip, Index share) { differentiateStrip(strip, share); });
        });
    }

    KernelName implementation() const override { return KernelName::composed("array sums, array expression"); }

private:
    Array row(float* tensor, Index number = 0) const { return {tensor + number * m_split.size, m_split.size}; }
    float* gamma() const { return m_weights.gamma().values; }
    float* beta() const { return m_weights.beta().values; }

    void normalizeRow(Index number) const
    {
        const Array x = row(m_input.values, number);
        const float mean = m_centers ? x.mean() : 0;
        const float inverseDeviation = 1 / std::sqrt((x - mean).square().sum() / m_divisor + m_epsilon);
        row(m_output.values, number) = (x - mean) * inverseDeviation * row(gamma()) + row(beta());
        if (m_output.gradient) {
            m_means.data()[number] = mean;
            m_inverseDeviations.data()[number] = inverseDeviation;
        }
    }

    void differentiateRow(Index number, Index share) const
    {
        const float inverseDeviation = m_inverseDeviations.data()[number];
        const Array upstream = row(m_output.gradient, number);
        const auto normalized = (row(m_input.values, number) - m_means.data()[number]) * inverseDeviation;
        if (m_weights.gamma().gradient)
            row(m_sums.gamma(share)) += upstream * normalized;
        if (m_weights.beta().gradient)
            row(m_sums.beta(share)) += upstream;
        if (!m_input.gradient)
            return;
        // Stored, so that it cancels exactly against its mean: a fused multiply-add would keep its rounding error.
        Array gradient = row(m_input.gradient, number);
        gradient = upstream * row(gamma());
        const float drift = m_centers ? gradient.mean() : 0;
        const float slope = (gradient * normalized).sum() / m_divisor;
        gradient = (gradient - drift - normalized * slope) * inverseDeviation;
    }

    void normalize(const Matrix& y, Strip& strip) const
    {
        const Matrix x = strip.read(m_input.values);
        StripRow mean = StripRow::Zero(x.columns);
        for (Index i = 0; m_centers && i < x.rows; ++i)
            mean += rowOf(x, i);
        mean /= m_divisor;

        StripRow squares = StripRow::Zero(x.columns);
        for (Index i = 0; i < x.rows; ++i)
            squares += (rowOf(x, i) - mean).square();
        const StripRow inverseDeviation = (squares / m_divisor + m_epsilon).rsqrt();

        for (Index i = 0; i < x.rows; ++i)
            rowOf(y, i) = (rowOf(x, i) - mean) * inverseDeviation * gamma()[i] + beta()[i];
        if (m_output.gradient) {
            strip.perColumn(m_means.data()) = mean;
            strip.perColumn(m_inverseDeviations.data()) = inverseDeviation;
        }
    }

    void differentiateStrip(Strip& strip, Index share) const
    {
        const Matrix x = strip.read(m_input.values);
        const Matrix upstream = strip.read(m_output.gradient);
        const Array mean = strip.perColumn(m_means.data());
        const Array inverseDeviation = strip.perColumn(m_inverseDeviations.data());
        const auto normalized = [&](Index i) { return (rowOf(x, i) - mean) * inverseDeviation; };
        for (Index i = 0; m_weights.gamma().gradient && i < x.rows; ++i)
            m_sums.gamma(share)[i] += (rowOf(upstream, i) * normalized(i)).sum();
        for (Index i = 0; m_weights.beta().gradient && i < x.rows; ++i)
            m_sums.beta(share)[i] += rowOf(upstream, i).sum();
        if (!m_input.gradient)
            return;

        strip.write(m_input.gradient, [&](const Matrix& gradient) {
            StripRow drift = StripRow::Zero(x.columns);
            StripRow slope = StripRow::Zero(x.columns);
            for (Index i = 0; i < x.rows; ++i) {
                rowOf(gradient, i) = rowOf(upstream, i) * gamma()[i];
                if (m_centers)
                    drift += rowOf(gradient, i);
                slope += rowOf(gradient, i) * normalized(i);
            }
            drift /= m_divisor;
            slope /= m_divisor;
            for (Index i = 0; i < x.rows; ++i)
                rowOf(gradient, i) = (rowOf(gradient, i) - drift - normalized(i) * slope) * inverseDeviation;
        });
    }

    AxisSplit m_split;
    float m_epsilon;
    bool m_centers;
    float m_divisor; ///< of the sums along the axis
    Operand m_input;
    NormWeights m_weights;
    Operand m_output;
    Strips m_strips;
    Buffer m_means;
    Buffer m_inverseDeviations;
    NormWeightSums m_sums;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::AxisNorm& op, const KernelTensors& tensors)
{
    return std::make_unique<AxisNormKernel>(op, tensors);
}

} // namespace layerbench::eigen
