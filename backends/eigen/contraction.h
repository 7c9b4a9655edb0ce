/// The Tensor module's contraction behind a plain function, so that it is compiled once.
#pragma once

#include "backends/eigen/product.h"

namespace layerbench::eigen {

/// result = left right, on the calling thread. All three are dense, and none is transposed.
void contract(const Matrix& result, const Matrix& left, const Matrix& right);

} // namespace layerbench::eigen
