#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/chunks.h"
#include "backends/eigen/arrays/strided_view.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// Repeating is a broadcast along a new axis after each spatial one.
StridedView repetitionOf(const Shape& input, const Shape& factors)
{
    Shape shape = input;
    Shape strides = denseStrides(input);
    for (Index i = std::ssize(factors); i-- > 0;) {
        shape.insert(shape.begin() + i + 2, factors[i]);
        strides.insert(strides.begin() + i + 2, 0);
    }
    return {shape, strides};
}

class RepeatKernel : public Kernel
{
public:
    RepeatKernel(const ops::Upsample& op, const KernelTensors& tensors)
        : m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_view(repetitionOf(tensors.inputs[0]->shape(), op.factors)),
          m_channels(tensors.output->shape().back()),
          m_factor(op.factors.back()),
          m_lineLength(tensors.inputs[0]->shape()[op.factors.size()]),
          m_split(splitAround(tensors.inputs[0]->shape(), {0, 2})),
          m_outputsPerSlab(m_view.size() / m_split.size),
          m_slabs(m_split.size, m_outputsPerSlab)
    {
    }

    void forward() override
    {
        m_slabs.inBlocks(slabsPerBlock(),
                         [&](Range slabs, Index) { forEachCopy(slabs, m_output.values, m_input.values, copyMatrix); });
    }

    void backward() override
    {
        m_slabs.inBlocks(slabsPerBlock(), [&](Range slabs, Index) {
            arrayOf(m_input.gradient, slabs.times(m_split.inner)).setZero();
            forEachCopy(slabs, m_output.gradient, m_input.gradient,
                        [](const Matrix& upstream, const Matrix& gradient) { addMatrix(gradient, upstream); });
        });
    }

    KernelName implementation() const override { return KernelName::hostLoop("an array copy per pixel"); }

private:
    Index slabsPerBlock() const { return divideRoundingUp(cachedElements, m_split.inner); }

    /// Calls `work(copies, originals)` with a row per pixel, for each repetition of each line.
    template <typename Work>
    void forEachCopy(Range slabs, float* output, float* input, const Work& work) const
    {
        const Index stride = m_factor * m_channels;
        // With one spatial axis a slab is a single pixel, and the lines of the batch follow on from each other.
        const Index pixels = m_split.inner == m_channels && m_outputsPerSlab == stride ? slabs.count : m_lineLength;
        forEachBlock(slabs.times(m_outputsPerSlab), pixels * stride, [&](Range line) {
            const Matrix originals{input + m_view.positionOf(line.first), pixels, m_channels};
            for (Index copy = 0; copy < m_factor; ++copy)
                work(Matrix{output + line.first + copy * m_channels, pixels, m_channels, stride}, originals);
        });
    }

    Operand m_input;
    Operand m_output;
    StridedView m_view;
    Index m_channels;
    Index m_factor;     ///< along the last spatial axis
    Index m_lineLength; ///< likewise, of the input
    AxisSplit m_split;  ///< a slab is one position of the input's first spatial axis
    Index m_outputsPerSlab;
    Partition m_slabs;
};

/// Linear interpolation along one axis.
class Stretch
{
public:
    Stretch(AxisSplit input, Index factor) : m_input(input), m_ofOutputs(input.size * factor), m_ofInputs(input.size)
    {
        for (Index output = 0; output < input.size * factor; ++output) {
            const double place = std::clamp<double>((output + 0.5) / factor - 0.5, 0, input.size - 1);
            const auto below = static_cast<Index>(place);
            const auto fraction = static_cast<float>(place - below);
            for (const Term term : {Term{below, 1 - fraction}, Term{below + 1, fraction}}) {
                if (term.weight > 0) {
                    m_ofOutputs[output].push_back(term);
                    m_ofInputs[term.source].push_back({output, term.weight});
                }
            }
        }
    }

    void forward(float* output, const float* input) const { blend(output, input, m_ofOutputs, m_input.size); }
    void backward(float* gradient, const float* upstream) const
    {
        blend(gradient, upstream, m_ofInputs, std::ssize(m_ofOutputs));
    }

private:
    struct Term
    {
        Index source = 0;
        float weight = 0;
    };
    using Terms = std::vector<std::vector<Term>>;

    void blend(float* target, const float* source, const Terms& terms, Index sourceCount) const
    {
        Partition(m_input.outer * std::ssize(terms), 2 * m_input.inner).run([&](Range rows, Index) {
            blendRows(target, source, terms, sourceCount, rows);
        });
    }

    [[gnu::flatten]] void blendRows(float* target, const float* source, const Terms& terms, Index sourceCount,
                                    Range rows) const
    {
        const Index inner = m_input.inner;
        const Index count = std::ssize(terms);
        source += rows.first / count * sourceCount * inner;
        for (Index row = rows.first, position = row % count; row < rows.end(); ++row, ++position) {
            if (position == count) {
                position = 0;
                source += sourceCount * inner;
            }
            const std::span<const Term> own = terms[position];
            forEachChunk<4>(inner, [&]<int Width>(std::integral_constant<int, Width>, Index first) {
                Chunk<Width> sum = Chunk<Width>::Zero();
                for (const Term& term : own)
                    sum += chunkAt<Width>(source + term.source * inner + first) * term.weight;
                chunkAt<Width>(target + row * inner + first) = sum;
            });
        }
    }

    AxisSplit m_input;
    Terms m_ofOutputs;
    Terms m_ofInputs;
};

/// Axis by axis. The innermost goes first, since its short rows are the slowest and the tensor is then still small.
class InterpolationKernel : public Kernel
{
public:
    InterpolationKernel(const ops::Upsample& op, const KernelTensors& tensors)
        : m_input(inputOf(tensors, 0)), m_output(outputOf(tensors))
    {
        Shape shape = tensors.inputs[0]->shape();
        for (std::size_t axis = op.factors.size(); axis > 0; --axis) {
            m_stretches.emplace_back(splitAround(shape, {axis}), op.factors[axis - 1]);
            shape[axis] *= op.factors[axis - 1];
            if (axis > 1)
                m_between.emplace_back(elementCount(shape));
        }
    }

    void forward() override
    {
        for (std::size_t i = 0; i < m_stretches.size(); ++i)
            m_stretches[i].forward(after(i, m_output.values), before(i, m_input.values));
    }

    void backward() override
    {
        for (std::size_t i = m_stretches.size(); i-- > 0;)
            m_stretches[i].backward(before(i, m_input.gradient), after(i, m_output.gradient));
    }

    KernelName implementation() const override
    {
        return KernelName::hostLoop("an array multiply-add per neighbour and axis");
    }

private:
    float* before(std::size_t stretch, float* input) const
    {
        return stretch == 0 ? input : m_between[stretch - 1].data();
    }
    float* after(std::size_t stretch, float* output) const
    {
        return stretch == m_between.size() ? output : m_between[stretch].data();
    }

    Operand m_input;
    Operand m_output;
    std::vector<Stretch> m_stretches;
    std::vector<Buffer> m_between;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Upsample& op, const KernelTensors& tensors)
{
    if (op.interpolates)
        return std::make_unique<InterpolationKernel>(op, tensors);
    return std::make_unique<RepeatKernel>(op, tensors);
}

} // namespace layerbench::eigen
