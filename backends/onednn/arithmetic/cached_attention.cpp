/// Attention with a key-value cache. The heads that share a key head are the rows of one matrix, so that the cache is
/// read once.
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

namespace layerbench::onednn {
namespace {

/// The context's keys are packed for the product, which reads them up to twice as fast. That layout cannot take single
/// rows, so the new keys go to a plain page of their own. The values all lie in one plain buffer.
class CacheSteps
{
public:
    CacheSteps(Program& program, const KernelTensors& tensors)
        : m_program(program),
          m_tensors(tensors),
          m_sizes(cachedAttentionSizes(tensors.inputShapes())),
          m_context(m_sizes.keys - m_sizes.queries),
          m_rows(m_sizes.heads / m_sizes.keyHeads * m_sizes.queries),
          m_newKeys(allocateByHead(m_sizes.queries)),
          m_values(allocateByHead(m_sizes.keys))
    {
        if (m_context > 0)
            program.takeIn(denseView(tensors.inputs[4]), m_values.part(2, 0, m_context));
    }

    void addAppending()
    {
        m_program.addCopy(byHead(m_tensors.inputs[1]), m_newKeys);
        m_program.addCopy(byHead(m_tensors.inputs[2]), m_values.part(2, m_context, m_sizes.queries));
    }

    void addAttending(double scale)
    {
        const View queries = matrices(inOrder(m_tensors.inputs[0]), m_rows);
        if (m_sizes.queries > 1)
            m_program.addCopy(byHead(m_tensors.inputs[0]), queries.reshaped(byHead(m_tensors.inputs[0]).shape()));
        const View scores = m_program.allocate(Shape{tiles(), m_rows, m_sizes.keys});
        Epilogue scaling;
        scaling.scale(static_cast<float>(scale));
        addProduct(m_program, queries, matrices(denseView(m_tensors.inputs[3]), m_context).transposed(),
                   scores.part(2, 0, m_context), {.epilogue = scaling, .right = Changes::Never});

        const View newScores = m_program.allocate(Shape{tiles(), m_rows, m_sizes.queries});
        addProduct(m_program, queries, matrices(m_newKeys, m_sizes.queries).transposed(), newScores,
                   {.epilogue = scaling});
        if (m_sizes.queries > 1) {
            const Index square = m_sizes.queries * m_sizes.queries;
            const View squares = newScores.reshaped({newScores.size() / square, square});
            const View mask = causalMask(m_program, m_sizes.queries, m_sizes.queries, {1, square});
            addBinary(m_program, BinaryFunction::Add, squares, mask, squares);
        }
        m_program.addCopy(newScores, scores.part(2, m_context, m_sizes.queries));

        const View lines = scores.reshaped({tiles() * m_rows, m_sizes.keys});
        addSoftmax(m_program, lines, lines, 1);
        const View mixed = inOrder(m_tensors.output);
        addProduct(m_program, scores, matrices(m_values, m_sizes.keys), matrices(mixed, m_rows));
        if (m_sizes.queries > 1)
            m_program.addCopy(mixed, byHead(m_tensors.output));
    }

private:
    Index tiles() const { return m_sizes.batch * m_sizes.keyHeads; }
    View matrices(const View& view, Index rows) const { return view.reshaped({tiles(), rows, m_sizes.keySize}); }
    static View byHead(const Tensor* tensor) { return denseView(tensor).withAxesSwapped(1, 2); }

    View allocateByHead(Index positions)
    {
        return m_program.allocate(Shape{m_sizes.batch, m_sizes.keyHeads, positions, m_sizes.keySize});
    }

    /// Dense memory for the query or the output, head by head. A single token has that order as it is.
    View inOrder(const Tensor* tensor)
    {
        return m_sizes.queries == 1 ? denseView(tensor) : m_program.allocate(byHead(tensor).shape());
    }

    Program& m_program;
    const KernelTensors& m_tensors;
    AttentionSizes m_sizes;
    Index m_context;
    Index m_rows;
    View m_newKeys;
    View m_values;
};

} // namespace

void plan(Program& program, const ops::CachedAttention& op, const KernelTensors& tensors)
{
    program.markComposed();
    CacheSteps steps(program, tensors);
    steps.addAppending();
    if (tensors.inputs.size() > 3)
        steps.addAttending(op.scale);
    else
        plan(program, ops::Attention{true, op.scale}, tensors);
}

} // namespace layerbench::onednn
