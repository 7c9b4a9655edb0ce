#include "backends/onednn/arithmetic/element_loops.h"

#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/broadcasting.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

constexpr Index blockSize = 1024;
constexpr Index blocksPerTask = 64;
constexpr std::size_t mostInputs = 6;

struct alignas(64) Block : std::array<float, blockSize>
{
};

/// Sees its shape as [outer..., rows, columns]. A task is some columns of some rows, and a block is one of those rows
/// or, where they are short, several.
class BlockWalk
{
public:
    struct Task
    {
        Index outer = 0;
        Index part = 0; ///< of the rows
        Index firstColumn = 0;
        Index columns = 0;
    };

    BlockWalk(const std::vector<View>& inputs, Shape shape)
    {
        if (shape.size() == 1)
            shape.insert(shape.begin(), 1);
        for (const View& input : inputs)
            m_inputs.push_back({input, broadcastStrides(input.shape(), shape)});
        m_outerShape.assign(shape.begin(), shape.end() - 2);
        m_rows = shape[shape.size() - 2];
        m_columns = shape.back();
        m_rowsPerBlock = std::clamp<Index>(blockSize / m_columns, 1, m_rows);
        m_rowsPerTask = std::min(m_rows, blocksPerTask * m_rowsPerBlock);
    }

    Index parts() const { return loops::blockCount(m_rows, m_rowsPerTask); }

    template <typename Work>
    void forEachTask(const Work& work) const
    {
        const Index strips = loops::blockCount(m_columns, blockSize);
        const Index partCount = parts();
        const Index tasks = elementCount(m_outerShape) * partCount * strips;
        loops::forEachItem(tasks, m_rowsPerTask * std::min(m_columns, blockSize), [&](Index task) {
            const Index first = task % strips * blockSize;
            work(Task{task / strips / partCount, task / strips % partCount, first,
                      std::min(blockSize, m_columns - first)});
        });
    }

    /// Calls `work(inputs, position, count)`, with the block's position in the whole shape.
    template <typename Work>
    void forEachBlock(const Task& task, Index round, const Work& work) const
    {
        std::array<Block, mostInputs> buffers;
        std::array<const float*, mostInputs> starts{};
        std::array<const float*, mostInputs> blocks{};
        for (std::size_t number = 0; number < m_inputs.size(); ++number) {
            const auto& [view, strides] = m_inputs[number];
            starts[number] =
                view.data(round) + stridedOffset(task.outer, m_outerShape, strides) + task.firstColumn * strides.back();
        }
        const Index first = task.part * m_rowsPerTask;
        const Index end = std::min(m_rows, first + m_rowsPerTask);
        for (Index row = first; row < end; row += m_rowsPerBlock) {
            const Index rows = std::min(m_rowsPerBlock, end - row);
            for (std::size_t number = 0; number < m_inputs.size(); ++number) {
                const Shape& strides = m_inputs[number].strides;
                const Index rowStride = strides[strides.size() - 2];
                if (row == first || rowStride > 0) {
                    blocks[number] = writtenOut(starts[number] + row * rowStride, {rows, task.columns},
                                                {rowStride, strides.back()}, buffers[number].data());
                }
            }
            work(blocks.data(), (task.outer * m_rows + row) * m_columns + task.firstColumn, rows * task.columns);
        }
    }

private:
    struct Input
    {
        View view;
        Shape strides;
    };
    struct Pair
    {
        Index rows = 0;
        Index columns = 0;
    };

    static const float* writtenOut(const float* source, Pair sizes, Pair strides, float* buffer)
    {
        if ((sizes.columns == 1 || strides.columns == 1) && (sizes.rows == 1 || strides.rows == sizes.columns))
            return source;
        for (Index row = 0; row < sizes.rows; ++row) {
            if (strides.columns == 0)
                std::fill_n(buffer + row * sizes.columns, sizes.columns, source[row * strides.rows]);
            else
                std::copy_n(source, sizes.columns, buffer + row * sizes.columns);
        }
        return buffer;
    }

