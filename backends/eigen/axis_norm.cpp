#include "backends/eigen/buffers.h"
#include "backends/eigen/kernels.h"
#include "backends/eigen/strips.h"

namespace layerbench::eigen {
namespace {

constexpr Index passesPerElement = 3;

class AxisNormKernel : public Kernel
{
public:
    AxisNormKernel(const ops::AxisNorm& op, const KernelTensors& tensors)
        : m_split(splitAround(tensors.output->shape(), op.axes)),
          m_epsilon(op.epsilon),
          m_ones(m_split.size, 1),
          m_zeros(m_split.size),
          m_input(inputOf(tensors, 0)),
          m_gamma(op.scale ? inputOf(tensors, 1) : Operand{m_ones.data()}),
          m_beta(op.center ? inputOf(tensors, op.scale ? 2 : 1) : Operand{m_zeros.data()}),
          m_output(outputOf(tensors)),
          m_strips(Strip::countIn(m_split), passesPerElement * Strip::elementsIn(m_split)),
          m_means(m_split.outer * m_split.inner),
          m_inverseDeviations(m_split.outer * m_split.inner),
          m_gammaSums(m_strips, tensors.training() ? m_split.size : 0),
          m_betaSums(m_strips, tensors.training() ? m_split.size : 0)
    {
    }

    void forward() override
    {
        m_strips.forEach([&](Index number, Index) {
            if (m_split.inner == 1)
                normalizeRow(number);
            else
                normalize(Strip(m_split, number));
        });
    }

    void backward() override
    {
        m_strips.run([&](Range strips, Index share) {
            Array gammaSums = row(m_gammaSums.cleared(share));
            Array betaSums = row(m_betaSums.cleared(share));
            for (Index number = strips.first; number < strips.end(); ++number) {
                if (m_split.inner == 1)
                    differentiateRow(number, gammaSums, betaSums);
                else
                    differentiate(Strip(m_split, number), gammaSums, betaSums);
            }
        });
        if (m_gamma.gradient)
            m_gammaSums.sumInto(m_gamma.gradient);
        if (m_beta.gradient)
            m_betaSums.sumInto(m_beta.gradient);
    }

    std::string implementation() const override { return "composed: array sums, array expression"; }

private:
    Array row(float* tensor, Index number = 0) const { return {tensor + number * m_split.size, m_split.size}; }
    float sampleSize() const { return m_split.size; }

    void normalizeRow(Index number)
    {
        const Array x = row(m_input.values, number);
        const float mean = x.mean();
        const float inverseDeviation = 1 / std::sqrt((x - mean).square().mean() + m_epsilon);
        row(m_output.values, number) = (x - mean) * inverseDeviation * row(m_gamma.values) + row(m_beta.values);
        m_means.data()[number] = mean;
        m_inverseDeviations.data()[number] = inverseDeviation;
    }

    void differentiateRow(Index number, Array& gammaSums, Array& betaSums)
    {
        const float inverseDeviation = m_inverseDeviations.data()[number];
        const Array upstream = row(m_output.gradient, number);
        const auto normalized = (row(m_input.values, number) - m_means.data()[number]) * inverseDeviation;
        // Stored, so that it cancels exactly against its mean: a fused multiply-add would keep its rounding error.
        Array gradient = row(m_input.gradient, number);
        gradient = upstream * row(m_gamma.values);
        gradient = (gradient - gradient.mean() - normalized * (gradient * normalized).mean()) * inverseDeviation;
        gammaSums += upstream * normalized;
        betaSums += upstream;
    }

    void normalize(const Strip& strip)
    {
        StripRow mean = StripRow::Zero(strip.width());
        for (Index i = 0; i < m_split.size; ++i)
            mean += strip.row(m_input.values, i);
        mean /= sampleSize();

        StripRow squares = StripRow::Zero(strip.width());
        for (Index i = 0; i < m_split.size; ++i)
            squares += (strip.row(m_input.values, i) - mean).square();
        const StripRow inverseDeviation = (squares / sampleSize() + m_epsilon).rsqrt();

        for (Index i = 0; i < m_split.size; ++i) {
            strip.row(m_output.values, i) =
                (strip.row(m_input.values, i) - mean) * inverseDeviation * m_gamma.values[i] + m_beta.values[i];
        }
        strip.perColumn(m_means.data()) = mean;
        strip.perColumn(m_inverseDeviations.data()) = inverseDeviation;
    }

    void differentiate(const Strip& strip, Array& gammaSums, Array& betaSums)
    {
        const Array mean = strip.perColumn(m_means.data());
        const Array inverseDeviation = strip.perColumn(m_inverseDeviations.data());
        const auto normalized = [&](Index i) { return (strip.row(m_input.values, i) - mean) * inverseDeviation; };

        StripRow drift = StripRow::Zero(strip.width());
        StripRow slope = StripRow::Zero(strip.width());
        for (Index i = 0; i < m_split.size; ++i) {
            const Array upstream = strip.row(m_output.gradient, i);
            Array gradient = strip.row(m_input.gradient, i);
            gradient = upstream * m_gamma.values[i];
            drift += gradient;
            slope += gradient * normalized(i);
            gammaSums[i] += (upstream * normalized(i)).sum();
            betaSums[i] += upstream.sum();
        }
        drift /= sampleSize();
        slope /= sampleSize();
        for (Index i = 0; i < m_split.size; ++i) {
            Array gradient = strip.row(m_input.gradient, i);
            gradient = (gradient - drift - normalized(i) * slope) * inverseDeviation;
        }
    }

    AxisSplit m_split;
    float m_epsilon;
    Buffer m_ones;  ///< stand in for a missing gamma
    Buffer m_zeros; ///< and for a missing beta
    Operand m_input;
    Operand m_gamma;
    Operand m_beta;
    Operand m_output;
    Partition m_strips;
    Buffer m_means;
    Buffer m_inverseDeviations;
    Scratch m_gammaSums;
    Scratch m_betaSums;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::AxisNorm& op, const KernelTensors& tensors)
{
    return std::make_unique<AxisNormKernel>(op, tensors);
}

} // namespace layerbench::eigen
