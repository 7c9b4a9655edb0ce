/// The optional bias of a layer, one value per column of its output.
#pragma once

#include "backends/eigen/arrays/buffers.h"

namespace layerbench::eigen {

class Channels;

class Bias
{
public:
    /// `bias` is empty for a layer that has none. The values begin at its element `first`.
    Bias(Operand bias, Index rows, Index columns, Index first = 0);
    ~Bias();

    /// Null when there is no bias.
    const float* values() const { return m_bias.values ? m_bias.values + m_first : nullptr; }
    /// Sums the dense gradient of all rows.
    void differentiate(float* rowsGradient) const;

private:
    Operand m_bias;
    Index m_first;
    std::unique_ptr<Channels> m_columns; ///< only where there is a gradient
};

} // namespace layerbench::eigen
