#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/chunks.h"
#include "backends/eigen/steps/kernels.h"
#include "backends/eigen/windows/placements.h"

#include <bit>
#include <limits>

namespace layerbench::eigen {
namespace {

/// Goes tap by tap, across the channels. A reduction of the Tensor module's extract_image_patches() is ten times
/// slower, because it divides to locate each element.
class PoolKernel : public Kernel
{
protected:
    PoolKernel(const Window& window, const KernelTensors& tensors)
        : m_channels(tensors.output->shape().back()),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_windows(window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Forward),
          m_readers(window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Backward),
          m_outputPixels(m_windows.targetCount(), static_cast<double>(m_channels) * tapCount(window)),
          m_inputPixels(m_readers.targetCount(), 2 * m_channels)
    {
    }

    /// Calls `work(width, first element, channel, line, taps)` for each chunk of these targets.
    template <typename Work>
    [[gnu::flatten]] void forEachChunkOf(const Placements& placements, Range pixels, Work work) const
    {
        const Index channels = m_channels;
        placements.forEachTarget(pixels, [&](Index pixel, const auto& line, const auto& taps) {
            forEachChunk<4>(channels, [&](auto width, Index channel) {
                work(width, pixel * channels + channel, channel, line, taps);
            });
        });
    }

    /// Sets each input's gradient to the sum of `term(width, tap, output pixel, element)` over its readers.
    template <typename Term>
    void gatherGradients(const Term& term) const
    {
        const auto gather = [this, term, gradient = static_cast<float*>(m_input.gradient),
                             channels = m_channels]<int Width>(std::integral_constant<int, Width> width, Index element,
                                                               Index channel, const auto& line, const auto& taps) {
            Chunk<Width> sum = Chunk<Width>::Zero();
            m_readers.forEachTap(line, taps, [&](Index tap, Index source) {
                sum += term(width, tap, source, source * channels + channel);
            });
            chunkAt<Width>(gradient + element) = sum;
        };
        m_inputPixels.run([&](Range pixels, Index) { forEachChunkOf(m_readers, pixels, gather); });
    }

    Index m_channels;
    Operand m_input;
    Operand m_output;
    Placements m_windows;
    Placements m_readers;
    Partition m_outputPixels;
    Partition m_inputPixels;
};

/// Consecutive floats from 1 upwards name the taps: they share packets with the values, and no two are equal.
float labelOf(Index tap)
{
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(1.0F) + static_cast<std::uint32_t>(tap));
}

class MaxPoolKernel : public PoolKernel
{
public:
    MaxPoolKernel(const Window& window, const KernelTensors& tensors)
        : PoolKernel(window, tensors), m_winners(tensors.training() ? tensors.output->size() : 0)
    {
    }

    void forward() override
    {
        if (m_output.gradient)
            findMaxima<true>();
        else
            findMaxima<false>();
    }

    void backward() override
    {
        const float* winners = m_winners.data();
        const float* upstream = m_output.gradient;
        gatherGradients([=]<int Width>(std::integral_constant<int, Width>, Index tap, Index, Index element) {
            return Chunk<Width>(
                whereZero(chunkAt<Width>(winners + element) - labelOf(tap), chunkAt<Width>(upstream + element)));
        });
    }

    KernelName implementation() const override { return KernelName::hostLoop("an array maximum per tap"); }

private:
    template <bool SavesWinners>
    void findMaxima() const
    {
        const float* input = m_input.values;
        float* output = m_output.values;
        const auto find = [this, input, output, channels = m_channels]<int Width>(std::integral_constant<int, Width>,
                                                                                  Index element, Index channel,
                                                                                  const auto& line, const auto& taps) {
            Chunk<Width> best = Chunk<Width>::Constant(-std::numeric_limits<float>::infinity());
            Chunk<Width> winner = Chunk<Width>::Zero();
            m_windows.forEachTap(line, taps, [&](Index tap, Index source) {
                const auto x = chunkAt<Width>(input + source * channels + channel);
                if constexpr (SavesWinners)
                    winner = winner.max(wherePositive(x - best, Chunk<Width>::Constant(labelOf(tap))));
                best = best.max(x);
            });
            chunkAt<Width>(output + element) = best;
            if constexpr (SavesWinners)
                chunkAt<Width>(m_winners.data() + element) = winner;
        };
        m_outputPixels.run([&](Range pixels, Index) { forEachChunkOf(m_windows, pixels, find); });
    }

    Buffer m_winners; ///< per output, the label of the first tap that has the maximum
};

class AveragePoolKernel : public PoolKernel
{
public:
    AveragePoolKernel(const Window& window, const KernelTensors& tensors)
        : PoolKernel(window, tensors), m_weights(tensors.training() ? m_windows.targetCount() : 0)
    {
        if (!tensors.training())
            return;
        m_windows.forEachTarget({0, m_windows.targetCount()}, [&](Index pixel, const auto& line, const auto& taps) {
            m_weights.data()[pixel] = weightOf(line, taps);
        });
    }

    void forward() override
    {
        const float* input = m_input.values;
        float* output = m_output.values;
        const auto average = [this, input, output,
                              channels = m_channels]<int Width>(std::integral_constant<int, Width>, Index element,
                                                                Index channel, const auto& line, const auto& taps) {
            Chunk<Width> sum = Chunk<Width>::Zero();
            m_windows.forEachTap(
                line, taps, [&](Index, Index source) { sum += chunkAt<Width>(input + source * channels + channel); });
            chunkAt<Width>(output + element) = sum * weightOf(line, taps);
        };
        m_outputPixels.run([&](Range pixels, Index) { forEachChunkOf(m_windows, pixels, average); });
    }

    void backward() override
    {
        const float* weights = m_weights.data();
        const float* upstream = m_output.gradient;
        gatherGradients([=]<int Width>(std::integral_constant<int, Width>, Index, Index pixel, Index element) {
            return Chunk<Width>(chunkAt<Width>(upstream + element) * weights[pixel]);
        });
    }

    KernelName implementation() const override { return KernelName::hostLoop("an array sum per tap"); }

private:
    static float weightOf(const Placements::Line& line, const Placements::Taps& taps)
    {
        return 1.0F / static_cast<float>(std::ssize(line.sources) * taps.count);
    }

    Buffer m_weights; ///< per output pixel, of each of its taps
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::MaxPool& op, const KernelTensors& tensors)
{
    return std::make_unique<MaxPoolKernel>(op.window, tensors);
}

std::unique_ptr<Kernel> makeKernel(const ops::AveragePool& op, const KernelTensors& tensors)
{
    return std::make_unique<AveragePoolKernel>(op.window, tensors);
}

} // namespace layerbench::eigen
