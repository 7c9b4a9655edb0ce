/// Eigen's matrix product behind a plain function, so that it is compiled once.
#pragma once

#include "backends/eigen/threads.h"
#include "core/graph/op_geometry.h"

namespace layerbench::eigen {

/// A row-major matrix in someone else's memory, or its transpose.
struct Matrix
{
    float* data = nullptr;
    Index rows = 0;
    Index columns = 0;
    Index stride = columns; ///< between the rows in memory
    bool isTransposed = false;

    float* row(Index number) const { return data + number * (isTransposed ? 1 : stride); }
    Matrix transposed() const { return {data, columns, rows, stride, !isTransposed}; }
    Matrix rowsIn(Range range) const { return {row(range.first), range.count, columns, stride, isTransposed}; }
    Matrix columnsIn(Range range) const { return transposed().rowsIn(range).transposed(); }
};

enum class Update { Overwrite, Add };

/// result = left right, or += that. The result is not transposed. Uses the available threads where they pay.
void multiply(const Matrix& result, const Matrix& left, const Matrix& right, Update update = Update::Overwrite);

/// In the unit of Partition.
double costOf(ProductSizes sizes);

/// The kernel that Eigen picks for these sizes.
std::string productKernelName(ProductSizes sizes);
/// That, and how multiply() threads it outside a parallel region.
std::string productName(ProductSizes sizes);

} // namespace layerbench::eigen
