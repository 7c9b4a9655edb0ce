#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/strided_view.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// Enough to repay locating their first, and few enough to stay in the cache.
constexpr Index elementsPerCopy = 4 * cachedElements;

StridedView sliceOf(const Shape& whole, const Shape& part, const Shape& corner)
{
    const Shape strides = denseStrides(whole);
    Index offset = 0;
    for (std::size_t i = 0; i < corner.size(); ++i)
        offset += std::abs(corner[i]) * strides[i];
    return {part, strides, offset};
}

/// Cropping and padding are each other's gradient.
class PadKernel : public Kernel
{
public:
    PadKernel(const ops::Pad& op, const KernelTensors& tensors)
        : m_crops(tensors.output->size() < tensors.inputs[0]->size()),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_wholeSize(std::max(tensors.inputs[0]->size(), tensors.output->size())),
          m_slice(m_crops ? sliceOf(tensors.inputs[0]->shape(), tensors.output->shape(), op.before)
                          : sliceOf(tensors.output->shape(), tensors.inputs[0]->shape(), op.before))
    {
    }

    void forward() override { move(m_output.values, m_input.values, m_crops); }
    void backward() override { move(m_input.gradient, m_output.gradient, !m_crops); }
    KernelName implementation() const override { return KernelName::hostLoop("an array copy per row"); }

private:
    void move(float* target, const float* source, bool crops) const
    {
        const Index size = m_slice.size();
        if (crops) {
            Partition(size, 1).run([&](Range part, Index) { m_slice.copyOut(target + part.first, source, part); });
            return;
        }
        Partition(size, static_cast<double>(m_wholeSize) / size).inBlocks(elementsPerCopy, [&](Range block, Index) {
            // The zeros go under the block and up to the next, so that the target is fetched only once.
            const Index first = block.first == 0 ? 0 : m_slice.positionOf(block.first);
            const Index end = block.end() == size ? m_wholeSize : m_slice.positionOf(block.end());
            if (end - first > block.count)
                std::fill(target + first, target + end, 0.0F);
            m_slice.copyIn(target, source + block.first, block);
        });
    }

    bool m_crops;
    Operand m_input;
    Operand m_output;
    Index m_wholeSize;
    StridedView m_slice; ///< the smaller tensor within the larger
};

class ConcatenateKernel : public Kernel
{
public:
    ConcatenateKernel(const ops::Concatenate& op, const KernelTensors& tensors)
        : m_output(outputOf(tensors)),
          m_pieceCount(divideRoundingUp(tensors.output->size(), elementsPerCopy)),
          m_pieces(m_pieceCount, elementsPerCopy)
    {
        Shape corner(op.axis + 1);
        for (std::size_t i = 0; i < tensors.inputs.size(); ++i) {
            const Shape& shape = tensors.inputs[i]->shape();
            m_parts.push_back({inputOf(tensors, i), sliceOf(tensors.output->shape(), shape, corner)});
            corner.back() += shape[op.axis];
        }
    }

    void forward() override
    {
        forEachPiece([&](const Part& part, Range piece) {
            part.slice.copyIn(m_output.values, part.input.values + piece.first, piece);
        });
    }

    void backward() override
    {
        forEachPiece([&](const Part& part, Range piece) {
            if (part.input.gradient)
                part.slice.copyOut(part.input.gradient + piece.first, m_output.gradient, piece);
        });
    }

    KernelName implementation() const override { return KernelName::hostLoop("an array copy per row"); }

private:
    struct Part
    {
        Operand input;
        StridedView slice;
    };

    /// All inputs advance together, since narrow ones share the output's cache lines.
    template <typename Work>
    void forEachPiece(const Work& work) const
    {
        m_pieces.forEach([&](Index number, Index) {
            for (const Part& part : m_parts)
                work(part, Range{0, part.slice.size()}.part(number, m_pieceCount));
        });
    }

    std::vector<Part> m_parts;
    Operand m_output;
    Index m_pieceCount;
    Partition m_pieces;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Pad& op, const KernelTensors& tensors)
{
    return std::make_unique<PadKernel>(op, tensors);
}

std::unique_ptr<Kernel> makeKernel(const ops::Concatenate& op, const KernelTensors& tensors)
{
    return std::make_unique<ConcatenateKernel>(op, tensors);
}

} // namespace layerbench::eigen
