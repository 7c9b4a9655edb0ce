#include "backends/eigen/elementwise/chain.h"

namespace layerbench::eigen {
namespace {

constexpr std::size_t slotsPerStage = 3;
/// The blocks of a few stages fit the first-level cache together.
constexpr Index cachedBlock = 1024;

Partition blockPartition(std::span<const BoundOp> ops, Index blockSize)
{
    const Index size = ops.back().tensors.output->size();
    Index cost = 0;
    Index largestSum = 1;
    for (const BoundOp& op : ops) {
        cost += formulaOf(op.op)->cost;
        for (const Tensor* gradient : op.tensors.inputGradients) {
            if (gradient && gradient->size() < size)
                largestSum = std::max(largestSum, gradient->size());
        }
    }
    // Each share sums a broadcast gradient in a copy of its own. Together, the copies must not outgrow the output.
    return {divideRoundingUp(size, blockSize), static_cast<double>(cost * blockSize), size / largestSum};
}

} // namespace

bool Chain::accepts(std::span<const BoundOp> ops)
{
    return ops.size() <= longest && std::ranges::all_of(ops, [&](const BoundOp& op) {
               return formulaOf(op.op) && op.tensors.output->shape() == ops[0].tensors.output->shape();
           });
}

Chain::Chain(std::span<const BoundOp> ops, Index rowSize)
    : m_output(outputOf(ops.back().tensors)),
      m_size(ops.back().tensors.output->size()),
      m_blockSize(std::min(m_size, std::max<Index>(cachedBlock / rowSize, 1) * rowSize)),
      m_roomPerBlock(roundUp(m_blockSize, floatsPerCacheLine)),
      m_blocks(blockPartition(ops, m_blockSize)),
      m_room(availableThreads(), static_cast<Index>((ops.size() + 1) * slotsPerStage) * m_roomPerBlock)
{
    for (std::size_t number = 0; number < ops.size(); ++number) {
        const KernelTensors& tensors = ops[number].tensors;
        Stage& stage = m_stages.emplace_back(Stage{*formulaOf(ops[number].op), tensors.inputs.size()});
        if (stage.formula.needs != Needs::Nothing)
            m_recomputed = std::min(number + 1, ops.size() - 1);
        for (std::size_t side = 0; side < stage.inputCount; ++side) {
            const Tensor* input = tensors.inputs[side];
            if (number > 0 && input == ops[number - 1].tensors.output)
                continue;
            Source& source = stage.sources[side].emplace(Source{inputOf(tensors, side)});
            if (input->size() == m_size)
                continue;
            const Shape& shape = tensors.output->shape();
            source.broadcast.emplace(shape, broadcastStrides(input->shape(), shape));
            if (source.operand.gradient)
                source.sums.emplace(m_blocks, input->size());
        }
    }
}

bool Chain::broadcasts() const
{
    return std::ranges::any_of(m_stages, [](const Stage& stage) {
        return std::ranges::any_of(stage.sources, [](const auto& source) { return source && source->broadcast; });
    });
}

void Chain::forward() const
{
    forEachBlockOnThreads([&](Range block, Index share) { evaluate(block, share, m_output.values + block.first); });
}

void Chain::forward(Range elements, Index share) const
{
    forEachBlock(elements, m_blockSize, [&](Range block) { evaluate(block, share, m_output.values + block.first); });
}

void Chain::backward() const
{
    forEachBlockOnThreads([&](Range block, Index share) {
        differentiate(trace(block, share, m_output.values + block.first, m_recomputed),
                      m_output.gradient + block.first);
    });
    finishGradients();
}

float* Chain::room(Index share, std::size_t stage, std::size_t slot) const
{
    return m_room.of(share) + static_cast<Index>(stage * slotsPerStage + slot) * m_roomPerBlock;
}

Chain::Trace Chain::trace(Range block, Index share, float* result, std::size_t count) const
{
    Trace trace{block, share};
    for (std::size_t number = 0; number < m_stages.size(); ++number) {
        const Stage& stage = m_stages[number];
        if (number >= count && stage.formula.needs == Needs::Nothing)
            continue;
        std::array<float*, 2>& inputs = trace.inputs[number];
        for (std::size_t side = 0; side < stage.inputCount; ++side) {
            const std::optional<Source>& source = stage.sources[side];
            if (!source)
                inputs[side] = trace.results[number - 1];
            else if (source->broadcast)
                inputs[side] = source->broadcast->read(room(share, number, side), source->operand.values, block);
            else
                inputs[side] = source->operand.values + block.first;
        }
        inputs[1] = inputs[stage.inputCount - 1];
        trace.results[number] = number + 1 == m_stages.size() ? result : room(share, number, 2);
        Array output(trace.results[number], block.count);
        if (number < count)
            stage.formula.apply(output, {inputs[0], block.count}, {inputs[1], block.count});
    }
    return trace;
}

void Chain::differentiate(const Trace& trace, float* upstream) const
{
    for (std::size_t number = m_stages.size(); number-- > 0;) {
        float* chained = room(trace.share, m_stages.size(), number % 2);
        differentiate(trace, number, upstream, chained);
        upstream = chained;
    }
}

void Chain::differentiate(const Trace& trace, std::size_t number, float* upstream, float* chained) const
{
    const Stage& stage = m_stages[number];
    const Index count = trace.block.count;
    const Point at{{trace.inputs[number][0], count}, {trace.inputs[number][1], count}, {trace.results[number], count}};
    const auto writeGradient = [&](std::size_t side, float* target) {
        Array gradient(target, count);
        stage.formula.derivatives[side](gradient, {upstream, count}, at);
    };
    for (std::size_t side = 0; side < stage.inputCount; ++side) {
        const std::optional<Source>& source = stage.sources[side];
        if (!source) {
            writeGradient(side, chained);
        } else if (source->sums) {
            const bool isFirst = trace.block.first == m_blocks.range(trace.share).first * m_blockSize;
            float* sums = isFirst ? source->sums->cleared(trace.share) : source->sums->of(trace.share);
            float* terms = room(trace.share, m_stages.size(), 2);
            writeGradient(side, terms);
            source->broadcast->addIn(sums, terms, trace.block);
        } else if (source->operand.gradient) {
            writeGradient(side, source->operand.gradient + trace.block.first);
        }
    }
}

void Chain::finishGradients() const
{
    for (const Stage& stage : m_stages) {
        for (const std::optional<Source>& source : stage.sources) {
            if (source && source->sums)
                source->sums->sumInto(source->operand.gradient);
        }
    }
}

} // namespace layerbench::eigen
