/// Eigen's matrix product behind a plain function, so that it is compiled once.
#pragma once

#include "backends/eigen/arrays/matrix.h"
#include "core/graph/op_geometry.h"

#include <functional>

namespace layerbench::eigen {

enum class Update { Overwrite, Add };

/// result = left right, or += that. Uses the available threads where they pay.
void multiply(const Matrix& result, const Matrix& left, const Matrix& right, Update update = Update::Overwrite);

/// Called with each run of a product's output as soon as that is complete, on the thread that has it in its cache.
using OutputKernel = std::function<void(Range elements, Index share)>;

/// Whether Eigen multiplies these as a matrix and a vector.
bool isVector(ProductSizes sizes);

/// In the unit of Partition.
double costOf(ProductSizes sizes);

/// The kernel that Eigen picks for these sizes.
std::string productKernelName(ProductSizes sizes);
/// That, and how multiply() threads it outside a parallel region.
std::string productName(ProductSizes sizes);

} // namespace layerbench::eigen
