/// The softmax of a matrix's rows, for the op itself and for attention. All matrices are dense.
#pragma once

#include "backends/eigen/steps/product.h"

namespace layerbench::eigen {

/// Each row of `probabilities` becomes the softmax of `scale` times that row of `scores`, which may be the same
/// matrix. The first row sees only its first `visible` columns, and each further row one more; the rest become zero.
void softmaxRows(const Matrix& probabilities, const Matrix& scores, float scale, Index visible);

/// `scoreGradient` may be the same matrix as `upstream`.
void differentiateSoftmaxRows(const Matrix& scoreGradient, const Matrix& upstream, const Matrix& probabilities,
                              float scale);

} // namespace layerbench::eigen
