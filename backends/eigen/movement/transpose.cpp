#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/strided_view.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// A copy of a dense tensor with its axes in another order.
class Permutation
{
public:
    Permutation(const Shape& source, const std::vector<std::size_t>& axes)
    {
        const Shape strides = denseStrides(source);
        for (const std::size_t axis : axes) {
            if (source[axis] == 1)
                continue;
            if (m_sizes.empty() || m_sourceStrides.back() != strides[axis] * source[axis]) {
                m_sizes.push_back(1);
                m_sourceStrides.emplace_back();
            }
            m_sizes.back() *= source[axis];
            m_sourceStrides.back() = strides[axis];
        }
        m_view.emplace(m_sizes, m_sourceStrides);
        if (keepsRows())
            return;

        // What is left when the innermost axes of both tensors are taken out is a batch of matrices.
        m_targetStrides = denseStrides(m_sizes);
        const auto across = std::ranges::find(m_sourceStrides, 1) - m_sourceStrides.begin();
        m_target = {nullptr, m_sizes[across], m_sizes.back(), m_targetStrides[across]};
        m_source = {nullptr, m_target.rows, m_target.columns, m_sourceStrides.back(), true};
        m_sizes[across] = m_sizes.back() = 1;
    }

    bool keepsRows() const { return m_sizes.empty() || m_sourceStrides.back() == 1; }

    void run(float* target, float* source) const
    {
        if (keepsRows()) {
            Partition(m_view->size(), 1).run([&](Range part, Index) {
                m_view->copyOut(target + part.first, source, part);
            });
            return;
        }
        // A tile of each tensor stays in the first-level cache. Narrow matrices have long tiles.
        constexpr Index side = 32;
        const Index height = std::min(m_target.rows, side * divideRoundingUp(side, m_target.columns));
        const Index width = side * (side / std::min(side, height));
        const Index down = divideRoundingUp(m_target.rows, height);
        const Index across = divideRoundingUp(m_target.columns, width);
        Partition(elementCount(m_sizes) * down * across, height * std::min(width, m_target.columns))
            .forEach([&](Index tile, Index) {
                const Index matrix = tile / (down * across);
                const Index row = tile / across % down * height;
                const Index column = tile % across * width;
                const auto tileOf = [&](Matrix whole, float* tensor, const Shape& strides) {
                    whole.data = tensor + stridedOffset(matrix, m_sizes, strides);
                    return whole.rowsIn({row, std::min(height, whole.rows - row)})
                        .columnsIn({column, std::min(width, whole.columns - column)});
                };
                copyMatrix(tileOf(m_target, target, m_targetStrides), tileOf(m_source, source, m_sourceStrides));
            });
    }

private:
    Shape m_sizes; ///< of the target's axes, merged where the source has them side by side too
    Shape m_sourceStrides;
    Shape m_targetStrides;
    std::optional<StridedView> m_view;
    Matrix m_target;
    Matrix m_source;
};

std::vector<std::size_t> inverseOf(const std::vector<std::size_t>& axes)
{
    std::vector<std::size_t> inverse(axes.size());
    for (std::size_t i = 0; i < axes.size(); ++i)
        inverse[axes[i]] = i;
    return inverse;
}

class TransposeKernel : public Kernel
{
public:
    TransposeKernel(const ops::Transpose& op, const KernelTensors& tensors)
        : m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_forward(tensors.inputs[0]->shape(), op.axes),
          m_backward(tensors.output->shape(), inverseOf(op.axes))
    {
    }

    void forward() override { m_forward.run(m_output.values, m_input.values); }
    void backward() override { m_backward.run(m_input.gradient, m_output.gradient); }

    KernelName implementation() const override
    {
        return m_forward.keepsRows() ? KernelName::hostLoop("an array copy per row")
                                     : KernelName::hostLoop("packet transposes per tile");
    }

private:
    Operand m_input;
    Operand m_output;
    Permutation m_forward;
    Permutation m_backward;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Transpose& op, const KernelTensors& tensors)
{
    return std::make_unique<TransposeKernel>(op, tensors);
}

} // namespace layerbench::eigen
