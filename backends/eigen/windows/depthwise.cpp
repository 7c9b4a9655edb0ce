#include "backends/eigen/arrays/chunks.h"
#include "backends/eigen/steps/bias.h"
#include "backends/eigen/steps/kernels.h"
#include "backends/eigen/windows/placements.h"

namespace layerbench::eigen {
namespace {

/// The kernel's gradient is summed over this many pixels at a time, which stay in the cache from tap to tap.
constexpr Index pixelsPerSum = 32;
/// Neighbours share each load of the kernel, and their sums do not wait for each other.
constexpr int pixelsAtATime = 4;

template <int Width>
Chunk<Width> sumOfProducts(const float* left, Index leftStep, const float* right, Index rightStep, Index count)
{
    const auto product = [&](Index i) {
        return chunkAt<Width>(left + i * leftStep) * chunkAt<Width>(right + i * rightStep);
    };
    Chunk<Width> even = Chunk<Width>::Zero();
    Chunk<Width> odd = Chunk<Width>::Zero();
    for (Index i = 0; i + 1 < count; i += 2) {
        even += product(i);
        odd += product(i + 1);
    }
    if (count % 2 != 0)
        even += product(count - 1);
    return even + odd;
}

/// A product per channel would have one column, so this vectorises across the channels instead.
/// With a depth multiplier, each input channel is first repeated for its filters.
class DepthwiseKernel : public Kernel
{
public:
    DepthwiseKernel(const ops::Convolution& op, const KernelTensors& tensors, OutputKernel outputKernel)
        : m_filters(op.filters),
          m_multiplier(op.filters / op.groups),
          m_stride(op.window.back().stride),
          m_inputSize(tensors.inputs[0]->size()),
          m_input(inputOf(tensors, 0)),
          m_kernel(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_outputKernel(std::move(outputKernel)),
          m_repeatedValues(m_multiplier > 1 ? m_inputSize * m_multiplier : 0),
          m_repeatedGradient(m_multiplier > 1 && m_input.gradient ? m_inputSize * m_multiplier : 0),
          m_windows(op.window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Forward),
          m_readers(op.window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Backward),
          m_bias(inputOf(tensors, 2), m_windows.targetCount(), m_filters),
          m_outputPixels(m_windows.targetCount(), tensors.inputs[1]->size()),
          m_inputPixels(m_readers.targetCount(), tensors.inputs[1]->size()),
          m_kernelSums(m_outputPixels, m_kernel.gradient ? tensors.inputs[1]->size() : 0)
    {
    }

    void forward() override
    {
        if (m_multiplier > 1) {
            Partition(m_inputSize, m_multiplier).inBlocks(cachedElements, [&](Range block, Index) {
                for (Index copy = 0; copy < m_multiplier; ++copy)
                    copies(m_repeatedValues, block, copy) = arrayOf(m_input.values, block);
            });
        }
        const Index tileSize = roundUp(divideRoundingUp(2 * cachedElements, m_filters), pixelsPerSum);
        m_outputPixels.inBlocks(tileSize, [&](Range tile, Index share) {
            convolve(m_windows, tile, m_output.values, repeatedValues(), m_bias.values());
            if (m_outputKernel)
                m_outputKernel(tile.times(m_filters), share);
        });
    }

    void backward() override
    {
        if (m_input.gradient)
            differentiateInput();
        if (m_kernel.gradient) {
            m_outputPixels.run(
                [&](Range pixels, Index share) { sumKernelGradient(m_kernelSums.cleared(share), pixels); });
            m_kernelSums.sumInto(m_kernel.gradient);
        }
        m_bias.differentiate(m_output.gradient);
    }

    KernelName implementation() const override { return KernelName::hostLoop("an array multiply-add per tap"); }

private:
    /// The input with one channel per filter.
    float* repeatedValues() const { return m_multiplier > 1 ? m_repeatedValues.data() : m_input.values; }

    StridedArray copies(const Buffer& repeated, Range range, Index copy) const
    {
        return {repeated.data() + range.first * m_multiplier + copy, range.count, Eigen::InnerStride<>(m_multiplier)};
    }

    void differentiateInput() const
    {
        float* repeated = m_multiplier > 1 ? m_repeatedGradient.data() : m_input.gradient;
        m_inputPixels.run(
            [&](Range pixels, Index) { convolve(m_readers, pixels, repeated, m_output.gradient, nullptr); });
        if (m_multiplier == 1)
            return;
        Partition(m_inputSize, m_multiplier).inBlocks(cachedElements, [&](Range block, Index) {
            arrayOf(m_input.gradient, block) = copies(m_repeatedGradient, block, 0);
            for (Index copy = 1; copy < m_multiplier; ++copy)
                arrayOf(m_input.gradient, block) += copies(m_repeatedGradient, block, copy);
        });
    }

    [[gnu::flatten, gnu::noinline]] void convolve(const Placements& placements, Range pixels, float* targets,
                                                  const float* sources, const float* bias) const
    {
        const Index filters = m_filters;
        const float* kernel = m_kernel.values;
        const auto convolveGroup = [&]<int Size>(std::integral_constant<int, Size>, Index pixel,
                                                 const Placements::Line& line, const Placements::Taps* taps) {
            std::array<Index, Size> offsets{};
            for (int i = 0; i < Size; ++i)
                offsets[i] = (taps[i].source - taps[0].source) * filters;
            forEachChunk<Size == 1 ? 4 : 2>(filters, [&]<int Width>(std::integral_constant<int, Width>, Index filter) {
                std::array<Chunk<Width>, Size> sums;
                for (Chunk<Width>& sum : sums)
                    sum = bias ? Chunk<Width>(chunkAt<Width>(bias + filter)) : Chunk<Width>(Chunk<Width>::Zero());
                placements.forEachTap(line, *taps, [&](Index tap, Index source) {
                    const Chunk<Width> weights = chunkAt<Width>(kernel + tap * filters + filter);
                    for (int i = 0; i < Size; ++i)
                        sums[i] += chunkAt<Width>(sources + source * filters + filter + offsets[i]) * weights;
                });
                for (int i = 0; i < Size; ++i)
                    chunkAt<Width>(targets + (pixel + i) * filters + filter) = sums[i];
            });
        };
        placements.forEachRun(pixels, [&](Range run, const Placements::Line& line, const Placements::Taps& first) {
            Index i = 0;
            for (; i + pixelsAtATime <= run.count; i += pixelsAtATime)
                convolveGroup(std::integral_constant<int, pixelsAtATime>(), run.first + i, line, &first + i);
            for (; i < run.count; ++i)
                convolveGroup(std::integral_constant<int, 1>(), run.first + i, line, &first + i);
        });
    }

    [[gnu::flatten]] void sumKernelGradient(float* sums, Range pixels) const
    {
        const Index filters = m_filters;
        const Index step = m_stride * filters;
        const float* input = repeatedValues();
        m_windows.forEachRun(pixels, [&](Range run, const Placements::Line& line, const Placements::Taps& taps) {
            forEachBlock({0, run.count}, pixelsPerSum, [&](Range block) {
                const float* upstream = m_output.gradient + (run.first + block.first) * filters;
                forEachChunk<4>(filters, [&]<int Width>(std::integral_constant<int, Width>, Index filter) {
                    m_windows.forEachTap(line, taps, [&](Index tap, Index source) {
                        const float* x = input + source * filters + block.first * step + filter;
                        chunkAt<Width>(sums + tap * filters + filter) +=
                            sumOfProducts<Width>(x, step, upstream + filter, filters, block.count);
                    });
                });
            });
        });
    }

    Index m_filters;
    Index m_multiplier;
    Index m_stride; ///< along a line
    Index m_inputSize;
    Operand m_input;
    Operand m_kernel;
    Operand m_output;
    OutputKernel m_outputKernel;
    Buffer m_repeatedValues;
    Buffer m_repeatedGradient;
    Placements m_windows;
    Placements m_readers;
    Bias m_bias;
    Partition m_outputPixels;
    Partition m_inputPixels;
    Scratch m_kernelSums;
};

} // namespace

std::unique_ptr<Kernel> makeDepthwiseKernel(const ops::Convolution& op, const KernelTensors& tensors,
                                            const OutputKernel& outputKernel)
{
    return std::make_unique<DepthwiseKernel>(op, tensors, outputKernel);
}

} // namespace layerbench::eigen
