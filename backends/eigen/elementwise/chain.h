/// One or more element-wise ops in a row, run block by block so that what lies between them never leaves the cache.
#pragma once

#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/strided_view.h"
#include "backends/eigen/elementwise/formulas.h"

namespace layerbench::eigen {

/// The backward pass computes a block's intermediate results again.
class Chain
{
public:
    static constexpr std::size_t longest = 8;

    /// Where one block's inputs and results are, op by op.
    struct Trace
    {
        Range block;
        Index share = 0;
        std::array<std::array<float*, 2>, longest> inputs{};
        std::array<float*, longest> results{};
    };

    /// Whether all ops have a formula, and outputs of one shape.
    static bool accepts(std::span<const BoundOp> ops);

    /// Blocks hold whole rows of `rowSize`.
    explicit Chain(std::span<const BoundOp> ops, Index rowSize = 1);

    const Partition& blocks() const { return m_blocks; }
    Index blockSize() const { return m_blockSize; }
    bool broadcasts() const;

    /// From the inputs' tensors to the last op's, and back.
    void forward() const;
    void backward() const;
    /// forward() for these elements, on the calling thread.
    void forward(Range elements, Index share) const;

    /// Calls `work(block, share)` on the threads.
    template <typename Work>
    void forEachBlockOnThreads(const Work& work) const
    {
        m_blocks.forEach([&](Index number, Index share) {
            work(Range{number * m_blockSize, std::min(m_blockSize, m_size - number * m_blockSize)}, share);
        });
    }

    /// `result` points to the block's place.
    Trace evaluate(Range block, Index share, float* result) const
    {
        return trace(block, share, result, m_stages.size());
    }
    /// For each block once, and then finishGradients().
    void differentiate(const Trace& trace, float* upstream) const;
    void finishGradients() const;

private:
    /// An input that comes from outside the chain.
    struct Source
    {
        Operand operand;
        std::optional<StridedView> broadcast;
        std::optional<Scratch> sums; ///< of a broadcast gradient
    };

    struct Stage
    {
        Formula formula;
        std::size_t inputCount = 1;
        std::array<std::optional<Source>, 2> sources; ///< nothing for the result of the stage before
    };

    /// Computes only the first `count` stages.
    Trace trace(Range block, Index share, float* result, std::size_t count) const;
    void differentiate(const Trace& trace, std::size_t number, float* upstream, float* chained) const;
    /// Each stage has three blocks of room: for its inputs, and for its result. Gradients follow those of the last.
    float* room(Index share, std::size_t stage, std::size_t slot) const;

    std::vector<Stage> m_stages;
    Operand m_output;
    Index m_size;
    Index m_blockSize;
    Index m_roomPerBlock;
    std::size_t m_recomputed = 0; ///< how many stages the backward pass runs again
    Partition m_blocks;
    Scratch m_room;
};

} // namespace layerbench::eigen
