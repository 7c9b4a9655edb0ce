#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/reductions/softmax.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// Few enough for their scores to stay in the cache, and enough to repay packing the keys and the values.
constexpr Index queriesPerBlock = 192;

class AttentionKernel : public Kernel
{
public:
    AttentionKernel(const ops::Attention& op, const KernelTensors& tensors)
        : m_sizes(attentionSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape())),
          m_causal(op.causal),
          m_training(tensors.training()),
          m_scale(op.scale),
          m_groupSize(m_sizes.heads / m_sizes.keyHeads),
          m_query(inputOf(tensors, 0)),
          m_key(inputOf(tensors, 1)),
          m_value(inputOf(tensors, 2)),
          m_output(outputOf(tensors)),
          m_blocksPerHead(divideRoundingUp(m_sizes.queries, queriesPerBlock)),
          m_blockSize(divideRoundingUp(m_sizes.queries, m_blocksPerHead)),
          m_blocks(headCount() * m_blocksPerHead, costPerHead() / m_blocksPerHead),
          m_groups(Partition::ofDivisible(headCount() / m_groupSize, 2 * costPerHead() * m_groupSize)),
          m_scores(m_training ? m_groups : m_blocks, m_blockSize * m_sizes.keys),
          m_saved(m_training ? headCount() * m_sizes.queries * m_sizes.keys : 0)
    {
    }

    void forward() override
    {
        m_blocks.forEach([&](Index number, Index share) {
            const Block block = blockAt(number / m_blocksPerHead, number % m_blocksPerHead);
            const Matrix scores = byKey(m_training ? saved(block) : m_scores.of(share), block);
            multiply(scores, queries(m_query.values, block), keys(m_key.values, block).transposed());
            softmaxRows(scores, scores, m_scale, m_causal ? block.queries.first + 1 : m_sizes.keys);
            multiply(outputs(m_output.values, block), scores, values(m_value.values, block));
        });
    }

    void backward() override
    {
        // By whole groups of heads, since all their queries add to the gradients of the same keys and values.
        m_groups.forEach([&](Index group, Index share) {
            const Block whole{group * m_groupSize, {0, m_sizes.queries}, {0, m_sizes.keys}};
            if (m_key.gradient)
                fillRows(keys(m_key.gradient, whole), nullptr);
            if (m_value.gradient)
                fillRows(values(m_value.gradient, whole), nullptr);
            for (Index head = whole.head; head < whole.head + m_groupSize; ++head) {
                for (Index number = 0; number < m_blocksPerHead; ++number)
                    differentiate(blockAt(head, number), m_scores.of(share));
            }
        });
    }

    KernelName implementation() const override { return KernelName::composed("products and array softmax per head"); }

private:
    /// Some queries of one head, and the keys that any of them sees.
    struct Block
    {
        Index head = 0; ///< counted across the batch
        Range queries;
        Range keys;
    };

    Index headCount() const { return m_sizes.batch * m_sizes.heads; }

    double costPerHead() const
    {
        return costOf({m_sizes.queries, m_sizes.keySize + m_sizes.valueSize, m_sizes.keys}) +
               static_cast<double>(m_sizes.queries) * m_sizes.keys * functionCost;
    }

    Block blockAt(Index head, Index number) const
    {
        const Range rows = Range{0, m_sizes.queries}.part(number, m_blocksPerHead);
        return {head, rows, {0, m_causal ? std::min(rows.end(), m_sizes.keys) : m_sizes.keys}};
    }

    /// One head's [positions, size] out of a tensor of [batch, positions, heads, size].
    static Matrix headOf(float* tensor, Index head, Index positions, Index heads, Index size)
    {
        return {tensor + (head / heads * positions * heads + head % heads) * size, positions, size, heads * size};
    }

    Matrix perQuery(float* tensor, const Block& block, Index size) const
    {
        return headOf(tensor, block.head, m_sizes.queries, m_sizes.heads, size).rowsIn(block.queries);
    }

    Matrix perKey(float* tensor, const Block& block, Index size) const
    {
        return headOf(tensor, block.head / m_groupSize, m_sizes.keys, m_sizes.keyHeads, size).rowsIn(block.keys);
    }

    Matrix queries(float* tensor, const Block& block) const { return perQuery(tensor, block, m_sizes.keySize); }
    Matrix keys(float* tensor, const Block& block) const { return perKey(tensor, block, m_sizes.keySize); }
    Matrix values(float* tensor, const Block& block) const { return perKey(tensor, block, m_sizes.valueSize); }
    Matrix outputs(float* tensor, const Block& block) const { return perQuery(tensor, block, m_sizes.valueSize); }

    static Matrix byKey(float* elements, const Block& block)
    {
        return {elements, block.queries.count, block.keys.count};
    }

    float* saved(const Block& block) const
    {
        return m_saved.data() + (block.head * m_sizes.queries + block.queries.first) * m_sizes.keys;
    }

    void differentiate(const Block& block, float* scratch) const
    {
        const Matrix probabilities = byKey(saved(block), block);
        const Matrix upstream = outputs(m_output.gradient, block);
        if (m_value.gradient)
            multiply(values(m_value.gradient, block), probabilities.transposed(), upstream, Update::Add);

        const Matrix gradient = byKey(scratch, block);
        multiply(gradient, upstream, values(m_value.values, block).transposed());
        differentiateSoftmaxRows(gradient, gradient, probabilities, m_scale);
        if (m_query.gradient)
            multiply(queries(m_query.gradient, block), gradient, keys(m_key.values, block));
        if (m_key.gradient)
            multiply(keys(m_key.gradient, block), gradient.transposed(), queries(m_query.values, block), Update::Add);
    }

    AttentionSizes m_sizes;
    bool m_causal;
    bool m_training;
    float m_scale;
    Index m_groupSize; ///< how many heads share a key head
    Operand m_query;
    Operand m_key;
    Operand m_value;
    Operand m_output;
    Index m_blocksPerHead;
    Index m_blockSize;
    Partition m_blocks;
    Partition m_groups;
    Scratch m_scores; ///< of one block; in training, their gradient
    Buffer m_saved;   ///< all probabilities, in training
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Attention& op, const KernelTensors& tensors)
{
    return std::make_unique<AttentionKernel>(op, tensors);
}

} // namespace layerbench::eigen
