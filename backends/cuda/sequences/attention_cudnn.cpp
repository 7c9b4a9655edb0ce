/// cuDNN's fused attention. It has no op for that with a mask, but knows these two graphs by their form. So their ops
/// must stay as they are, even one that multiplies by 1.
#include "backends/cuda/cudnn/descriptors.h"
#include "backends/cuda/cudnn/graph_arithmetic.h"
#include "backends/cuda/driver/description.h"
#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

/// Beyond these limits cuDNN may accept the graph, and then give wrong results or fail.
void requireFusedAttention(const Context& context, const AttentionSizes& sizes, bool isTraining)
{
    const int generation = generationOf(context.device());
    const std::size_t version = cudnnGetVersion();
    const Index widest = isTraining && (generation != 9 || version < 91300) ? 128 : 256;
    const auto fits = [&](Index size) { return size % 8 == 0 && size <= widest; };
    if (context.dataType() == DataType::F32 || generation < 8)
        throw unsupported("cuDNN's fused attention needs a half type and compute capability 8.");
    if (!fits(sizes.keySize) || !fits(sizes.valueSize) || (sizes.queries == 1 && sizes.keys == 1))
        throw unsupported("cuDNN has no fused attention for these sizes.");
    const bool decodesWrongly = (generation == 10 || generation == 11) && version >= 91900 && version <= 92500;
    if (version < 91002 || (sizes.queries == 1 && decodesWrongly) ||
        (isTraining && sizes.keys % 128 != 0 && version <= 91500))
        throw unsupported("This cuDNN's fused attention has known faults.");
}

class FusedAttention
{
public:
    FusedAttention(Program& program, const ops::Attention& op, const KernelTensors& tensors, View keys, View values)
        : m_program(program),
          m_op(op),
          m_tensors(tensors),
          m_type(cudnnTypeOf(program.context().dataType())),
          m_query(byHead(viewOf(tensors.inputs[0]))),
          m_key(std::move(keys)),
          m_value(std::move(values)),
          m_output(byHead(viewOf(tensors.output))),
          m_logSums(tensors.training() ? allocatePerQuery(1) : View{})
    {
    }

    void addForward()
    {
        GraphArithmetic graph(m_program);
        const GraphTensor products = graph.product(graph.stored(m_query), graph.stored(transposed(m_key)));
        const GraphTensor scores =
            masked(graph, graph.apply(CUDNN_POINTWISE_MUL, {products, graph.constant(static_cast<float>(m_op.scale))}));
        const GraphTensor largest = graph.reduce(CUDNN_REDUCE_TENSOR_MAX, scores);
        const GraphTensor powers =
            graph.apply(CUDNN_POINTWISE_EXP, {graph.apply(CUDNN_POINTWISE_SUB, {scores, largest})});
        const GraphTensor sums = graph.reduce(CUDNN_REDUCE_TENSOR_ADD, powers);
        const GraphTensor logarithms = graph.apply(CUDNN_POINTWISE_LOG, {sums});
        graph.apply(CUDNN_POINTWISE_ADD, {largest, logarithms},
                    m_logSums ? graph.stored(m_logSums) : graph.dense(sums.shape));
        const GraphTensor weights = graph.apply(CUDNN_POINTWISE_DIV, {powers, sums}, graph.dense(scores.shape, m_type));
        graph.product(weights, graph.stored(m_value), graph.stored(m_output));
        graph.add(name);
    }

