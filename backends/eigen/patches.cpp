#include "backends/eigen/patches.h"

#include "backends/eigen/chunks.h"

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
      m_channels(input.back()),
      m_groupChannels(m_channels / groups),
      m_tapsAreAdjacent(groups == 1 && window.back().dilation == 1),
      m_areTheInput(std::ranges::all_of(window, keepsPixels))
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

[[gnu::flatten]] Matrix Patches::extract(float* room, float* input, Range pixels, Index group) const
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
            copyRun(patch + tap * m_groupChannels, channels + source * m_channels, count * m_groupChannels);
        });
    });
    return patches;
}

[[gnu::flatten]] void Patches::scatter(float* inputGradient, Range owned, const Matrix& gradient, Range pixels,
                                       Index group) const
{
    float* channels = inputGradient + group * m_groupChannels;
    m_windows.forEachTarget(pixels, [&](Index pixel, const Placements::Line& line, const Placements::Taps& taps) {
        float* patch = gradient.row(pixel - pixels.first);
        forEachRun(line, taps, [&](Index tap, Index source, Index count) {
            const Index first = std::max(source, owned.first);
            const Index size = (std::min(source + count, owned.end()) - first) * m_groupChannels;
            if (size > 0)
                addRun(channels + first * m_channels, patch + (tap + first - source) * m_groupChannels, size);
        });
    });
}

} // namespace layerbench::eigen
