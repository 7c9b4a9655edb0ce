#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/reductions/softmax.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// The cache is [batch, key heads, positions, size]. A tile is one key head of one example.
class CachedAttentionKernel : public Kernel
{
public:
    CachedAttentionKernel(const ops::CachedAttention& op, const KernelTensors& tensors)
        : m_sizes(cachedAttentionSizes(tensors.inputShapes())),
          m_context(m_sizes.keys - m_sizes.queries),
          m_groupSize(m_sizes.heads / m_sizes.keyHeads),
          m_scale(static_cast<float>(op.scale)),
          m_query(inputOf(tensors, 0)),
          m_key(inputOf(tensors, 1)),
          m_value(inputOf(tensors, 2)),
          m_output(outputOf(tensors)),
          m_keys(tileCount() * m_sizes.keys * m_sizes.keySize),
          m_values(tileCount() * m_sizes.keys * m_sizes.keySize),
          m_tiles(tileCount(), costOf({m_groupSize * m_sizes.queries, 2 * m_sizes.keySize, m_sizes.keys})),
          m_scores(m_tiles, std::max(std::min(tokensPerBlock, m_sizes.queries), m_groupSize) * m_sizes.keys)
    {
        for (Index tile = 0; tile < tileCount() && m_context > 0; ++tile) {
            for (const std::size_t slot : {3, 4}) {
                float* given = inputOf(tensors, slot).values + tile * m_context * m_sizes.keySize;
                copyMatrix(cached(slot == 3 ? m_keys : m_values, tile, {0, m_context}),
                           {given, m_context, m_sizes.keySize});
            }
        }
    }

    void forward() override
    {
        m_tiles.forEach([&](Index tile, Index share) {
            const Range added{m_context, m_sizes.queries};
            copyMatrix(cached(m_keys, tile, added), tokensOf(m_key, tile, m_sizes.keyHeads));
            copyMatrix(cached(m_values, tile, added), tokensOf(m_value, tile, m_sizes.keyHeads));
            if (m_sizes.queries == 1) { // its heads are then the rows of one matrix, and the cache is read once
                const auto heads = [&](const Operand& of) {
                    return Matrix{of.values + tile * m_groupSize * m_sizes.keySize, m_groupSize, m_sizes.keySize};
                };
                attend(heads(m_query), heads(m_output), tile, m_sizes.keys, m_scores.of(share));
                return;
            }
            for (Index head = tile * m_groupSize; head < (tile + 1) * m_groupSize; ++head) {
                for (Index first = 0; first < m_sizes.queries; first += tokensPerBlock) {
                    const Range rows{first, std::min(tokensPerBlock, m_sizes.queries - first)};
                    attend(tokensOf(m_query, head, m_sizes.heads).rowsIn(rows),
                           tokensOf(m_output, head, m_sizes.heads).rowsIn(rows), tile, m_context + first + 1,
                           m_scores.of(share));
                }
            }
        });
    }

    void backward() override {}
    bool hasPacked(const Tensor& /*input*/) const override { return true; }
    KernelName implementation() const override { return KernelName::composed("products and array softmax per head"); }

private:
    static constexpr Index tokensPerBlock = 128;

    Index tileCount() const { return m_sizes.batch * m_sizes.keyHeads; }

    Matrix cached(const Buffer& cache, Index tile, Range positions) const
    {
        return Matrix{cache.data() + tile * m_sizes.keys * m_sizes.keySize, m_sizes.keys, m_sizes.keySize}.rowsIn(
            positions);
    }

    /// One head's [tokens, size] out of a tensor of [batch, tokens, heads, size].
    Matrix tokensOf(const Operand& tensor, Index head, Index heads) const
    {
        const Index size = m_sizes.keySize;
        return {tensor.values + (head / heads * m_sizes.queries * heads + head % heads) * size, m_sizes.queries, size,
                heads * size};
    }

    /// Each row sees one more position than the one before, as far as there are any.
    void attend(const Matrix& queries, const Matrix& outputs, Index tile, Index seenByFirst, float* scratch) const
    {
        const Range seen{0, std::min(seenByFirst + queries.rows - 1, m_sizes.keys)};
        const Matrix scores{scratch, queries.rows, seen.count};
        multiply(scores, queries, cached(m_keys, tile, seen).transposed());
        softmaxRows(scores, scores, m_scale, seenByFirst);
        multiply(outputs, scores, cached(m_values, tile, seen));
    }

    AttentionSizes m_sizes;
    Index m_context;
    Index m_groupSize; ///< how many heads share a key head
    float m_scale;
    Operand m_query;
    Operand m_key;
    Operand m_value;
    Operand m_output;
    Buffer m_keys;
    Buffer m_values;
    Partition m_tiles;
    Scratch m_scores;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::CachedAttention& op, const KernelTensors& tensors)
{
    return std::make_unique<CachedAttentionKernel>(op, tensors);
}

} // namespace layerbench::eigen
