/// Where a rotated image takes its pixels from, as in Keras.
#pragma once

#include "core/graph/ops.h"

#include <algorithm>
#include <cmath>

namespace layerbench {

template <typename Number>
struct ImagePoint
{
    Number row = 0;
    Number column = 0;
};

/// The point of the input that an output pixel shows.
template <typename Number>
constexpr ImagePoint<Number> rotationSource(ImagePoint<Number> pixel, ImagePoint<Number> centre, Number cosine,
                                            Number sine)
{
    const Number down = pixel.row - centre.row;
    const Number across = pixel.column - centre.column;
    return {centre.row + sine * across + cosine * down, centre.column + cosine * across - sine * down};
}

/// The position that stands in for one that may lie beyond the ends of an axis; -1 for the fill value.
constexpr Index filledPosition(Index position, Index size, ops::RandomRotation::Fill fill)
{
    using enum ops::RandomRotation::Fill;
    if (position >= 0 && position < size)
        return position;
    if (fill == Constant)
        return -1;
    if (fill == Nearest)
        return std::clamp<Index>(position, 0, size - 1);
    const Index period = fill == Wrap ? size : 2 * size;
    const Index phase = (position % period + period) % period;
    return phase < size ? phase : period - 1 - phase;
}

/// One element of an image of `shape` [batch, height, width, channels] that is turned by `angle`.
/// `pixelAt(row, column)` gives the input's element in the same image and channel.
template <typename PixelAt>
double rotatedElement(const ops::RandomRotation& op, const Shape& shape, double angle, Index row, Index column,
                      PixelAt pixelAt)
{
    const auto real = [](Index number) { return static_cast<double>(number); };
    const ImagePoint source = rotationSource<double>(
        {real(row), real(column)}, {real(shape[1] - 1) / 2, real(shape[2] - 1) / 2}, std::cos(angle), std::sin(angle));
    const auto top = static_cast<Index>(std::floor(source.row));
    const auto left = static_cast<Index>(std::floor(source.column));
    double sum = 0;
    for (const Index y : {top, top + 1}) {
        for (const Index x : {left, left + 1}) {
            const Index filledRow = filledPosition(y, shape[1], op.fill);
            const Index filledColumn = filledPosition(x, shape[2], op.fill);
            sum += (1 - std::abs(source.row - real(y))) * (1 - std::abs(source.column - real(x))) *
                   (filledRow < 0 || filledColumn < 0 ? op.fillValue : pixelAt(filledRow, filledColumn));
        }
    }
    return sum;
}

} // namespace layerbench
