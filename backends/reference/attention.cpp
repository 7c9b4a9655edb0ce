#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"

#include <limits>

namespace layerbench::reference {
namespace {

/// One head of one example.
class Head
{
public:
    /// Query i is at position `context` + i.
    Head(const ops::Attention& op, const OpData& data, Index number, Index context = 0)
        : m_data(data),
          m_sizes(attentionSizes(data.shapes[0], data.shapes[2])),
          m_number(number),
          m_scale(op.scale),
          m_probabilities(m_sizes.queries * m_sizes.keys)
    {
        const Matrix scores = byKey(m_probabilities.data());
        addProduct(scores, input(0), input(1).transposed());
        for (Index query = 0; query < m_sizes.queries; ++query) {
            for (Index key = 0; key < m_sizes.keys; ++key) {
                const bool hidden = op.causal && key > context + query;
                scores(query, key) = hidden ? -std::numeric_limits<double>::infinity() : scores(query, key) * m_scale;
            }
        }
        softmaxRows(scores, probabilities());
    }

    void forward() const { addProduct(part(m_data.output, m_data.outputShape), probabilities(), input(2)); }

    void backward() const
    {
        Numbers probabilityGradient(m_probabilities.size());
        addProductGradients(part(m_data.outputGradient, m_data.outputShape), probabilities(), input(2),
                            probabilityGradient.data(), gradient(2).data);

        Numbers scoreGradient(m_probabilities.size());
        addSoftmaxGradient(byKey(scoreGradient.data()), probabilities(),
                           byKey<const double>(probabilityGradient.data()));
        for (double& element : scoreGradient)
            element *= m_scale;
        const ConstMatrix scores = byKey<const double>(scoreGradient.data());
        addProduct(gradient(0), scores, input(1));
        addProduct(gradient(1), scores.transposed(), input(0));
    }

private:
    /// This head's [positions, size] out of a tensor of [batch, positions, heads, size].
    template <typename Number>
    MatrixView<Number> part(std::span<Number> tensor, const Shape& shape) const
    {
        const Index heads = shape[2];
        const Index firstRow =
            m_number / m_sizes.heads * shape[1] * heads + m_number % m_sizes.heads / (m_sizes.heads / heads);
        return {&tensor[firstRow * shape[3]], shape[1], shape[3], heads * shape[3]};
    }

    template <typename Number>
    MatrixView<Number> byKey(Number* elements) const
    {
        return {elements, m_sizes.queries, m_sizes.keys};
    }

    ConstMatrix input(std::size_t slot) const { return part(m_data.inputs[slot], m_data.shapes[slot]); }
    Matrix gradient(std::size_t slot) const { return part(m_data.inputGradients[slot], m_data.shapes[slot]); }
    ConstMatrix probabilities() const { return byKey(m_probabilities.data()); }

    const OpData& m_data;
    AttentionSizes m_sizes;
    Index m_number;
    double m_scale;
    Numbers m_probabilities;
};

/// The cached keys or values and then the new ones, as [batch, positions, heads, size].
Numbers afterCache(const OpData& data, std::size_t slot, const AttentionSizes& sizes)
{
    const Index context = sizes.keys - sizes.queries;
    Numbers all;
    for (Index example = 0; example < sizes.batch; ++example) {
        for (Index position = 0; position < sizes.keys; ++position) {
            for (Index head = 0; head < sizes.keyHeads; ++head) {
                const bool isCached = position < context;
                const Index row = isCached ? (example * sizes.keyHeads + head) * context + position
                                           : (example * sizes.queries + position - context) * sizes.keyHeads + head;
                const std::span source =
                    data.inputs[isCached ? slot + 2 : slot].subspan(row * sizes.keySize, sizes.keySize);
                all.insert(all.end(), source.begin(), source.end());
            }
        }
    }
    return all;
}

} // namespace

void forward(const ops::CachedAttention& op, const OpData& data)
{
    const AttentionSizes sizes = cachedAttentionSizes(data.shapes);
    const Numbers keys = afterCache(data, 1, sizes);
    const Numbers values = afterCache(data, 2, sizes);
    const Shape shape{sizes.batch, sizes.keys, sizes.keyHeads, sizes.keySize};
    const OpData whole{{data.shapes[0], shape, shape}, data.outputShape, {data.inputs[0], keys, values}, data.output};
    for (Index head = 0; head < sizes.batch * sizes.heads; ++head)
        Head({true, op.scale}, whole, head, sizes.keys - sizes.queries).forward();
}

void forward(const ops::Attention& op, const OpData& data)
{
    for (Index head = 0; head < data.outputShape[0] * data.outputShape[2]; ++head)
        Head(op, data, head).forward();
}

void backward(const ops::Attention& op, const OpData& data)
{
    for (Index head = 0; head < data.outputShape[0] * data.outputShape[2]; ++head)
        Head(op, data, head).backward();
}

} // namespace layerbench::reference
