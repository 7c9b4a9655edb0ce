#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

#include <omp.h>

#include <algorithm>
#include <limits>

namespace layerbench::onednn {
namespace {

/// With fewer scores, calling the primitives for each head costs more than it saves.
constexpr Index fewestScoresPerTile = 4096;

/// A view of all heads is [batch, key heads, heads of each, positions, size]. A tile is one key head of one example.
class AttentionSteps
{
public:
    AttentionSteps(Program& program, const ops::Attention& op, const KernelTensors& tensors)
        : m_program(program),
          m_op(op),
          m_tensors(tensors),
          m_sizes(attentionSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape())),
          m_scoreShape{m_sizes.batch, m_sizes.keyHeads, m_sizes.heads / m_sizes.keyHeads, m_sizes.queries,
                       m_sizes.keys},
          m_tiles(m_sizes.batch * m_sizes.keyHeads)
    {
        const Index threads = omp_get_max_threads();
        const bool sharesEvenly = m_tiles % threads == 0 || m_tiles >= 4 * threads;
        m_isTiled =
            tensors.mode != Mode::Eager && sharesEvenly && elementCount(m_scoreShape) >= m_tiles * fewestScoresPerTile;
        if (tensors.training())
            m_savedScores = program.allocate(m_scoreShape);
        // A single key is never hidden, and a mask of one column would bring the reference matmul.
        if (op.causal && m_sizes.keys > 1)
            m_mask =
                causalMask(program, m_sizes.queries, m_sizes.keys, keptAxes({1, 1, 1, m_sizes.queries, m_sizes.keys}));
    }

    /// Adds the steps for all heads at once, or for each thread's tiles in turn, whose scores then stay in its cache.
    void forAllHeads(void (AttentionSteps::*addSteps)())
    {
        if (!m_isTiled) {
            (this->*addSteps)();
            return;
        }
        m_program.shareOut(m_tiles, [&](Share share) {
            m_firstTile = share.first;
            m_program.repeat(share.count, [&] { (this->*addSteps)(); });
        });
    }

    void addForward()
    {
        const View scores = m_savedScores ? current(m_savedScores) : allocateScores();
        Epilogue scoring = scaling();
        // With three axes of heads, the mask as a post-op would bring the reference matmul.
        const bool masksApart = m_mask && scores.shape().size() > 4;
        if (m_mask && !masksApart)
            scoring.combine(dnnl::algorithm::binary_add, m_mask);
        addProduct(m_program, heads(m_tensors.inputs[0]), heads(m_tensors.inputs[1]).transposed(), scores,
                   {.epilogue = scoring});
        if (masksApart)
            addBinary(m_program, BinaryFunction::Add, scores, m_mask, scores);
        addSoftmax(m_program, byQuery(scores), byQuery(scores), 1);
        addProduct(m_program, scores, heads(m_tensors.inputs[2]), heads(m_tensors.output));
    }

    void addBackward()
    {
        const View scores = current(m_savedScores);
        const View upstream = heads(m_tensors.outputGradient);
        const View gradient = allocateScores();
        addFactorGradient(m_program, scores.transposed(), upstream, heads(m_tensors.inputGradients[2]));
        addProduct(m_program, upstream, heads(m_tensors.inputs[2]).transposed(), gradient);
        addSoftmaxGradient(m_program, byQuery(scores), byQuery(gradient), byQuery(gradient), 1);
        addFactorGradient(m_program, gradient, heads(m_tensors.inputs[1]), heads(m_tensors.inputGradients[0]),
                          scaling());
        addFactorGradient(m_program, gradient.transposed(), heads(m_tensors.inputs[0]),
                          heads(m_tensors.inputGradients[1]), scaling());
    }

private:
    /// The products read and write each head where it lies.
    View heads(const Tensor* tensor) const
    {
        if (!tensor)
            return {};
        const Shape& shape = tensor->shape();
        const View grouped =
            denseView(tensor, {shape[0], shape[1], m_sizes.keyHeads, shape[2] / m_sizes.keyHeads, shape[3]});
        return current(grouped.withAxesSwapped(1, 2).withAxesSwapped(2, 3));
    }

    /// The part of a view of all heads that the steps being added work on. The fast product does not take an axis of
    /// size 1 among the others.
    View current(const View& view) const
    {
        Shape shape = view.shape();
        Shape strides = view.layout.get_strides();
        View result = view;
        if (m_isTiled) {
            result.shift = [strides, first = m_firstTile, keyHeads = m_sizes.keyHeads](Index round) {
                return (first + round) / keyHeads * strides[0] + (first + round) % keyHeads * strides[1];
            };
        }
        return result.withStrides(keptAxes(shape), keptAxes(strides));
    }

    Shape keptAxes(Shape axes) const
    {
        if (m_sizes.heads == m_sizes.keyHeads)
            axes.erase(axes.begin() + 2);
        if (m_isTiled)
            axes.erase(axes.begin(), axes.begin() + 2);
        return axes;
    }

    View allocateScores() { return m_program.allocate(keptAxes(m_scoreShape)); }
    View byQuery(const View& scores) const { return scores.reshaped({scores.size() / m_sizes.keys, m_sizes.keys}); }
    Epilogue scaling() const { return Epilogue().scale(static_cast<float>(m_op.scale)); }

    /// What is added to the scores, so that no query sees a later key.
    Program& m_program;
    const ops::Attention& m_op;
    const KernelTensors& m_tensors;
    AttentionSizes m_sizes;
    Shape m_scoreShape;
    Index m_tiles;
    bool m_isTiled = false;
    Index m_firstTile = 0;
    View m_savedScores;
    View m_mask;
};

} // namespace

View causalMask(Program& program, Index queries, Index keys, const Shape& shape)
{
    std::vector mask(queries * keys, -std::numeric_limits<float>::infinity());
    for (Index query = 0; query < queries; ++query)
        std::fill_n(mask.data() + query * keys, std::min(query + 1, keys), 0.0F);
    return program.constant(program.dense(shape), std::move(mask));
}

/// oneDNN has no attention primitive for the CPU.
void plan(Program& program, const ops::Attention& op, const KernelTensors& tensors)
{
    program.markComposed();
    AttentionSteps steps(program, op, tensors);
    steps.forAllHeads(&AttentionSteps::addForward);
    if (!tensors.training())
        return;
    program.beginBackward();
    steps.forAllHeads(&AttentionSteps::addBackward);
}

} // namespace layerbench::onednn
