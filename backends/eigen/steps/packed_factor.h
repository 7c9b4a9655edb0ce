/// The right factor of many products, packed once for Eigen's product kernel. Its operator * would pack it each time.
#pragma once

#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/steps/product.h"

namespace layerbench::eigen {

enum class Packing {
    ByEigen, ///< in each product, block by block
    PerCall,
    Once, ///< when the factor is made
};

/// For a factor that meets each of these rows once per call.
Packing packingFor(ProductSizes sizes, bool isConstant);

class PackedFactor
{
public:
    PackedFactor(const Matrix& right, Packing packing);

    Packing packing() const { return m_packing; }

    /// Takes the factor as it is in this call.
    void refresh(const Matrix& right);
    /// result += left right. Neither is transposed. Shares the columns among the available threads where that pays.
    void addProduct(const Matrix& result, const Matrix& left) const;

private:
    void pack() const;
    float* panelAt(Range depth, Index column) const;
    void addColumns(const Matrix& result, const Matrix& left, Range columns) const;

    Matrix m_right;
    Packing m_packing;
    Index m_depthPerBlock;
    Buffer m_panels;
};

} // namespace layerbench::eigen