    void addBackward()
    {
        GraphArithmetic graph(m_program);
        const GraphTensor query = graph.stored(m_query);
        const GraphTensor key = graph.stored(transposed(m_key));
        const GraphTensor upstream = graph.stored(byHead(viewOf(m_tensors.outputGradient)));
        const GraphTensor scale = graph.constant(static_cast<float>(m_op.scale));
        const GraphTensor terms = graph.apply(CUDNN_POINTWISE_MUL, {upstream, graph.stored(m_output)});
        const GraphTensor means =
            graph.apply(CUDNN_POINTWISE_MUL, {graph.reduce(CUDNN_REDUCE_TENSOR_ADD, terms), graph.constant(1)},
                        graph.stored(allocatePerQuery(1)));

        const GraphTensor scores = graph.apply(CUDNN_POINTWISE_MUL, {graph.product(query, key), scale});
        const GraphTensor logarithms = graph.apply(CUDNN_POINTWISE_SUB, {scores, graph.stored(m_logSums)});
        const GraphTensor weights = graph.apply(CUDNN_POINTWISE_EXP, {masked(graph, logarithms)});
        addSharedGradient(graph, weights, upstream, 2);

        const GraphTensor byWeight = graph.product(upstream, graph.stored(transposed(m_value)));
        const GraphTensor byScaled =
            graph.apply(CUDNN_POINTWISE_MUL, {graph.apply(CUDNN_POINTWISE_SUB, {byWeight, means}), weights});
        const GraphTensor byScore = graph.apply(CUDNN_POINTWISE_MUL, {byScaled, scale});
        addSharedGradient(graph, byScore, query, 1);

        const GraphTensor plainKey = graph.reread(key, m_key, CUDNN_DATA_FLOAT);
        const GraphTensor sums = graph.product(byScore, plainKey, graph.stored(allocatePerQuery(m_query.shape[3])));
        graph.apply(CUDNN_POINTWISE_IDENTITY, {sums}, graph.stored(gradientOf(0)));
        graph.add(name);
    }

private:
    static constexpr auto name = "cuDNN fused attention";

    static View byHead(const View& sequences) { return sequences.withAxesSwapped(1, 2); }
    static View transposed(const View& heads) { return heads.withAxesSwapped(2, 3); }

    View allocatePerQuery(Index size) const
    {
        return m_program.allocateSingles({m_query.shape[0], m_query.shape[1], m_query.shape[2], size});
    }

    /// cuDNN writes all three.
    View gradientOf(std::size_t input) const
    {
        const View wanted = viewAt(m_tensors.inputGradients, input);
        return byHead(wanted ? wanted : m_program.allocate(m_tensors.inputs[input]->shape()));
    }

    GraphTensor masked(GraphArithmetic& graph, const GraphTensor& scores) const
    {
        return m_op.causal ? graph.withoutUpperTriangle(scores) : scores;
    }

    /// Of the keys or the values: `left` transposed times `right`, summed over the heads that share them.
    void addSharedGradient(GraphArithmetic& graph, const GraphTensor& left, const GraphTensor& right,
                           std::size_t input) const
    {
        View layout({}, left.shape);
        std::swap(layout.shape[2], layout.shape[3]);
        std::swap(layout.strides[2], layout.strides[3]);
        const GraphTensor factor = graph.reread(left, layout, m_type);
        const GraphTensor gradient = graph.stored(gradientOf(input));
        Shape perHead = gradient.shape;
        perHead[1] = left.shape[1];
        if (perHead == gradient.shape)
            graph.product(factor, right, gradient);
        else
            graph.reduce(CUDNN_REDUCE_TENSOR_ADD, graph.product(factor, right, graph.dense(perHead, m_type)), gradient);
    }

    Program& m_program;
    const ops::Attention& m_op;
    const KernelTensors& m_tensors;
    cudnnDataType_t m_type;
    View m_query; ///< these are [batch, heads, positions, size]
    View m_key;
    View m_value;
    View m_output;
    View m_logSums; ///< of each query's powers, from which the backward pass makes the weights again
};

} // namespace

void planCudnnAttention(Program& program, const ops::Attention& op, const KernelTensors& tensors, const View& keys,
                        const View& values)
{
    AttentionSizes sizes = attentionSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape());
    sizes.keys = keys.shape[2];
    requireFusedAttention(program.context(), sizes, tensors.training());
    FusedAttention attention(program, op, tensors, keys, values);
    attention.addForward();
    if (!tensors.training())
        return;
    program.beginBackward();
    attention.addBackward();
}

} // namespace layerbench::cuda
