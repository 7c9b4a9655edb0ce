#include "backends/eigen/bias.h"

#include "backends/eigen/channels.h"

namespace layerbench::eigen {

Bias::Bias(Operand bias, Index rows, Index columns)
    : m_bias(bias), m_columns(bias.gradient ? std::make_unique<Channels>(AxisSplit{rows, columns}, 1) : nullptr)
{
}

Bias::~Bias() = default;

Update Bias::fill(const Matrix& rows) const
{
    if (!m_bias.values)
        return Update::Overwrite;
    Partition(rows.rows, rows.columns).forEach([&](Index row, Index) {
        std::copy_n(m_bias.values, rows.columns, rows.row(row));
    });
    return Update::Add;
}

void Bias::addTo(const Matrix& rows) const
{
    for (Index row = 0; m_bias.values && row < rows.rows; ++row)
        Array(rows.row(row), rows.columns) += Array(m_bias.values, rows.columns);
}

void Bias::differentiate(float* rowsGradient) const
{
    if (!m_columns)
        return;
    m_columns->accumulate([&](const auto& run) { run.addTo(0, run.of(rowsGradient)); });
    m_columns->readSum(0, m_bias.gradient);
}

} // namespace layerbench::eigen
