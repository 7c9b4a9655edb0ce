/// Walks a tensor in long runs for work that has coefficients or sums per channel, wherever the channel axis lies.
#pragma once

#include "backends/eigen/arrays/arrays.h"
#include "backends/eigen/arrays/buffers.h"
#include "core/graph/op_geometry.h"

namespace layerbench::eigen {

/// A run whose elements belong to the channels in turn.
struct MixedRun
{
    Range elements;
    float* sums = nullptr;
    Index width = 0;

    Array of(float* tensor) const { return arrayOf(tensor, elements); }
    Array coefficient(const Buffer& spread) const { return {spread.data(), elements.count}; }
    void addTo(Index sum, const auto& terms) const { Array(sums + sum * width, elements.count) += terms; }
};

/// A run within one channel.
struct UniformRun
{
    Range elements;
    float* sums = nullptr;
    Index width = 0;
    Index channel = 0;

    Array of(float* tensor) const { return arrayOf(tensor, elements); }
    float coefficient(const Buffer& spread) const { return spread.data()[channel]; }
    void addTo(Index sum, const auto& terms) const { sums[sum * width + channel] += terms.sum(); }
};

class Channels
{
public:
    /// The channels are the middle axis of `split`. Each has `sumCount` sums.
    Channels(AxisSplit split, Index sumCount, Index mostShares = maximumElementCount);

    /// A buffer for one coefficient per channel. Write those to its start; spread() then lays them out for the runs.
    Buffer makeCoefficients() const { return Buffer(m_width); }
    void spread(const Buffer& coefficients) const;

    /// Calls `work(run)` with runs of either kind. Where the channels are the last axis, it need only take a MixedRun.
    template <typename Work>
    void forEachRun(const Work& work) const
    {
        m_runs.run([&](Range runs, Index) { visit(runs, nullptr, work); });
    }

    /// Likewise, for work that adds to the runs' sums, or reduces them otherwise. They start as neutral.
    template <typename Work>
    void accumulate(const Work& work, Reduction reduction = Reduction::Sum) const
    {
        const Index count = m_sumCount * m_width;
        m_runs.run([&](Range runs, Index share) {
            // Summing in two stages keeps the rounding error small over millions of terms.
            forEachBlock(runs, m_runsPerStage, [&](Range stage) {
                const bool isFirst = stage.first == runs.first;
                float* sums = (isFirst ? m_totals : m_stageSums).of(share);
                Array(sums, count).setConstant(neutralOf(reduction));
                visit(stage, sums, work);
                if (!isFirst)
                    combine(reduction, m_totals.of(share), sums, count);
            });
        });
    }

    /// Writes one of the sums of the last accumulate(), for each channel. Only sums may have axes after the channels.
    void readSum(Index sum, float* result, Reduction reduction = Reduction::Sum) const;

private:
    template <typename Work>
    void visit(Range runs, float* sums, const Work& work) const
    {
        for (Index run = runs.first; run < runs.end(); ++run) {
            const Range elements{run * m_runLength, std::min(m_runLength, m_elements - run * m_runLength)};
            if (!m_uniform)
                work(MixedRun{elements, sums, m_width});
            else if constexpr (std::is_invocable_v<Work, UniformRun>)
                work(UniformRun{elements, sums, m_width, run % m_split.size});
        }
    }

    AxisSplit m_split;
    Index m_elements;
    bool m_uniform;
    Index m_runLength;
    Index m_width; ///< of a set of coefficients or sums
    Index m_sumCount;
    Index m_runsPerStage;
    Partition m_runs;
    Scratch m_stageSums;
    Scratch m_totals;
    Buffer m_unfolded;
};

} // namespace layerbench::eigen
