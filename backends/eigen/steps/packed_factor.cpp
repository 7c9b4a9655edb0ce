#include "backends/eigen/steps/packed_factor.h"

#include <Eigen/Core>

namespace layerbench::eigen {
namespace {

// Eigen's kernel writes column-major results, so it gets the transposed product: our right factor is its left one.
using Traits = Eigen::internal::gebp_traits<float, float>;
template <int Order>
using FactorMapper = Eigen::internal::const_blas_data_mapper<float, Eigen::Index, Order>;
using ResultMapper = Eigen::internal::blas_data_mapper<float, Eigen::Index, Eigen::ColMajor, Eigen::Unaligned, 1>;

/// The packed rows of the left factor stay in the second-level cache while the panels pass by.
constexpr Index packedRowElements = 49152;

Index depthPerBlockOf(const Matrix& right)
{
    constexpr Index fewestRows = 64;
    Eigen::Index depth = right.rows;
    Eigen::Index columns = right.columns;
    Eigen::Index rows = fewestRows;
    Eigen::internal::computeProductBlockingSizes<float, float>(depth, columns, rows, Eigen::Index{1});
    return std::min<Index>(depth, packedRowElements / fewestRows);
}

template <int Order>
void packPanels(float* panels, const Matrix& right)
{
    Eigen::internal::gemm_pack_lhs<float, Eigen::Index, FactorMapper<Order>, Traits::mr, Traits::LhsProgress,
                                   Traits::LhsPacket4Packing, Order>
        pack;
    pack(panels, FactorMapper<Order>(right.data, right.stride), right.rows, right.columns);
}

} // namespace

Packing packingFor(ProductSizes sizes, bool isConstant)
{
    // With fewer, writing all panels to memory and reading them again costs more than it saves.
    constexpr Index rowsToRepayPacking = 256;
    if (isVector(sizes))
        return Packing::ByEigen;
    if (isConstant)
        return Packing::Once;
    return sizes.rows >= rowsToRepayPacking ? Packing::PerCall : Packing::ByEigen;
}

PackedFactor::PackedFactor(const Matrix& right, Packing packing)
    : m_right(right),
      m_packing(packing),
      m_depthPerBlock(depthPerBlockOf(right)),
      m_panels(packing == Packing::ByEigen ? 0 : right.rows * roundUp(right.columns, floatsPerCacheLine))
{
    if (m_packing == Packing::Once)
        pack();
}

void PackedFactor::refresh(const Matrix& right)
{
    m_right = right;
    if (m_packing == Packing::PerCall)
        pack();
}

void PackedFactor::addProduct(const Matrix& result, const Matrix& left) const
{
    if (m_packing == Packing::ByEigen || left.rows == 1) {
        multiply(result, left, m_right, Update::Add);
        return;
    }
    splitOverThreads(m_right.columns, Traits::mr, costOf({left.rows, left.columns, m_right.columns}),
                     [&](Range columns) { addColumns(result, left, columns); });
}

void PackedFactor::pack() const
{
    const double cost = static_cast<double>(m_right.rows) * m_right.columns;
    splitOverThreads(m_right.columns, Traits::mr, cost, [&](Range columns) {
        forEachBlock({0, m_right.rows}, m_depthPerBlock, [&](Range depth) {
            const Matrix block = m_right.rowsIn(depth).columnsIn(columns);
            if (block.isTransposed)
                packPanels<Eigen::RowMajor>(panelAt(depth, columns.first), block);
            else
                packPanels<Eigen::ColMajor>(panelAt(depth, columns.first), block);
        });
    });
}

float* PackedFactor::panelAt(Range depth, Index column) const
{
    return m_panels.data() + depth.first * roundUp(m_right.columns, floatsPerCacheLine) + column * depth.count;
}

void PackedFactor::addColumns(const Matrix& result, const Matrix& left, Range columns) const
{
    thread_local const Buffer packedRows(packedRowElements);
    Eigen::internal::gemm_pack_rhs<float, Eigen::Index, FactorMapper<Eigen::ColMajor>, Traits::nr, Eigen::ColMajor>
        packRows;
    Eigen::internal::gebp_kernel<float, float, Eigen::Index, ResultMapper, Traits::mr, Traits::nr, false, false> kernel;
    forEachTile({0, left.rows}, packedRowElements / m_depthPerBlock, [&](Range rows) {
        const ResultMapper target(result.row(rows.first) + columns.first, result.stride);
        forEachBlock({0, left.columns}, m_depthPerBlock, [&](Range depth) {
            packRows(packedRows.data(), {left.row(rows.first) + depth.first, left.stride}, depth.count, rows.count);
            kernel(target, panelAt(depth, columns.first), packedRows.data(), columns.count, depth.count, rows.count, 1);
        });
    });
}

} // namespace layerbench::eigen
