#include "backends/eigen/channels.h"

#include <numeric>

namespace layerbench::eigen {
namespace {

constexpr Index shortestUniformRun = 32;
constexpr Index termsPerStage = 256;

/// Narrow rows are taken several at a time, so that they fill whole packets.
Index mixedRunLength(AxisSplit split)
{
    constexpr Index longEnough = 128;
    constexpr Index rowsToRepayFolding = 256;
    const Index row = split.size * split.inner;
    if (row >= longEnough || split.outer < rowsToRepayFolding)
        return row;
    const Index wholePackets = std::lcm(row, floatsPerCacheLine);
    return wholePackets * divideRoundingUp(longEnough, wholePackets);
}

} // namespace

Channels::Channels(AxisSplit split, Index sumCount)
    : m_split(split),
      m_elements(split.outer * split.size * split.inner),
      m_uniform(split.inner >= shortestUniformRun),
      m_runLength(m_uniform ? split.inner : mixedRunLength(split)),
      m_width(m_uniform ? split.size : m_runLength),
      m_sumCount(sumCount),
      m_runsPerStage(termsPerStage * (m_uniform ? split.size : 1)),
      m_runs(divideRoundingUp(m_elements, m_runLength), m_runLength),
      m_stageSums(m_runs, sumCount * m_width),
      m_totals(m_runs, sumCount * m_width),
      m_unfolded(m_width)
{
}

void Channels::spread(const Buffer& coefficients) const
{
    if (m_width == m_split.size)
        return;
    float* values = coefficients.data();
    // From the end, so that no channel is overwritten before it is read.
    for (Index channel = m_split.size - 1; m_split.inner > 1 && channel >= 0; --channel)
        Array(values + channel * m_split.inner, m_split.inner).setConstant(values[channel]);
    const Index row = m_split.size * m_split.inner;
    for (Index first = row; first < m_width; first += row)
        std::copy_n(values, row, values + first);
}

void Channels::readSum(Index sum, float* result) const
{
    const Range elements{sum * m_width, m_width};
    if (m_width == m_split.size) {
        m_totals.sumInto(result, elements);
        return;
    }
    float* sums = m_unfolded.data();
    m_totals.sumInto(sums, elements);
    const Index row = m_split.size * m_split.inner;
    for (Index first = row; first < m_width; first += row)
        Array(sums, row) += Array(sums + first, row);
    Array(result, m_split.size) = Eigen::Map<Eigen::ArrayXXf>(sums, m_split.inner, m_split.size).colwise().sum();
}

} // namespace layerbench::eigen
