#include "backends/eigen/steps/product.h"

#include "backends/eigen/arrays/arrays.h"
#include "backends/eigen/arrays/buffers.h"

#include <Eigen/Core>

namespace layerbench::eigen {
namespace {

template <int Order>
using MatrixMap = Eigen::Map<Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Order>, 0, Eigen::OuterStride<>>;

template <int Order>
MatrixMap<Order> mapOf(const Matrix& matrix)
{
    return {matrix.data, matrix.rows, matrix.columns, Eigen::OuterStride<>(matrix.stride)};
}

template <int LeftOrder, int RightOrder>
void evaluate(const Matrix& result, const Matrix& left, const Matrix& right)
{
    MatrixMap<Eigen::RowMajor> target = mapOf<Eigen::RowMajor>(result);
    target.noalias() += mapOf<LeftOrder>(left) * mapOf<RightOrder>(right);
}

bool isDenseRow(const Matrix& row)
{
    return !row.isTransposed || row.stride == 1;
}

void evaluate(const Matrix& result, const Matrix& left, const Matrix& right, Update update)
{
    using Eigen::ColMajor;
    using Eigen::RowMajor;
    // Eigen's assignment would clear the result too, but on one thread.
    if (update == Update::Overwrite)
        Partition(result.rows, result.columns).run([&](Range rows, Index) { fillRows(result.rowsIn(rows), nullptr); });
    // Eigen's own inner product does not see that these strides are 1, and so would not vectorise.
    if (result.rows == 1 && result.columns == 1 && isDenseRow(left) && isDenseRow(right.transposed()))
        *result.data += (Array(left.data, left.columns) * Array(right.data, right.rows)).sum();
    else if (left.isTransposed)
        (right.isTransposed ? evaluate<ColMajor, ColMajor> : evaluate<ColMajor, RowMajor>)(result, left, right);
    else
        (right.isTransposed ? evaluate<RowMajor, ColMajor> : evaluate<RowMajor, RowMajor>)(result, left, right);
}

/// Lets Eigen use the whole team while it lives.
class EigenThreads
{
public:
    EigenThreads() { Eigen::setNbThreads(static_cast<int>(availableThreads())); }
    EigenThreads(const EigenThreads&) = delete;
    EigenThreads& operator=(const EigenThreads&) = delete;
    ~EigenThreads() { Eigen::setNbThreads(1); }
};

enum class Threading { None, ByEigen, ByRows, ByColumns };

Threading threadingOf(ProductSizes sizes)
{
    const double cost = costOf(sizes);
    const Index threads = cost < 2 * smallestShare ? 1 : availableThreads();
    if (threads == 1)
        return Threading::None;

    // Eigen runs matrix-vector products on one thread, and shrinks its team unless each thread gets this much.
    constexpr Index rowsPerThread = Eigen::internal::gebp_traits<float, float>::nr;
    constexpr double termsPerThread = 50000;
    const double terms = static_cast<double>(sizes.rows) * sizes.depth * sizes.columns;
    if (!isVector(sizes) && sizes.rows >= rowsPerThread * threads && terms >= termsPerThread * threads)
        return Threading::ByEigen;
    return sizes.rows > sizes.columns ? Threading::ByRows : Threading::ByColumns;
}

} // namespace

void multiply(const Matrix& result, const Matrix& left, const Matrix& right, Update update)
{
    if (result.isTransposed) {
        multiply(result.transposed(), right.transposed(), left.transposed(), update);
        return;
    }
    const ProductSizes sizes{left.rows, left.columns, right.columns};
    switch (threadingOf(sizes)) {
    case Threading::None:
        evaluate(result, left, right, update);
        break;
    case Threading::ByEigen: {
        const EigenThreads threads;
        evaluate(result, left, right, update);
        break;
    }
    case Threading::ByRows:
        splitOverThreads(sizes.rows, floatsPerCacheLine, costOf(sizes),
                         [&](Range rows) { evaluate(result.rowsIn(rows), left.rowsIn(rows), right, update); });
        break;
    case Threading::ByColumns:
        splitOverThreads(sizes.columns, floatsPerCacheLine, costOf(sizes), [&](Range columns) {
            evaluate(result.columnsIn(columns), left, right.columnsIn(columns), update);
        });
        break;
    }
}

bool isVector(ProductSizes sizes)
{
    return sizes.rows == 1 || sizes.columns == 1;
}

double costOf(ProductSizes sizes)
{
    // Each factor is read once, and the kernel does several terms in the time of one array element.
    constexpr double termsPerElement = 8;
    const double rows = sizes.rows;
    return sizes.depth * (rows * sizes.columns / termsPerElement + (rows + sizes.columns) / 2);
}

std::string productKernelName(ProductSizes sizes)
{
    if (sizes.rows + sizes.depth + sizes.columns < EIGEN_GEMM_TO_COEFFBASED_THRESHOLD)
        return "lazy product";
    return isVector(sizes) ? "gemv" : "gemm";
}

std::string productName(ProductSizes sizes)
{
    constexpr std::array threadings{"", " (OpenMP)", " (rows over threads)", " (columns over threads)"};
    return productKernelName(sizes) + threadings.at(static_cast<std::size_t>(threadingOf(sizes)));
}

} // namespace layerbench::eigen
