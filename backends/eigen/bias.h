/// The optional bias of a layer, one value per column of its output.
#pragma once

#include "backends/eigen/buffers.h"
#include "backends/eigen/product.h"

namespace layerbench::eigen {

class Channels;

class Bias
{
public:
    /// `bias` is empty for a layer that has none.
    Bias(Operand bias, Index rows, Index columns);
    ~Bias();

    /// Null when there is no bias.
    const float* values() const { return m_bias.values; }

    /// Starts these rows at the bias, if any, and tells how a product is to join them.
    Update fill(const Matrix& rows) const;
    void addTo(const Matrix& rows) const;
    /// Sums the dense gradient of all rows.
    void differentiate(float* rowsGradient) const;

private:
    Operand m_bias;
    std::unique_ptr<Channels> m_columns; ///< only where there is a gradient
};

} // namespace layerbench::eigen
