/// The sizes of a dense, row-major tensor.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace layerbench {

using Index = std::int64_t;
using Shape = std::vector<Index>;

/// Libraries index with 32 bits, so no tensor may be larger than this.
inline constexpr Index maximumElementCount = (Index{1} << 31) - 1;
inline constexpr std::size_t maximumRank = 8;

Index elementCount(std::span<const Index> shape);

/// As in case text: 8x56x56x64.
std::string shapeText(std::span<const Index> shape);

/// NumPy's broadcasting; nothing when the shapes do not fit together.
std::optional<Shape> broadcastShape(std::span<const Index> left, std::span<const Index> right);

/// The steps through a tensor of `shape` along each axis of `target`: zero where it is broadcast.
Shape broadcastStrides(std::span<const Index> shape, std::span<const Index> target);

/// Where the element at `position` of a dense `target` lies in a tensor with these strides.
Index stridedOffset(Index position, std::span<const Index> target, std::span<const Index> strides);

} // namespace layerbench
