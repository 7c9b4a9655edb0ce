#include "backends/onednn/windows/pooling_loops.h"

#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/windows/window.h"

namespace layerbench::onednn {
namespace {

/// Goes through images with three spatial axes, line by line of the output.
class PoolingLoops
{
public:
    PoolingLoops(const Window& window, const KernelTensors& tensors)
        : m_window(withSpatialRank(window, 3)),
          m_inputShape(withSpatialRank(tensors.inputs[0]->shape(), 3)),
          m_outputShape(withSpatialRank(tensors.output->shape(), 3)),
          m_channels(m_inputShape.back()),
          m_lineSize(m_outputShape[3] * m_channels),
          m_linesPerExample(m_outputShape[1] * m_outputShape[2])
    {
        for (Index column = 0; column < m_outputShape[3]; ++column)
            m_columnShares.push_back(1 / static_cast<float>(tapsOnInput(2, column)));
    }

    /// `winners` gets the input's pixel for each output, unless it is null.
    void findMaxima(const float* input, float* output, std::int32_t* winners) const
    {
        loops::forEachItem(m_outputShape[0] * m_linesPerExample, m_lineSize * tapCount(m_window), [&](Index line) {
            float* best = output + line * m_lineSize;
            std::int32_t* lineWinners = winners ? winners + line * m_lineSize : nullptr;
            std::fill_n(best, m_lineSize, -std::numeric_limits<float>::infinity());
            if (lineWinners)
                std::fill_n(lineWinners, m_lineSize, 0);
            forEachTap(line, [=](Index column, Index pixel, auto channels) {
                const Index first = column * channels;
                if (lineWinners)
                    noteWinners(input + pixel * channels, best + first, lineWinners + first, pixel, channels);
                keepLarger(input + pixel * channels, best + first, channels);
            });
        });
    }

    void routeToWinners(const float* upstream, const std::int32_t* winners, float* gradient) const
    {
        forEachClearedLine(gradient, [&](Index line) {
            withShortSizeKnown(m_channels, [&](auto channels) {
                for (Index first = line * m_lineSize; first < (line + 1) * m_lineSize; first += channels) {
                    for (Index i = 0; i < channels; ++i)
                        gradient[winners[first + i] * channels + i] += upstream[first + i];
                }
            });
        });
    }

    void spreadEvenly(const float* upstream, float* gradient) const
    {
        forEachClearedLine(gradient, [&](Index line) {
            const Index lines =
                tapsOnInput(0, line / m_outputShape[2] % m_outputShape[1]) * tapsOnInput(1, line % m_outputShape[2]);
            const float lineShare = 1 / static_cast<float>(lines);
            const float* given = upstream + line * m_lineSize;
            forEachTap(line, [=, shares = m_columnShares.data()](Index column, Index pixel, auto channels) {
                const float share = lineShare * shares[column];
                for (Index i = 0; i < channels; ++i)
                    gradient[pixel * channels + i] += share * given[column * channels + i];
            });
        });
    }

private:
    template <typename Count>
    static void keepLarger(const float* __restrict values, float* __restrict best, Count channels)
    {
        for (Index i = 0; i < channels; ++i)
            best[i] = values[i] > best[i] ? values[i] : best[i];
    }

    /// With a mask, since a branch on the values is mispredicted all the time.
    template <typename Count>
    static void noteWinners(const float* values, const float* best, std::int32_t* winners, Index pixel, Count channels)
    {
        for (Index i = 0; i < channels; ++i)
            winners[i] ^=
                (winners[i] ^ static_cast<std::int32_t>(pixel)) & -static_cast<std::int32_t>(values[i] > best[i]);
    }

    Index startOf(std::size_t axis, Index position) const
    {
        return position * m_window[axis].stride - m_window[axis].padBefore;
    }

    Span tapsAt(std::size_t axis, Index position) const
    {
        return spanWithin(m_inputShape[axis + 1], startOf(axis, position), m_window[axis].dilation,
                          m_window[axis].size);
    }

    Index tapsOnInput(std::size_t axis, Index position) const
    {
        const Span taps = tapsAt(axis, position);
        return taps.end - taps.first;
    }

    template <typename Work>
    void forEachPosition(std::size_t axis, Index position, const Work& work) const
    {
        const Span taps = tapsAt(axis, position);
        for (Index tap = taps.first; tap < taps.end; ++tap)
            work(startOf(axis, position) + tap * m_window[axis].dilation);
    }

    /// Calls `work(column, pixel, channels)` for each column of a line, and each pixel of the input that it reads.
    template <typename Work>
    void forEachTap(Index line, const Work& work) const
    {
        const Index plane = line / m_outputShape[2];
        forEachPosition(0, plane % m_outputShape[1], [&](Index depth) {
            const Index inputPlane = plane / m_outputShape[1] * m_inputShape[1] + depth;
            forEachPosition(1, line % m_outputShape[2], [&](Index row) {
                withShortSizeKnown(m_channels, [&](auto channels) {
                    forEachTapAcross((inputPlane * m_inputShape[2] + row) * m_inputShape[3], channels, work);
                });
            });
        });
    }

    template <typename Count, typename Work>
    void forEachTapAcross(Index firstPixel, Count channels, Work work) const
    {
        const WindowAxis across = m_window[2];
        for (Index tap = 0; tap < across.size; ++tap) {
            const Index start = tap * across.dilation - across.padBefore;
            const Span columns = spanWithin(m_inputShape[3], start, across.stride, m_outputShape[3]);
            for (Index column = columns.first; column < columns.end; ++column)
                work(column, firstPixel + start + column * across.stride, channels);
        }
    }

    /// Windows may overlap, so one thread takes all lines of an example.
    template <typename Work>
    void forEachClearedLine(float* gradient, const Work& work) const
    {
        const Index size = elementCount(m_inputShape) / m_inputShape[0];
        loops::forEachItem(m_inputShape[0], size, [&](Index example) {
            std::fill_n(gradient + example * size, size, 0.0F);
            for (Index line = 0; line < m_linesPerExample; ++line)
                work(example * m_linesPerExample + line);
        });
    }

    Window m_window;
    Shape m_inputShape;
    Shape m_outputShape;
    Index m_channels;
    Index m_lineSize;
    Index m_linesPerExample;
    std::vector<float> m_columnShares; ///< one over the number of taps across that fall on the input
};

float* elementsOf(const Tensor* tensor)
{
    return hostBuffer(*tensor).data();
}

} // namespace

void planMaximumLoops(Program& program, const Window& window, const KernelTensors& tensors)
{
    const PoolingLoops pooling(window, tensors);
    std::int32_t* winners =
        tensors.training() ? program.allocate(tensors.output->shape()).buffer->data<std::int32_t>() : nullptr;
    program.addHostLoop([=](Index /*round*/) {
        pooling.findMaxima(elementsOf(tensors.inputs[0]), elementsOf(tensors.output), winners);
    });
    if (!tensors.training())
        return;
    program.beginBackward();
    program.addHostLoop([=](Index /*round*/) {
        pooling.routeToWinners(elementsOf(tensors.outputGradient), winners, elementsOf(tensors.inputGradients[0]));
    });
}

void addAverageGradientLoop(Program& program, const Window& window, const KernelTensors& tensors)
{
    program.addHostLoop([tensors, pooling = PoolingLoops(window, tensors)](Index /*round*/) {
        pooling.spreadEvenly(elementsOf(tensors.outputGradient), elementsOf(tensors.inputGradients[0]));
    });
}

} // namespace layerbench::onednn
