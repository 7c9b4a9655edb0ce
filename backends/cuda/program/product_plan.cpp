#include "backends/cuda/program/product_plan.h"

#include <algorithm>

namespace layerbench::cuda {
namespace {

/// A batch axis, with the step that each operand takes along it. Where the result takes none, the terms are summed.
struct Loop
{
    Index count = 1;
    Index left = 0;
    Index right = 0;
    Index result = 0;
};

/// result = left right in row-major terms, inside loops of which the last is the innermost.
struct Nest
{
    ProductSizes sizes;
    Operand left;
    Operand right;
    Operand result;
    std::vector<Loop> loops;
};

Product columnMajor(const Nest& nest)
{
    return rowMajorProduct(nest.sizes, nest.left, nest.right, nest.result);
}

Nest outputOf(ProductSizes sizes, const ops::MatMul& op = {})
{
    return {sizes,
            {Buffer::Left, op.transposesLeft ? sizes.rows : sizes.depth, op.transposesLeft},
            {Buffer::Right, op.transposesRight ? sizes.depth : sizes.columns, op.transposesRight},
            {Buffer::Output, sizes.columns}};
}

Operand flipped(Operand operand)
{
    operand.transposed = !operand.transposed;
    return operand;
}

Operand moved(Operand operand, Buffer buffer)
{
    operand.buffer = buffer;
    return operand;
}

/// BLAS transposes no result, but (left right)' = right' left'.
Nest withPlainResult(const Nest& nest)
{
    if (!nest.result.transposed)
        return nest;
    Nest plain{{nest.sizes.columns, nest.sizes.depth, nest.sizes.rows},
               flipped(nest.right),
               flipped(nest.left),
               flipped(nest.result)};
    for (const Loop& loop : nest.loops)
        plain.loops.push_back({loop.count, loop.right, loop.left, loop.result});
    return plain;
}

Nest leftGradientOf(const Nest& output)
{
    const auto [rows, depth, columns] = output.sizes;
    Nest nest{{rows, columns, depth},
              moved(output.result, Buffer::OutputGradient),
              flipped(output.right),
              moved(output.left, Buffer::LeftGradient)};
    for (const Loop& loop : output.loops)
        nest.loops.push_back({loop.count, loop.result, loop.right, loop.left});
    return withPlainResult(nest);
}

Nest rightGradientOf(const Nest& output)
{
    const auto [rows, depth, columns] = output.sizes;
    Nest nest{{depth, rows, columns},
              flipped(output.left),
              moved(output.result, Buffer::OutputGradient),
              moved(output.right, Buffer::RightGradient)};
    for (const Loop& loop : output.loops)
        nest.loops.push_back({loop.count, loop.left, loop.result, loop.right});
    return withPlainResult(nest);
}

Product sumOfRows(ProductPlan& plan, Buffer source, Index rows, Index columns, Buffer target)
{
    plan.onesCount = std::max(plan.onesCount, rows);
    return columnMajor({{1, rows, columns}, {Buffer::Ones, rows}, {source, columns}, {target, columns}});
}

/// Neighbouring axes that broadcast alike become one loop.
std::vector<Loop> loopsOf(const MatMulSizes& sizes)
{
    const auto [rows, depth, columns] = sizes.product;
    std::vector<Loop> loops;
    Index resultStep = elementCount(sizes.batch) * rows * columns;
    for (std::size_t axis = 0; axis < sizes.batch.size(); ++axis) {
        const Index count = sizes.batch[axis];
        if (count == 1)
            continue;
        resultStep /= count;
        Loop loop{count, sizes.leftStrides[axis] * rows * depth, sizes.rightStrides[axis] * depth * columns,
                  resultStep};
        if (!loops.empty() && loops.back().left == loop.left * count && loops.back().right == loop.right * count) {
            loop.count *= loops.back().count;
            loops.pop_back();
        }
        loops.push_back(loop);
    }
    return loops;
}

/// Matrices that lie one below the other are one tall matrix, and one large product beats a batch of small ones.
Nest folded(Nest nest)
{
    if (nest.loops.empty())
        return nest;
    const Loop inner = nest.loops.back();
    auto& [rows, depth, columns] = nest.sizes;
    const auto stacks = [](const Operand& operand, Index storedRows, Index step) {
        return step == storedRows * operand.leadingDimension;
    };
    if (inner.right == 0 && !nest.left.transposed && stacks(nest.left, rows, inner.left) &&
        stacks(nest.result, rows, inner.result)) {
        rows *= inner.count;
        nest.loops.pop_back();
    } else if (inner.result == 0 && nest.left.transposed && !nest.right.transposed &&
               stacks(nest.left, depth, inner.left) && stacks(nest.right, depth, inner.right)) {
        depth *= inner.count;
        nest.loops.pop_back();
    }
    return nest;
}

/// cuBLASLt takes one loop as its batch. That cannot be a summed one, whose products would race for the result.
Loop takeBatchLoop(std::vector<Loop>& loops)
{
    const auto longest =
        std::ranges::max_element(loops, {}, [](const Loop& loop) { return loop.result == 0 ? 0 : loop.count; });
    if (longest == loops.end() || longest->result == 0)
        return {};
    const Loop batch = *longest;
    loops.erase(longest);
    return batch;
}

void advance(Product& product, const Loop& loop, Index steps)
{
    product.a.offset += steps * loop.right;
    product.b.offset += steps * loop.left;
    product.c.offset += steps * loop.result;
    if (loop.result == 0 && steps > 0)
        product.beta = 1;
}

void unroll(std::vector<Product>& products, Nest nest, ProductLimits limits)
{
    const Loop batch = takeBatchLoop(nest.loops);
    nest.left.batchStride = batch.left;
    nest.right.batchStride = batch.right;
    nest.result.batchStride = batch.result;

    Index positions = 1;
    for (const Loop& loop : nest.loops)
        positions *= loop.count;
    for (Index position = 0; position < positions; ++position) {
        for (Index first = 0; first < batch.count; first += limits.batchCount) {
            Product product = columnMajor(nest);
            product.batchCount = std::min(limits.batchCount, batch.count - first);
            advance(product, batch, first);
            Index rest = position;
            for (const Loop& loop : nest.loops) {
                advance(product, loop, rest % loop.count);
                rest /= loop.count;
            }
            products.push_back(product);
        }
    }
}

/// A launch per term would leave most of a GPU idle, so the terms of the longest sum are made side by side.
void addGradient(ProductPlan& plan, Nest nest, ProductLimits limits)
{
    Index size = nest.sizes.rows * nest.sizes.columns;
    Loop* summed = nullptr;
    for (Loop& loop : nest.loops) {
        if (loop.result != 0)
            size *= loop.count;
        else if (!summed || loop.count > summed->count)
            summed = &loop;
    }
    if (!summed || summed->count * size > limits.partialsCount) {
        unroll(plan.backward, nest, limits);
        return;
    }
    const Buffer gradient = nest.result.buffer;
    nest.result.buffer = Buffer::Partials;
    summed->result = size;
    plan.partialsCount = std::max(plan.partialsCount, summed->count * size);
    unroll(plan.backward, nest, limits);
    plan.backward.push_back(sumOfRows(plan, Buffer::Partials, summed->count, size, gradient));
}

} // namespace

bool hasEpilogue(UnaryFunction activation)
{
    return activation == UnaryFunction::Relu || activation == UnaryFunction::GeluTanh;
}

/// A row-major matrix is its own transpose when read by columns, and (left right)' = right' left'.
Product rowMajorProduct(ProductSizes sizes, const Operand& left, const Operand& right, const Operand& result)
{
    return {sizes.columns, sizes.rows, sizes.depth, right, left, result};
}

ProductPlan planLinear(ProductSizes sizes, bool hasBias, bool training)
{
    const Nest output = outputOf(sizes);
    ProductPlan plan{.forward = {columnMajor(output)}};
    if (!training)
        return plan;

    plan.backward = {columnMajor(leftGradientOf(output)), columnMajor(rightGradientOf(output))};
    // The bias-gradient epilogue would narrow the choice of kernels for the weight gradient, which is the larger cost.
    if (hasBias)
        plan.backward.push_back(
            sumOfRows(plan, Buffer::OutputGradient, sizes.rows, sizes.columns, Buffer::BiasGradient));
    return plan;
}

ProductPlan planMatMul(const ops::MatMul& op, const Shape& left, const Shape& right, bool training,
                       ProductLimits limits)
{
    const MatMulSizes sizes = matMulSizes(left, right, op);
    Nest output = outputOf(sizes.product, op);
    output.loops = loopsOf(sizes);
    ProductPlan plan;
    unroll(plan.forward, folded(output), limits);
    if (training) {
        addGradient(plan, folded(leftGradientOf(output)), limits);
        addGradient(plan, folded(rightGradientOf(output)), limits);
    }
    return plan;
}

} // namespace layerbench::cuda
