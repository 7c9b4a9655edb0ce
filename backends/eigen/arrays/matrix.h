/// A view of a matrix, and the plain ways to move its elements.
#pragma once

#include "backends/eigen/arrays/threads.h"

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

// These run on the calling thread.

/// Either matrix may be transposed.
void copyMatrix(const Matrix& target, const Matrix& source);
/// Neither is transposed.
void addMatrix(const Matrix& target, const Matrix& source);
/// Sets each row to `values`, or to zeros if that is null.
void fillRows(const Matrix& target, const float* values);

} // namespace layerbench::eigen
