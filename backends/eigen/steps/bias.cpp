#include "backends/eigen/steps/bias.h"

#include "backends/eigen/arrays/channels.h"

namespace layerbench::eigen {

Bias::Bias(Operand bias, Index rows, Index columns, Index first)
    : m_bias(bias),
      m_first(first),
      m_columns(bias.gradient ? std::make_unique<Channels>(AxisSplit{rows, columns}, 1) : nullptr)
{
}

Bias::~Bias() = default;

void Bias::differentiate(float* rowsGradient) const
{
    if (!m_columns)
        return;
    m_columns->accumulate([&](const MixedRun& run) { run.addTo(0, run.of(rowsGradient)); });
    m_columns->readSum(0, m_bias.gradient + m_first);
}

} // namespace layerbench::eigen
