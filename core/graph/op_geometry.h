/// The sizes that kernels loop over, worked out once from an op and the shapes of its inputs.
#pragma once

#include "core/graph/ops.h"

namespace layerbench {

/// A tensor seen as [outer, size, inner] around some of its axes.
struct AxisSplit
{
    Index outer = 1;
    Index size = 1;
    Index inner = 1;
};
AxisSplit splitAround(const Shape& shape, ops::AxisRange axes);

/// [rows, depth] times [depth, columns].
struct ProductSizes
{
    Index rows = 1;
    Index depth = 1;
    Index columns = 1;
};
ProductSizes linearSizes(const ops::Linear& op, const Shape& input, const Shape& kernel);

struct MatMulSizes
{
    ProductSizes product;
    Shape batch;        ///< the broadcast batch axes; empty for two plain matrices
    Shape leftStrides;  ///< in whole matrices, along each batch axis; zero where broadcast
    Shape rightStrides; ///< likewise
};
MatMulSizes matMulSizes(const Shape& left, const Shape& right, const ops::MatMul& op = {});

struct RecurrentSizes
{
    Index batch = 1;
    Index steps = 1;
    Index features = 1;
    Index units = 1;
};
RecurrentSizes recurrentSizes(const Shape& input, const Shape& recurrentKernel);

Index gateCount(ops::Recurrent::Cell cell);

struct AttentionSizes
{
    Index batch = 1;
    Index queries = 1;
    Index keys = 1;
    Index heads = 1;
    Index keySize = 1;
    Index valueSize = 1;
    Index keyHeads = 1;
};
AttentionSizes attentionSizes(const Shape& query, const Shape& value);

/// `keys` counts the context and the new tokens.
AttentionSizes cachedAttentionSizes(const std::vector<Shape>& inputs);

/// How many positions one placement of the window reads.
Index tapCount(const Window& window);

/// The share of the window's taps that fall on the source rather than on its padding.
double shareInside(const Window& window, const Shape& source, const Shape& placed);

} // namespace layerbench
