/// Strided matrices, their product, and the loops that several kernels share.
#pragma once

#include "core/graph/shape.h"

namespace layerbench::reference {

template <typename Number>
struct MatrixView
{
    Number* data = nullptr;
    Index rows = 0;
    Index columns = 0;
    Index rowStride = columns;
    Index columnStride = 1;

    Number& operator()(Index row, Index column) const { return data[row * rowStride + column * columnStride]; }
    MatrixView transposed() const { return {data, columns, rows, columnStride, rowStride}; }
};
using Matrix = MatrixView<double>;
using ConstMatrix = MatrixView<const double>;

/// sum += left right. The rows of `sum` must be contiguous.
void addProduct(Matrix sum, ConstMatrix left, ConstMatrix right);

/// For a product whose result has this gradient, adds to the gradients of both factors.
void addProductGradients(ConstMatrix gradient, ConstMatrix left, ConstMatrix right, double* leftGradient,
                         double* rightGradient);

double rootMeanSquare(std::span<const double> numbers);

void addToEachRow(std::span<double> rows, std::span<const double> bias);
void addSumOfRows(std::span<double> sum, std::span<const double> rows);

/// Each row of `probabilities` becomes the softmax of that row of `scores`, which may be the same matrix.
void softmaxRows(Matrix probabilities, ConstMatrix scores);
void addSoftmaxGradient(Matrix scoreGradient, ConstMatrix probabilities, ConstMatrix gradient);

} // namespace layerbench::reference
