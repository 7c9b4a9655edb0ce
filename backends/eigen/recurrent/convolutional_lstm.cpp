#include "backends/eigen/recurrent/cells.h"
#include "backends/eigen/steps/kernels.h"
#include "backends/eigen/windows/patch_products.h"

namespace layerbench::eigen {
namespace {

/// The shape of one step of the sums, with so many channels.
Shape stepShapeOf(const KernelTensors& tensors, Index channels)
{
    Shape shape = tensors.inputs[0]->shape();
    shape.erase(shape.begin() + 1);
    shape.back() = channels;
    return shape;
}

/// The cells' rows are the pixels of all examples. They take each tile of the state's convolution as it is finished.
class ConvolutionalLstmKernel : public Kernel
{
public:
    ConvolutionalLstmKernel(const ops::ConvolutionalLstm& op, const KernelTensors& tensors)
        : m_op(op),
          m_width(tensors.inputs[0]->shape().back()),
          m_patches(op.window, 1, stepShapeOf(tensors, m_width / 4), stepShapeOf(tensors, m_width)),
          m_sizes{m_patches.rows(), tensors.inputs[0]->shape()[1], m_width / 4, tensors.training()},
          m_pixelsPerExample(m_sizes.rows / tensors.output->shape()[0]),
          m_kernelSize(tensors.inputs[1]->size()),
          m_input(inputOf(tensors, 0)),
          m_kernel(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_product(m_patches, m_width, m_kernel.values, tensors.isConstant(1))
    {
        if (tensors.training())
            m_scatter.emplace(m_patches, m_width, m_kernel.values, false);
        if (m_kernel.gradient)
            m_correlation.emplace(m_patches, m_width);
    }

    void forward() override
    {
        m_product.refreshKernel();
        m_pixels.inBlocks(pixelsPerBlock, [&](Range pixels, Index) {
            fillRows(sumsOf(pixels), nullptr);
            advance({0, pixels});
        });
        for (Index step = 1; step < m_sizes.steps; ++step) {
            m_product.run(m_sums.data(), hiddenBefore(step), nullptr, [this, step](Range elements, Index) {
                advance({step, {elements.first / m_width, elements.count / m_width}});
            });
        }
    }

    void backward() override
    {
        m_scatter->refreshKernel();
        const Matrix hiddenGradient = m_hiddenGradient.matrixAt({0, {0, m_sizes.rows}});
        fillRows(hiddenGradient, nullptr);
        if (m_correlation)
            Array(m_kernel.gradient, m_kernelSize).setZero();
        for (Index step = m_sizes.steps - 1; step >= 0; --step) {
            m_pixels.inBlocks(pixelsPerBlock, [&](Range pixels, Index) { differentiate({step, pixels}); });
            if (step > 0)
                m_scatter->run(hiddenGradient.data, m_sums.data(), nullptr);
            if (step > 0 && m_correlation) {
                m_correlation->run(m_kernelTerms.data(), hiddenBefore(step), m_sums.data());
                combine(Reduction::Sum, m_kernel.gradient, m_kernelTerms.data(), m_kernelSize);
            }
        }
    }

    KernelName implementation() const override
    {
        return KernelName::composed("patches, a product and array expressions per step and tile");
    }

private:
    static constexpr Index pixelsPerBlock = 128;

    Matrix sumsOf(Range pixels) const { return Matrix{m_sums.data(), m_sizes.rows, m_width}.rowsIn(pixels); }
    float* hiddenBefore(Index step) const { return m_hidden.matrixAt({step - 1}).data; }

    /// Calls `work(part, rows)` with the rows that each example's part of the place has in a tensor of so many steps.
    template <typename Work>
    void forEachExample(Place place, float* tensor, Index step, Index steps, Index columns, const Work& work) const
    {
        for (Index first = place.rows.first, count = 0; first < place.rows.end(); first += count) {
            const Index pixel = first % m_pixelsPerExample;
            const Index row = (first / m_pixelsPerExample * steps + step) * m_pixelsPerExample + pixel;
            count = std::min(m_pixelsPerExample - pixel, place.rows.end() - first);
            work(Place{place.step, {first, count}}, Matrix{tensor + row * columns, count, columns});
        }
    }

    template <typename Work>
    void forEachInput(Place place, float* tensor, const Work& work) const
    {
        forEachExample(place, tensor, inputStepOf(m_op, place.step, m_sizes.steps), m_sizes.steps, m_width, work);
    }

    template <typename Work>
    void forEachOutput(Place place, float* tensor, const Work& work) const
    {
        if (const std::optional<Index> step = outputStepOf(m_op, place.step, m_sizes.steps))
            forEachExample(place, tensor, *step, m_op.returnSequences ? m_sizes.steps : 1, m_sizes.units, work);
    }

    void advance(Place place) const
    {
        forEachInput(place, m_input.values,
                     [&](Place part, const Matrix& terms) { addMatrix(sumsOf(part.rows), terms); });
        m_cells.advance(place, sumsOf(place.rows), m_hidden);
        forEachOutput(place, m_output.values,
                      [&](Place part, const Matrix& output) { copyMatrix(output, m_hidden.matrixAt(part)); });
    }

    void differentiate(Place place) const
    {
        forEachOutput(place, m_output.gradient, [&](Place part, const Matrix& upstream) {
            addMatrix(m_hiddenGradient.matrixAt(part), upstream);
        });
        m_cells.differentiate(place, sumsOf(place.rows), m_hiddenGradient);
        if (m_input.gradient)
            forEachInput(place, m_input.gradient,
                         [&](Place part, const Matrix& gradient) { copyMatrix(gradient, sumsOf(part.rows)); });
    }

    ops::Recurrence m_op;
    Index m_width; ///< of all gates together
    Patches m_patches;
    CellSizes m_sizes;
    Index m_pixelsPerExample;
    Index m_kernelSize;
    Operand m_input;
    Operand m_kernel;
    Operand m_output;
    PatchProduct m_product;
    std::optional<PatchScatter> m_scatter;
    std::optional<PatchCorrelation> m_correlation;
    Partition m_pixels{m_sizes.rows, static_cast<double>(m_sizes.units * costPerCell)};
    LstmCells m_cells{m_sizes, m_op};
    State m_hidden{m_sizes, State::Kept::OneStep};
    State m_hiddenGradient{m_sizes, State::Kept::Briefly};
    Buffer m_sums{m_sizes.rows * m_width}; ///< of one step; in the backward pass, their gradient
    Buffer m_kernelTerms{m_sizes.training ? m_kernelSize : 0};
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::ConvolutionalLstm& op, const KernelTensors& tensors)
{
    return std::make_unique<ConvolutionalLstmKernel>(op, tensors);
}

} // namespace layerbench::eigen
