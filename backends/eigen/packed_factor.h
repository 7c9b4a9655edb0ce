/// The right factor of many products, packed once for Eigen's product kernel. Its operator * would pack it each time.
#pragma once

#include "backends/eigen/buffers.h"
#include "backends/eigen/product.h"

namespace layerbench::eigen {

class PackedFactor
{
public:
    /// `rows` is how many it meets in one product at most. A constant factor is packed here and never again.
    PackedFactor(const Matrix& right, Index rows, bool isConstant);

    /// Takes the factor as it is in this call.
    void refresh(const Matrix& right);
    /// result += left right. Neither is transposed. Shares the columns among the available threads where that pays.
    void addProduct(const Matrix& result, const Matrix& left) const;

private:
    void pack() const;
    float* panelAt(Range depth, Index column) const;
    void addColumns(const Matrix& result, const Matrix& left, Range columns) const;

    Matrix m_right;
    bool m_isConstant;
    bool m_packs; ///< a product with a vector reads the factor as it is
    Index m_depthPerBlock;
    Buffer m_panels;
};

} // namespace layerbench::eigen
