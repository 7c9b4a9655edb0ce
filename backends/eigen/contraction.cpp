#include "backends/eigen/contraction.h"

#include <unsupported/Eigen/CXX11/Tensor>

namespace layerbench::eigen {
namespace {

Eigen::TensorMap<Eigen::Tensor<float, 2, Eigen::RowMajor>> tensorOf(const Matrix& matrix)
{
    return {matrix.data, matrix.rows, matrix.columns};
}

} // namespace

void contract(const Matrix& result, const Matrix& left, const Matrix& right)
{
    const Eigen::array<Eigen::IndexPair<Eigen::Index>, 1> columnsWithRows{{{1, 0}}};
    tensorOf(result) = tensorOf(left).contract(tensorOf(right), columnsWithRows);
}

} // namespace layerbench::eigen
