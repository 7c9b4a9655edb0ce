/// Which pixels a sliding window connects, worked out once so that no inner loop tests for padding.
#pragma once

#include "backends/eigen/arrays/threads.h"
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

    Index targetCount() const { return m_lineCount * lineLength(); }
    Index lineLength() const { return std::ssize(m_taps); }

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

    /// Calls `work(targets, line, taps)` for runs of neighbours that have the same taps. `taps` are those of the first,
    /// and those of the others follow them in memory.
    template <typename Work>
    void forEachRun(Range pixels, const Work& work) const
    {
        forEachLine(pixels, [&](Range part, const Line& current, const Taps* taps) {
            for (Index done = 0, count = 0; done < part.count; done += count) {
                count = std::min(taps[done].alike, part.count - done);
                work(Range{part.first + done, count}, current, taps[done]);
            }
        });
    }

    /// Calls `work(pixel, line, taps)` for these target pixels.
    template <typename Work>
    void forEachTarget(Range pixels, const Work& work) const
    {
        forEachLine(pixels, [&](Range part, const Line& current, const Taps* taps) {
            for (Index i = 0; i < part.count; ++i)
                work(part.first + i, current, taps[i]);
        });
    }

private:
    template <typename Work>
    void forEachLine(Range pixels, const Work& work) const
    {
        for (Index pixel = pixels.first, count = 0; pixel < pixels.end(); pixel += count) {
            const Index position = pixel % lineLength();
            count = std::min(lineLength() - position, pixels.end() - pixel);
            work(Range{pixel, count}, line(pixel / lineLength()), &m_taps[position]);
        }
    }

    std::vector<std::vector<SourceLine>> m_lines; ///< of one image
    std::vector<Taps> m_taps;
    Steps m_steps;
    Index m_lineCount = 0;
    Index m_sourcesPerImage = 0;
};

} // namespace layerbench::eigen
