/// How a kernel is rounded to integers with scales. Every backend and the reference get the very same numbers.
#pragma once

#include "core/graph/shape.h"

#include <functional>

namespace layerbench {

/// Symmetric: a weight is its code times the scale of its group, which is some neighbouring rows of one column.
struct Quantization
{
    Index bits = 8;      ///< 8 or 4
    Index groupSize = 0; ///< with 4 bits. With 8, a whole column is one group

    Index largestCode() const { return bits == 8 ? 127 : 7; }
    Index rowsPerScale(Index depth) const { return bits == 8 ? depth : groupSize; }
    /// Of the packed codes, in whole words, and of the scales in f32, for a kernel of [depth, columns].
    Index codeBytes(const Shape& kernel) const { return (elementCount(kernel) * bits + 31) / 32 * 4; }
    Index scaleBytes(const Shape& kernel) const { return 4 * kernel[0] / rowsPerScale(kernel[0]) * kernel[1]; }
    Index bytes(const Shape& kernel) const { return codeBytes(kernel) + scaleBytes(kernel); }
};

struct QuantizedKernel
{
    /// Gives a row of weights, which need last only until the next call.
    using RowSource = std::function<std::span<const float>(Index row)>;

    QuantizedKernel(Quantization way, const Shape& kernel, std::span<const float> weights);
    /// Asks for each row twice, so that a large kernel never needs the memory of all its floats.
    QuantizedKernel(Quantization way, const Shape& kernel, const RowSource& rowAt);

    /// The weights that the codes and scales stand for. A float holds each exactly.
    void dequantizeInto(std::span<float> weights) const;
    /// The codes, two to a byte with the first in the low half if they have 4 bits; and then the scales.
    std::vector<std::byte> packed() const;

    Quantization quantization;
    Shape shape;                    ///< [depth, columns]
    std::vector<std::int8_t> codes; ///< of that shape
    /// [groups, columns]: the group's largest magnitude over the largest code. It is rounded to bf16, in which some
    /// kernels hold it.
    std::vector<float> scales;
};

} // namespace layerbench
