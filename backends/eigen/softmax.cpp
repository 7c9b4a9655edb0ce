#include "backends/eigen/softmax.h"

#include "backends/eigen/buffers.h"
#include "backends/eigen/kernels.h"
#include "backends/eigen/strips.h"

namespace layerbench::eigen {
namespace {

constexpr Index costPerElement = functionCost + 3;

Array rowOf(const Matrix& matrix, Index row)
{
    return {matrix.row(row), matrix.columns};
}

class SoftmaxKernel : public Kernel
{
public:
    SoftmaxKernel(const ops::Softmax& op, const KernelTensors& tensors)
        : m_split(splitAround(tensors.output->shape(), op.axes)),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_strips(Strip::countIn(m_split), costPerElement * Strip::elementsIn(m_split))
    {
    }

    void forward() override
    {
        if (m_split.inner > 1) {
            m_strips.forEach([&](Index number, Index) { normalize(Strip(m_split, number)); });
            return;
        }
        m_strips.run([&](Range range, Index) {
            softmaxRows(rows(m_output.values, range), rows(m_input.values, range), 1, m_split.size);
        });
    }

    void backward() override
    {
        if (m_split.inner > 1) {
            m_strips.forEach([&](Index number, Index) { differentiate(Strip(m_split, number)); });
            return;
        }
        m_strips.run([&](Range range, Index) {
            differentiateSoftmaxRows(rows(m_input.gradient, range), rows(m_output.gradient, range),
                                     rows(m_output.values, range), 1);
        });
    }

    std::string implementation() const override { return "composed: array maximum, exp, sum"; }

private:
    Matrix rows(float* tensor, Range range) const { return Matrix{tensor, m_split.outer, m_split.size}.rowsIn(range); }

    void normalize(const Strip& strip) const
    {
        StripRow largest = strip.row(m_input.values, 0);
        for (Index i = 1; i < m_split.size; ++i)
            largest = largest.max(strip.row(m_input.values, i));

        StripRow sum = StripRow::Zero(strip.width());
        for (Index i = 0; i < m_split.size; ++i) {
            strip.row(m_output.values, i) = (strip.row(m_input.values, i) - largest).exp();
            sum += strip.row(m_output.values, i);
        }
        const StripRow factor = sum.inverse();
        for (Index i = 0; i < m_split.size; ++i)
            strip.row(m_output.values, i) *= factor;
    }

    void differentiate(const Strip& strip) const
    {
        StripRow expected = StripRow::Zero(strip.width());
        for (Index i = 0; i < m_split.size; ++i)
            expected += strip.row(m_output.gradient, i) * strip.row(m_output.values, i);
        for (Index i = 0; i < m_split.size; ++i) {
            strip.row(m_input.gradient, i) =
                (strip.row(m_output.gradient, i) - expected) * strip.row(m_output.values, i);
        }
    }

    AxisSplit m_split;
    Operand m_input;
    Operand m_output;
    Partition m_strips;
};

} // namespace

void softmaxRows(const Matrix& probabilities, const Matrix& scores, float scale, Index visible)
{
    const auto visibleIn = [&](const Matrix& matrix, Index row) {
        return Array(matrix.row(row), std::min(visible + row, matrix.columns));
    };
    forEachBlock({0, scores.rows}, divideRoundingUp(cachedElements, scores.columns), [&](Range block) {
        for (Index row = block.first; row < block.end(); ++row)
            rowOf(probabilities, row) = (rowOf(scores, row) - visibleIn(scores, row).maxCoeff()) * scale;

        // One exp for several rows: row by row, the ragged ends would be scalar calls.
        Array exponentials(probabilities.row(block.first), block.count * scores.columns);
        exponentials = exponentials.exp();

        for (Index row = block.first; row < block.end(); ++row) {
            Array kept = visibleIn(probabilities, row);
            kept *= 1 / kept.sum();
            std::fill(kept.data() + kept.size(), kept.data() + scores.columns, 0.0F);
        }
    });
}

void differentiateSoftmaxRows(const Matrix& scoreGradient, const Matrix& upstream, const Matrix& probabilities,
                              float scale)
{
    for (Index row = 0; row < upstream.rows; ++row) {
        const float expected = (rowOf(upstream, row) * rowOf(probabilities, row)).sum();
        rowOf(scoreGradient, row) = (rowOf(upstream, row) - expected) * rowOf(probabilities, row) * scale;
    }
}

std::unique_ptr<Kernel> makeKernel(const ops::Softmax& op, const KernelTensors& tensors)
{
    return std::make_unique<SoftmaxKernel>(op, tensors);
}

} // namespace layerbench::eigen
