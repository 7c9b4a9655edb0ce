#include "backends/eigen/arrays/channels.h"

#include <numeric>

namespace layerbench::eigen {
namespace {

constexpr Index shortestUniformRun = 32;
constexpr Index termsPerStage = 256;

/// Narrow rows are taken several at a time, so that they fill whole packets.
Index mixedRunLength(AxisSplit split)
{
    constexpr Index longEnough = 256;
    constexpr Index runsToRepayFolding = 4;
    const Index row = split.size * split.inner;
    const Index wholePackets = roundUp(longEnough, std::lcm(row, floatsPerCacheLine));
    return row < longEnough && split.outer * row >= runsToRepayFolding * wholePackets ? wholePackets : row;
}

} // namespace

Channels::Channels(AxisSplit split, Index sumCount, Index mostShares)
    : m_split(split),
      m_elements(split.outer * split.size * split.inner),
      m_uniform(split.inner >= shortestUniformRun),
      m_runLength(m_uniform ? split.inner : mixedRunLength(split)),
      m_width(m_uniform ? split.size : m_runLength),
      m_sumCount(sumCount),
      m_runsPerStage(termsPerStage * (m_uniform ? split.size : 1)),
      m_runs(divideRoundingUp(m_elements, m_runLength), m_runLength, mostShares),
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
    for (Index done = row; done < m_width; done *= 2)
        std::copy_n(values, std::min(done, m_width - done), values + done);
}

void Channels::readSum(Index sum, float* result, Reduction reduction) const
{
    const Range elements{sum * m_width, m_width};
    if (m_width == m_split.size) {
        m_totals.reduceInto(result, elements, reduction);
        return;
    }
    float* sums = m_unfolded.data();
    m_totals.reduceInto(sums, elements, reduction);
    const Index row = m_split.size * m_split.inner;
    for (Index rows = m_width / row; rows > 1; rows -= rows / 2)
        combine(reduction, sums, sums + (rows - rows / 2) * row, rows / 2 * row);
    if (m_split.inner == 1) {
        std::copy_n(sums, row, result);
        return;
    }
    for (Index channel = 0; channel < m_split.size; ++channel)
        result[channel] = Array(sums + channel * m_split.inner, m_split.inner).sum();
}

} // namespace layerbench::eigen
