/// Linear and MatMul as lists of column-major, strided-batched matrix products. This needs no CUDA toolkit.
#pragma once

#include "core/graph/op_geometry.h"

namespace layerbench::cuda {

/// The memory that an operand lies in. Linear's input is Left, and its kernel is Right.
enum class Buffer {
    Left,
    Right,
    Bias,
    Output,
    OutputGradient,
    LeftGradient,
    RightGradient,
    BiasGradient,
    Ones,     ///< a product with a vector of ones is a sum
    Partials, ///< the terms of a broadcast operand's gradient, before they are summed
};

/// All distances count elements.
struct Operand
{
    Buffer buffer = Buffer::Left;
    Index leadingDimension = 1;
    bool transposed = false;
    Index offset = 0;
    Index batchStride = 0; ///< zero when the whole batch shares one matrix
};

/// One call of cublasLtMatmul, in BLAS's terms: c [m, n] = op(a) [m, k] op(b) [k, n] + beta c, all column-major.
struct Product
{
    Index m = 1;
    Index n = 1;
    Index k = 1;
    Operand a;
    Operand b;
    Operand c;
    Index batchCount = 1;
    float beta = 0;
    bool addsBias = false; ///< the epilogue adds the m elements of Buffer::Bias to each column
    UnaryFunction activation = UnaryFunction::Identity; ///< of the epilogue
};

bool hasEpilogue(UnaryFunction activation);

/// result = left right, for matrices that are stored by rows.
Product rowMajorProduct(ProductSizes sizes, const Operand& left, const Operand& right, const Operand& result);

struct ProductPlan
{
    std::vector<Product> forward;
    std::vector<Product> backward; ///< empty unless training
    Index onesCount = 0;           ///< the size of Buffer::Ones
    Index partialsCount = 0;       ///< the size of Buffer::Partials
};

struct ProductLimits
{
    /// Batches map to an axis of the grid, which ends at 65,535. A round number keeps every part aligned.
    Index batchCount = Index{63} * 1024;
    /// 256 MiB. Beyond it, the terms of a gradient are accumulated in place, one product after the other.
    Index partialsCount = Index{1} << 26;
};

/// The forward pass is one product, without an epilogue.
ProductPlan planLinear(ProductSizes sizes, bool hasBias, bool training);
ProductPlan planMatMul(const ops::MatMul& op, const Shape& left, const Shape& right, bool training,
                       ProductLimits limits = {});

} // namespace layerbench::cuda
