/// Times Eigen's product of two 1024x1024 matrices.
#include "tests/benchmarks/bare_loop.h"

#include <Eigen/Core>

int main()
{
    using namespace layerbench::testing;
    using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    constexpr Eigen::Index size = 1024;
    Matrix left(size, size);
    Matrix right(size, size);
    Matrix product(size, size);
    fillRandomly({left.data(), size * size});
    fillRandomly({right.data(), size * size});
    printTimes([&] { product.noalias() = left * right; });
    return product.allFinite() ? 0 : 1;
}
