#include "backends/eigen/arrays.h"
#include "backends/eigen/buffers.h"
#include "backends/eigen/kernels.h"
#include "backends/eigen/placements.h"

#include <unsupported/Eigen/CXX11/Tensor>

#include <bit>
#include <limits>

namespace layerbench::eigen {
namespace {

template <int Width>
using Chunk = Eigen::TensorFixedSize<float, Eigen::Sizes<Width>>;

template <int Width>
Eigen::TensorMap<Chunk<Width>> chunkAt(float* elements)
{
    return {elements, Width};
}

/// Consecutive floats from 1 upwards name the taps: they share packets with the values, and no two are equal.
float labelOf(Index tap)
{
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(1.0F) + static_cast<std::uint32_t>(tap));
}

/// Takes the maximum tap by tap, across the channels. A reduction of extract_image_patches() is ten times slower,
/// because it divides to locate each element.
class MaxPoolKernel : public Kernel
{
public:
    MaxPoolKernel(const ops::MaxPool& op, const KernelTensors& tensors)
        : m_channels(tensors.output->shape().back()),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_windows(op.window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Forward),
          m_readers(op.window, tensors.inputs[0]->shape(), tensors.output->shape(), Placements::Direction::Backward),
          m_outputPixels(m_windows.targetCount(), static_cast<double>(m_channels) * tapCount(op.window)),
          m_inputPixels(m_readers.targetCount(), 2 * m_channels),
          m_winners(tensors.training() ? tensors.output->size() : 0)
    {
    }

    void forward() override
    {
        m_outputPixels.run([&](Range pixels, Index) {
            if (m_output.gradient)
                findMaxima<true>(pixels);
            else
                findMaxima<false>(pixels);
        });
    }

    void backward() override
    {
        m_inputPixels.run([&](Range pixels, Index) { gatherGradients(pixels); });
    }

    std::string implementation() const override { return "host loop: a Tensor maximum per tap"; }

private:
    template <bool SavesWinners>
    [[gnu::flatten]] void findMaxima(Range pixels) const
    {
        m_windows.forEachTarget(pixels, [&](Index pixel, const auto& line, const auto& taps) {
            forEachChunk(m_channels, [&]<int Width>(std::integral_constant<int, Width>, Index channel) {
                Chunk<Width> best;
                Chunk<Width> winner;
                best.setConstant(-std::numeric_limits<float>::infinity());
                winner.setZero();
                m_windows.forEachTap(line, taps, [&](Index tap, Index source) {
                    const auto x = chunkAt<Width>(m_input.values + source * m_channels + channel);
                    if constexpr (SavesWinners)
                        winner = winner.cwiseMax(wherePositive(x - best, x.constant(labelOf(tap))));
                    best = best.cwiseMax(x);
                });
                chunkAt<Width>(m_output.values + pixel * m_channels + channel) = best;
                if constexpr (SavesWinners)
                    chunkAt<Width>(m_winners.data() + pixel * m_channels + channel) = winner;
            });
        });
    }

    [[gnu::flatten]] void gatherGradients(Range pixels) const
    {
        m_readers.forEachTarget(pixels, [&](Index pixel, const auto& line, const auto& taps) {
            forEachChunk(m_channels, [&]<int Width>(std::integral_constant<int, Width>, Index channel) {
                Chunk<Width> sum;
                sum.setZero();
                m_readers.forEachTap(line, taps, [&](Index tap, Index source) {
                    const auto winner = chunkAt<Width>(m_winners.data() + source * m_channels + channel);
                    const auto upstream = chunkAt<Width>(m_output.gradient + source * m_channels + channel);
                    sum = sum + whereZero(winner - labelOf(tap), upstream);
                });
                chunkAt<Width>(m_input.gradient + pixel * m_channels + channel) = sum;
            });
        });
    }

    Index m_channels;
    Operand m_input;
    Operand m_output;
    Placements m_windows;
    Placements m_readers;
    Partition m_outputPixels;
    Partition m_inputPixels;
    Buffer m_winners; ///< per output, the label of the first tap that has the maximum
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::MaxPool& op, const KernelTensors& tensors)
{
    return std::make_unique<MaxPoolKernel>(op, tensors);
}

} // namespace layerbench::eigen
