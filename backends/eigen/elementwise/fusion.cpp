#include "backends/eigen/elementwise/chain.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

template <typename Concrete>
concept TakesOutputKernel =
    requires(const Concrete& op, const KernelTensors& tensors) { makeKernel(op, tensors, OutputKernel()); };

bool takesOutputKernel(const Op& op)
{
    return std::visit([]<typename Concrete>(const Concrete&) { return TakesOutputKernel<Concrete>; }, op);
}

/// Lets the product write to the chain's output, unless the backward pass needs what the chain would overwrite there.
std::vector<BoundOp> inPlaceIfPossible(std::span<const BoundOp> chain)
{
    std::vector<BoundOp> ops(chain.begin(), chain.end());
    const KernelTensors& last = ops.back().tensors;
    if (!last.training() || (ops.size() == 2 && formulaOf(ops[1].op)->needs != Needs::Inputs)) {
        std::ranges::replace(ops[1].tensors.inputs, chain[0].tensors.output, last.output);
        ops[0].tensors.output = last.output;
    }
    return ops;
}

/// A product or convolution, with element-wise ops applied to each tile of its output.
class ProductWithChain : public Kernel
{
public:
    explicit ProductWithChain(std::span<const BoundOp> ops)
        : m_chain(ops.subspan(1)), m_productHasGradient(ops[0].tensors.training())
    {
        std::visit(
            [&]<typename Concrete>(const Concrete& op) {
                if constexpr (TakesOutputKernel<Concrete>) {
                    m_product = makeKernel(op, ops[0].tensors,
                                           [this](Range elements, Index share) { m_chain.forward(elements, share); });
                }
            },
            ops[0].op);
    }

    void forward() override { m_product->forward(); }

    void backward() override
    {
        m_chain.backward();
        if (m_productHasGradient)
            m_product->backward();
    }

    KernelName implementation() const override { return m_product->implementation().followedBy(", output kernel"); }

private:
    Chain m_chain;
    bool m_productHasGradient;
    std::unique_ptr<Kernel> m_product;
};

/// For an op that gives one sum, weighted or not, per short row of the chain's output: the size of those rows.
std::optional<Index> summedRowSize(const BoundOp& op, const Tensor* rows)
{
    constexpr Index longestRow = 8192; // a block holds at least one, and has to stay in the cache
    const KernelTensors& tensors = op.tensors;
    const Index size = rows->size() / tensors.output->size();
    bool sums = false;
    if (const auto* linear = std::get_if<ops::Linear>(&op.op))
        sums = tensors.inputs.size() == 2 &&
               linearSizes(*linear, tensors.inputs[0]->shape(), tensors.inputs[1]->shape()).columns == 1;
    else if (const auto* reduce = std::get_if<ops::Reduce>(&op.op))
        sums = reduce->reduction == Reduction::Sum && splitAround(rows->shape(), reduce->axes).inner == 1;
    return sums && tensors.inputs[0] == rows && size <= longestRow ? std::optional(size) : std::nullopt;
}

/// Element-wise ops whose output is only summed row by row, as in the scores of additive attention.
class ChainWithRowSums : public Kernel
{
public:
    ChainWithRowSums(std::span<const BoundOp> ops, const KernelTensors& sum, Index rowSize)
        : m_chain(ops, rowSize),
          m_rowSize(rowSize),
          m_ones(rowSize, 1),
          m_weights(sum.inputs.size() > 1 ? inputOf(sum, 1) : m_ones.asOperand()),
          m_output(outputOf(sum)),
          m_rows(m_chain.blocks(), m_chain.blockSize()),
          m_rowGradients(m_chain.blocks(), m_chain.blockSize()),
          m_weightSums(m_chain.blocks(), rowSize)
    {
    }

    void forward() override
    {
        m_chain.forEachBlockOnThreads([&](Range block, Index share) {
            const Matrix rows{m_rows.of(share), block.count / m_rowSize, m_rowSize};
            m_chain.evaluate(block, share, rows.data);
            multiply({m_output.values + block.first / m_rowSize, rows.rows, 1}, rows, {m_weights.values, m_rowSize, 1});
        });
    }

    void backward() override
    {
        for (Index share = 0; share < m_chain.blocks().shares(); ++share)
            m_weightSums.cleared(share);
        m_chain.forEachBlockOnThreads([&](Range block, Index share) {
            const Matrix rows{m_rows.of(share), block.count / m_rowSize, m_rowSize};
            const Matrix gradient{m_rowGradients.of(share), rows.rows, m_rowSize};
            float* upstream = m_output.gradient + block.first / m_rowSize;
            const Chain::Trace trace = m_chain.evaluate(block, share, rows.data);
            if (m_weights.gradient)
                multiply({m_weightSums.of(share), 1, m_rowSize}, {upstream, 1, rows.rows}, rows, Update::Add);
            for (Index row = 0; row < rows.rows; ++row)
                rowOf(gradient, row) = Array(m_weights.values, m_rowSize) * upstream[row];
            m_chain.differentiate(trace, gradient.data);
        });
        m_chain.finishGradients();
        m_weightSums.sumInto(m_weights.gradient);
    }

    KernelName implementation() const override
    {
        return KernelName::composed("array expressions and gemv merged per block");
    }

private:
    Chain m_chain;
    Index m_rowSize;
    Buffer m_ones; ///< the weights of a plain sum
    Operand m_weights;
    Operand m_output;
    Scratch m_rows; ///< of one block
    Scratch m_rowGradients;
    Scratch m_weightSums;
};

} // namespace

std::unique_ptr<Kernel> makeFusedKernel(std::span<const BoundOp> chain)
{
    if (Chain::accepts(chain))
        return makeElementwiseKernel(chain);
    if (takesOutputKernel(chain[0].op) && Chain::accepts(chain.subspan(1)) &&
        chain[0].tensors.output->shape() == chain[1].tensors.output->shape())
        return std::make_unique<ProductWithChain>(inPlaceIfPossible(chain));

    const std::span leading = chain.first(chain.size() - 1);
    if (!Chain::accepts(leading))
        return nullptr;
    const std::optional<Index> rowSize = summedRowSize(chain.back(), leading.back().tensors.output);
    return rowSize ? std::make_unique<ChainWithRowSums>(leading, chain.back().tensors, *rowSize) : nullptr;
}

} // namespace layerbench::eigen
