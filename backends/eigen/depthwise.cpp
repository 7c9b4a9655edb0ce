#include "backends/eigen/arrays.h"
#include "backends/eigen/bias.h"
#include "backends/eigen/kernels.h"
#include "backends/eigen/placements.h"

namespace layerbench::eigen {
namespace {

template <int Width>
using Chunk = Eigen::Array<float, Width, 1>;

template <int Width>
using ChunkMap = Eigen::Map<Chunk<Width>>;

/// The kernel's gradient is summed over this many pixels at a time, which stay in the cache from tap to tap.
constexpr Index pixelsPerSum = 32;

/// A product per channel would have one column, so this vectorises across the channels instead.
/// With a depth multiplier, each input channel is first repeated for its filters.
class DepthwiseKernel : public Kernel
{
public:
    DepthwiseKernel(const ops::Convolution& op, const KernelTensors& tensors)
        : m_filters(op.filters),
          m_multiplier(op.filters / op.groups),
          m_stride(op.window.back().stride),
          m_inputSize(tensors.inputs[0]->size()),
          m_input(inputOf(tensors, 0)),
          m_kernel(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_repeatedValues(m_multiplier > 1 ? m_inputSize * m_multiplier : 0),
          m_repeatedGradient(m_multiplier > 1 && tensors.training() ? m_inputSize * m_multiplier : 0),
          m_repeated(m_multiplier > 1 ? Operand{m_repeatedValues.data(), m_repeatedGradient.data()} : m_input),
          m_windows(op.window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Forward),
          m_readers(op.window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Backward),
          m_bias(inputOf(tensors, 2), m_windows.targetCount(), m_filters),
          m_outputPixels(m_windows.targetCount(), tensors.inputs[1]->size()),
          m_inputPixels(m_readers.targetCount(), tensors.inputs[1]->size()),
          m_outputLines(m_windows.lineCount(), m_windows.lineLength() * tensors.inputs[1]->size()),
          m_kernelSums(m_outputLines, tensors.training() ? tensors.inputs[1]->size() : 0)
    {
    }

    void forward() override
    {
        if (m_multiplier > 1) {
            Partition(m_inputSize, m_multiplier).run([&](Range range, Index) {
                for (Index copy = 0; copy < m_multiplier; ++copy)
                    copies(m_repeated.values, range, copy) = arrayOf(m_input.values, range);
            });
        }
        m_outputPixels.run([&](Range pixels, Index) {
            convolve(m_windows, pixels, m_output.values, m_repeated.values, m_bias.values());
        });
    }

    void backward() override
    {
        m_inputPixels.run(
            [&](Range pixels, Index) { convolve(m_readers, pixels, m_repeated.gradient, m_output.gradient, nullptr); });
        if (m_multiplier > 1) {
            Partition(m_inputSize, m_multiplier).run([&](Range range, Index) {
                arrayOf(m_input.gradient, range) = copies(m_repeated.gradient, range, 0);
                for (Index copy = 1; copy < m_multiplier; ++copy)
                    arrayOf(m_input.gradient, range) += copies(m_repeated.gradient, range, copy);
            });
        }
        m_outputLines.run([&](Range lines, Index share) {
            float* sums = m_kernelSums.cleared(share);
            for (Index line = lines.first; line < lines.end(); ++line)
                addKernelGradient(sums, line);
        });
        m_kernelSums.sumInto(m_kernel.gradient);
        m_bias.differentiate(m_output.gradient);
    }

    std::string implementation() const override { return "host loop: an array multiply-add per tap"; }

private:
    StridedArray copies(float* repeated, Range range, Index copy) const
    {
        return {repeated + range.first * m_multiplier + copy, range.count, Eigen::InnerStride<>(m_multiplier)};
    }

    [[gnu::flatten]] void convolve(const Placements& placements, Range pixels, float* targets, float* sources,
                                   const float* bias) const
    {
        const Index filters = m_filters;
        float* const kernel = m_kernel.values;
        placements.forEachTarget(pixels, [&](Index pixel, const auto& line, const auto& taps) {
            forEachChunk(filters, [&]<int Width>(std::integral_constant<int, Width>, Index filter) {
                Chunk<Width> sum = Chunk<Width>::Zero();
                if (bias)
                    sum = Eigen::Map<const Chunk<Width>>(bias + filter);
                placements.forEachTap(line, taps, [&](Index tap, Index source) {
                    sum += ChunkMap<Width>(sources + source * filters + filter) *
                           ChunkMap<Width>(kernel + tap * filters + filter);
                });
                ChunkMap<Width>(targets + pixel * filters + filter) = sum;
            });
        });
    }

    /// How many outputs from this position on have the same taps, up to pixelsPerSum.
    Index alikeFrom(Index position) const
    {
        const Placements::Taps& taps = m_windows.tapsAt(position);
        const Index most = std::min(pixelsPerSum, m_windows.lineLength() - position);
        Index count = 1;
        while (count < most && m_windows.tapsAt(position + count).first == taps.first &&
               m_windows.tapsAt(position + count).count == taps.count)
            ++count;
        return count;
    }

    [[gnu::flatten]] void addKernelGradient(float* sums, Index number) const
    {
        const Placements::Line line = m_windows.line(number);
        for (Index position = 0, count = 0; position < m_windows.lineLength(); position += count) {
            count = alikeFrom(position);
            float* upstream = m_output.gradient + (number * m_windows.lineLength() + position) * m_filters;
            forEachChunk(m_filters, [&]<int Width>(std::integral_constant<int, Width>, Index filter) {
                m_windows.forEachTap(line, m_windows.tapsAt(position), [&](Index tap, Index source) {
                    Chunk<Width> sum = Chunk<Width>::Zero();
                    for (Index i = 0; i < count; ++i) {
                        sum += ChunkMap<Width>(m_repeated.values + (source + i * m_stride) * m_filters + filter) *
                               ChunkMap<Width>(upstream + i * m_filters + filter);
                    }
                    ChunkMap<Width>(sums + tap * m_filters + filter) += sum;
                });
            });
        }
    }

    Index m_filters;
    Index m_multiplier;
    Index m_stride; ///< along a line
    Index m_inputSize;
    Operand m_input;
    Operand m_kernel;
    Operand m_output;
    Buffer m_repeatedValues;
    Buffer m_repeatedGradient;
    Operand m_repeated; ///< the input with one channel per filter
    Placements m_windows;
    Placements m_readers;
    Bias m_bias;
    Partition m_outputPixels;
    Partition m_inputPixels;
    Partition m_outputLines;
    Scratch m_kernelSums;
};

} // namespace

std::unique_ptr<Kernel> makeDepthwiseKernel(const ops::Convolution& op, const KernelTensors& tensors)
{
    return std::make_unique<DepthwiseKernel>(op, tensors);
}

} // namespace layerbench::eigen
