/// A convolution's input as a matrix with one row per output pixel, a tile at a time.
#pragma once

#include "backends/eigen/steps/product.h"
#include "backends/eigen/windows/placements.h"

namespace layerbench::eigen {

/// Copies whole runs of channels. The Tensor module's extract_image_patches() divides to locate each packet: it is
/// ten times slower, and takes longer than the contraction that it feeds.
class Patches
{
public:
    Patches(const Window& window, Index groups, const Shape& input, const Shape& output);

    Index rows() const { return m_windows.targetCount(); }
    Index inputPixels() const { return m_readers.targetCount(); }
    Index channels() const { return m_channels; }
    Index groups() const { return m_channels / m_groupChannels; }
    /// The taps, times the channels of one group.
    Index columns() const { return m_taps * m_groupChannels; }
    /// Whether each patch is just the pixel in its own place, so that there is nothing to copy.
    bool areTheInput() const { return m_areTheInput; }

    /// The patches of these output pixels: in `room`, or in the input itself where areTheInput().
    Matrix extract(float* room, float* input, Range pixels, Index group) const;
    /// Adds the gradient of these output pixels' patches to that of the input, within the input pixels `owned`.
    void scatter(float* inputGradient, Range owned, const Matrix& gradient, Range pixels, Index group) const;
    /// A range of output pixels that holds all whose patches touch these input pixels.
    Range readersOf(Range pixels) const { return m_readers.sourcesOf(pixels); }
    /// A range of input pixels that holds all that the patches of these output pixels touch.
    Range reachOf(Range pixels) const { return m_windows.sourcesOf(pixels); }

private:
    Placements m_windows;
    Placements m_readers;
    Index m_taps;
    Index m_stride; ///< along a line
    Index m_channels;
    Index m_groupChannels;
    bool m_tapsAreAdjacent;
    bool m_areTheInput;
};

} // namespace layerbench::eigen
