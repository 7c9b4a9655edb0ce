#include "backends/eigen/patches.h"

#include "backends/eigen/arrays.h"

namespace layerbench::eigen {
namespace {

bool keepsPixels(const WindowAxis& axis)
{
    return axis.size == 1 && axis.stride == 1 && axis.padBefore == 0 && axis.padAfter == 0;
}

} // namespace

Patches::Patches(const ops::Convolution& op, const Shape& input, const Shape& output)
    : m_windows(op.window, input, output, Placements::Direction::Forward),
      m_readers(op.window, input, output, Placements::Direction::Backward),
      m_taps(tapCount(op.window)),
      m_channels(input.back()),
      m_groupChannels(m_channels / op.groups),
      m_tapsAreAdjacent(op.groups == 1 && op.window.back().dilation == 1),
      m_areTheInput(std::ranges::all_of(op.window, keepsPixels))
{
}

template <typename Work>
void Patches::forEachRun(const Placements::Line& line, const Placements::Taps& taps, const Work& work) const
{
    const Index length = m_tapsAreAdjacent ? taps.count : 1;
    const Placements::Taps starts{taps.first, m_tapsAreAdjacent ? std::min<Index>(taps.count, 1) : taps.count,
                                  taps.source};
    m_windows.forEachTap(line, starts, [&](Index tap, Index source) { work(tap, source, length); });
}

Matrix Patches::extract(float* room, float* input, Range pixels, Index group) const
{
    float* channels = input + group * m_groupChannels;
    if (m_areTheInput)
        return Matrix{channels, rows(), m_groupChannels, m_channels}.rowsIn(pixels);

    const Matrix patches{room, pixels.count, columns()};
    m_windows.forEachTarget(pixels, [&](Index pixel, const Placements::Line& line, const Placements::Taps& taps) {
        float* patch = patches.row(pixel - pixels.first);
        if (std::ssize(line.sources) * taps.count < m_taps)
            std::fill_n(patch, patches.columns, 0.0F);
        forEachRun(line, taps, [&](Index tap, Index source, Index count) {
            std::copy_n(channels + source * m_channels, count * m_groupChannels, patch + tap * m_groupChannels);
        });
    });
    return patches;
}

void Patches::scatter(float* inputGradient, Range owned, const Matrix& gradient, Range pixels, Index group) const
{
    float* channels = inputGradient + group * m_groupChannels;
    m_windows.forEachTarget(pixels, [&](Index pixel, const Placements::Line& line, const Placements::Taps& taps) {
        float* patch = gradient.row(pixel - pixels.first);
        forEachRun(line, taps, [&](Index tap, Index source, Index count) {
            const Index first = std::max(source, owned.first);
            const Index size = (std::min(source + count, owned.end()) - first) * m_groupChannels;
            if (size > 0)
                Array(channels + first * m_channels, size) +=
                    Array(patch + (tap + first - source) * m_groupChannels, size);
        });
    });
}

Range Patches::readersOf(Range inputPixels) const
{
    Index first = rows();
    Index end = 0;
    m_readers.forEachTarget(inputPixels, [&](Index, const Placements::Line& line, const Placements::Taps& taps) {
        m_readers.forEachTap(line, taps, [&](Index, Index reader) {
            first = std::min(first, reader);
            end = std::max(end, reader + 1);
        });
    });
    return {first, std::max<Index>(end - first, 0)};
}

} // namespace layerbench::eigen