    std::vector<Input> m_inputs;
    Shape m_outerShape;
    Index m_rows = 1;
    Index m_columns = 1;
    Index m_rowsPerBlock = 1;
    Index m_rowsPerTask = 1;
};

void accumulateInto(float* totals, const float* terms, Index count, Reduction reduction)
{
    const auto combine = [&](auto function) { std::transform(totals, totals + count, terms, totals, function); };
    if (reduction == Reduction::Maximum)
        combine([](float total, float term) { return total > term ? total : term; });
    else if (reduction == Reduction::Minimum)
        combine([](float total, float term) { return total < term ? total : term; });
    else
        combine(std::plus());
}

/// Leaves the total of all rows in the first. It goes by halves, which vectorises even with one column.
void foldRows(float* elements, Index rows, Index columns, Reduction reduction)
{
    for (; rows > 1; rows -= rows / 2)
        accumulateInto(elements, elements + (rows - rows / 2) * columns, rows / 2 * columns, reduction);
}

std::vector<View> widened(Program& program, std::vector<View> views)
{
    for (View& view : views) {
        if (view.precision() != Precision::f32)
            view = program.converted(view, view.single());
    }
    return views;
}

View stagedInSingle(Program& program, const View& output)
{
    return output.precision() == Precision::f32 ? output : program.allocate(output.single());
}

} // namespace

void addElementLoop(Program& program, const std::vector<View>& inputs, const View& output, BlockFunction function)
{
    if (!output)
        return;
    std::vector<Shape> shapes;
    std::ranges::transform(inputs, std::back_inserter(shapes), &View::shape);
    shapes.push_back(output.shape());
    shapes = mergeAxes(shapes);
    std::vector<View> merged;
    std::ranges::transform(widened(program, inputs), shapes, std::back_inserter(merged), &View::reshaped);

    const View staged = stagedInSingle(program, output);
    const auto loop = [walk = BlockWalk(merged, shapes.back()), staged, function = std::move(function)](Index round) {
        float* results = staged.data(round);
        walk.forEachTask([&](const BlockWalk::Task& task) {
            walk.forEachBlock(task, round, [&](const float* const* blocks, Index position, Index count) {
                function(blocks, results + position, count);
            });
        });
    };
    program.addHostLoopOfAnyType(loop);
    program.addCopy(staged, output);
}

void addReductionLoop(Program& program, Reduction reduction, const std::vector<View>& inputs, const View& output,
                      BlockFunction term)
{
    const AxisSplit split = splitAround(inputs[0].shape(), {1});
    const BlockWalk walk(widened(program, inputs), inputs[0].shape());
    const View result = stagedInSingle(program, output);
    const Index parts = walk.parts();
    const View partial =
        parts == 1 ? result : program.allocate(denseLayout({split.outer, parts, split.inner}, Precision::f32));
    const float factor = weightOfTerm(reduction, split.size);
    const auto loop = [=, term = std::move(term)](Index round) {
        walk.forEachTask([&](const BlockWalk::Task& task) {
            Block totals;
            Block computed;
            Index totalCount = 0;
            walk.forEachBlock(task, round, [&](const float* const* blocks, Index /*position*/, Index count) {
                if (term)
                    term(blocks, computed.data(), count);
                const float* terms = term ? computed.data() : blocks[0];
                if (totalCount == 0)
                    std::copy_n(terms, totalCount = count, totals.data());
                else
                    accumulateInto(totals.data(), terms, count, reduction);
            });
            foldRows(totals.data(), totalCount / task.columns, task.columns, reduction);
            std::transform(totals.data(), totals.data() + task.columns,
                           partial.data(round) + (task.outer * parts + task.part) * split.inner + task.firstColumn,
                           [&](float total) { return total * factor; });
        });
        if (parts == 1)
            return;
        loops::forEachItem(split.outer, parts * split.inner, [&](Index outer) {
            float* rows = partial.data() + outer * parts * split.inner;
            foldRows(rows, parts, split.inner, reduction);
            std::copy_n(rows, split.inner, result.data(round) + outer * split.inner);
        });
    };
    program.addHostLoopOfAnyType(loop);
    program.addCopy(result, output);
}

} // namespace layerbench::onednn
