/// Which pixels a sliding window connects, worked out once so that no inner loop tests for padding.
#pragma once

#include "backends/eigen/threads.h"
#include "core/graph/op_geometry.h"

namespace layerbench::eigen {

/// For each target pixel, the source pixels that it meets and the taps through which it meets them.
/// A line is a row of pixels along the last spatial axis. Lines and pixels are counted across the batch.
class Placements
{
public:
    enum class Direction {
        Forward,  ///< the targets are the outputs
        Backward, ///< the targets are the inputs, so that gradients are gathered and threads never collide
    };

    /// Evenly spaced taps along one axis.
    struct Taps
    {
        Index first = 0;
        Index count = 0;
        Index source = 0; ///< the position that the first one meets
        Index alike = 1;  ///< how many targets in a row, from this one on, have the same `first` and `count`
    };

    /// A source line, and the number of the window's first tap on it.
    struct SourceLine
    {
        Index tap = 0;
        Index pixel = 0; ///< its first, within the image
    };

    struct Line
    {
        std::span<const SourceLine> sources;
        Index image = 0; ///< the first source pixel of its image
    };

    /// How one tap differs from the next along an axis.
    struct Steps
    {
        Index tap = 1;
        Index source = 1;
    };

    Placements(const Window& window, const Shape& input, const Shape& output, Direction direction);

    Index lineCount() const { return m_lineCount; }
    Index targetCount() const { return m_lineCount * lineLength(); }
    Index lineLength() const { return std::ssize(m_taps); }
    const Taps& tapsAt(Index position) const { return m_taps[position]; }

    Line line(Index number) const
    {
        return {m_lines[number % std::ssize(m_lines)], number / std::ssize(m_lines) * m_sourcesPerImage};
    }

    /// The smallest range that holds all source pixels which these targets meet.
    Range sourcesOf(Range targets) const;

    /// Calls `work(tap, source pixel)` for one target, with the taps in rising order.
    template <typename Work>
    [[gnu::always_inline]] void forEachTap(const Line& line, const Taps& taps, const Work& work) const
    {
        for (const SourceLine& source : line.sources) {
            for (Index i = 0; i < taps.count; ++i) {
                work(source.tap + taps.first + i * m_steps.tap,
                     line.image + source.pixel + taps.source + i * m_steps.source);
            }
        }
    }

    /// Calls `work(pixel, line, taps)` for these target pixels.
    template <typename Work>
    void forEachTarget(Range pixels, const Work& work) const
    {
        for (Index pixel = pixels.first; pixel < pixels.end();) {
            const Index number = pixel / lineLength();
            const Index start = number * lineLength();
            const Line current = line(number);
            for (const Index end = std::min(pixels.end(), start + lineLength()); pixel < end; ++pixel)
                work(pixel, current, m_taps[pixel - start]);
        }
    }

    /// Calls `work(size, pixel, line, taps)` for groups of `Most` neighbours that have the same taps, and for the
    /// other targets one by one. The size is a constant, and `taps` points to those of the group's first target.
    template <int Most, typename Work>
    void forEachGroup(Range pixels, const Work& work) const
    {
        for (Index pixel = pixels.first; pixel < pixels.end();) {
            const Index number = pixel / lineLength();
            const Index start = number * lineLength();
            const Line current = line(number);
            for (const Index end = std::min(pixels.end(), start + lineLength()); pixel < end;) {
                const Taps* taps = &m_taps[pixel - start];
                if (std::min(taps->alike, end - pixel) >= Most) {
                    work(std::integral_constant<int, Most>(), pixel, current, taps);
                    pixel += Most;
                } else {
                    work(std::integral_constant<int, 1>(), pixel++, current, taps);
                }
            }
        }
    }

private:
    std::vector<std::vector<SourceLine>> m_lines; ///< of one image
    std::vector<Taps> m_taps;
    Steps m_steps;
    Index m_lineCount = 0;
    Index m_sourcesPerImage = 0;
};

} // namespace layerbench::eigen
