#include "backends/eigen/reductions/softmax.h"

#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/strips.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

void softmaxColumns(const Matrix& y, const Matrix& x)
{
    StripRow largest = rowOf(x, 0);
    for (Index i = 1; i < x.rows; ++i)
        largest = largest.max(rowOf(x, i));

    StripRow sum = StripRow::Zero(x.columns);
    for (Index i = 0; i < x.rows; ++i) {
        rowOf(y, i) = (rowOf(x, i) - largest).exp();
        sum += rowOf(y, i);
    }
    const StripRow factor = sum.inverse();
    for (Index i = 0; i < x.rows; ++i)
        rowOf(y, i) *= factor;
}

void differentiateSoftmaxColumns(const Matrix& gradient, const Matrix& upstream, const Matrix& y)
{
    StripRow expected = StripRow::Zero(y.columns);
    for (Index i = 0; i < y.rows; ++i)
        expected += rowOf(upstream, i) * rowOf(y, i);
    for (Index i = 0; i < y.rows; ++i)
        rowOf(gradient, i) = (rowOf(upstream, i) - expected) * rowOf(y, i);
}

class SoftmaxKernel : public Kernel
{
public:
    SoftmaxKernel(const ops::Softmax& op, const KernelTensors& tensors)
        : m_split(splitAround(tensors.output->shape(), op.axes)),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_strips(m_split, functionCost + 3)
    {
    }

    void forward() override
    {
        m_strips.run(
            [&](Range range, Index) {
                softmaxRows(rows(m_output.values, range), rows(m_input.values, range), 1, m_split.size);
            },
            [&](Strip& strip, Index) {
                strip.write(m_output.values, [&](const Matrix& y) { softmaxColumns(y, strip.read(m_input.values)); });
            });
    }

    void backward() override
    {
        m_strips.run(
            [&](Range range, Index) {
                differentiateSoftmaxRows(rows(m_input.gradient, range), rows(m_output.gradient, range),
                                         rows(m_output.values, range), 1);
            },
            [&](Strip& strip, Index) {
                strip.write(m_input.gradient, [&](const Matrix& gradient) {
                    differentiateSoftmaxColumns(gradient, strip.read(m_output.gradient), strip.read(m_output.values));
                });
            });
    }

    KernelName implementation() const override { return KernelName::composed("array maximum, exp, sum"); }

private:
    Matrix rows(float* tensor, Range range) const { return Matrix{tensor, m_split.outer, m_split.size}.rowsIn(range); }

    AxisSplit m_split;
    Operand m_input;
    Operand m_output;
    Strips m_strips;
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
