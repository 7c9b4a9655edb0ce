#include "backends/eigen/windows/patches.h"

namespace layerbench::eigen {
namespace {

bool keepsPixels(const WindowAxis& axis)
{
    return axis.size == 1 && axis.stride == 1 && axis.padBefore == 0 && axis.padAfter == 0;
}

} // namespace

Patches::Patches(const Window& window, Index groups, const Shape& input, const Shape& output)
    : m_windows(window, input, output, Placements::Direction::Forward),
      m_readers(window, input, output, Placements::Direction::Backward),
      m_taps(tapCount(window)),
      m_stride(window.back().stride),
      m_channels(input.back()),
      m_groupChannels(m_channels / groups),
      m_tapsAreAdjacent(groups == 1 && window.back().dilation == 1),
      m_areTheInput(std::ranges::all_of(window, keepsPixels))
{
}

Matrix Patches::extract(float* room, float* input, Range pixels, Index group) const
{
    float* channels = input + group * m_groupChannels;
    if (m_areTheInput)
        return Matrix{channels, rows(), m_groupChannels, m_channels}.rowsIn(pixels);

    const Matrix patches{room, pixels.count, columns()};
    m_windows.forEachRun(pixels, [&](Range run, const Placements::Line& line, const Placements::Taps& taps) {
        const Matrix own = patches.rowsIn({run.first - pixels.first, run.count});
        if (std::ssize(line.sources) * taps.count < m_taps)
            fillRows(own, nullptr);
        // Taps that are adjacent in the input too are copied as one.
        const Index together = m_tapsAreAdjacent ? std::max<Index>(taps.count, 1) : 1;
        m_windows.forEachTap(line, {taps.first, taps.count / together, taps.source}, [&](Index tap, Index source) {
            const Range part = Range{tap, together}.times(m_groupChannels);
            copyMatrix(own.columnsIn(part),
                       {channels + source * m_channels, run.count, part.count, m_stride * m_channels});
        });
    });
    return patches;
}

void Patches::scatter(float* inputGradient, Range owned, const Matrix& gradient, Range pixels, Index group) const
{
    float* channels = inputGradient + group * m_groupChannels;
    m_windows.forEachRun(pixels, [&](Range run, const Placements::Line& line, const Placements::Taps& taps) {
        // Tap by tap: the runs of neighbouring patches overlap, and each load would wait for the store before it.
        m_windows.forEachTap(line, taps, [&](Index tap, Index source) {
            const auto countBefore = [&](Index pixel) {
                return pixel <= source ? 0 : std::min(run.count, divideRoundingUp(pixel - source, m_stride));
            };
            const Index skipped = countBefore(owned.first);
            const Index count = countBefore(owned.end()) - skipped;
            if (count == 0)
                return;
            addMatrix(
                {channels + (source + skipped * m_stride) * m_channels, count, m_groupChannels, m_stride * m_channels},
                gradient.rowsIn({run.first - pixels.first + skipped, count})
                    .columnsIn(Range{tap, 1}.times(m_groupChannels)));
        });
    });
}

} // namespace layerbench::eigen
