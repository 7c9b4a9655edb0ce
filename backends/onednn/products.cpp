#include "backends/onednn/broadcasting.h"
#include "backends/onednn/kernels.h"
#include "backends/onednn/steps.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

Shape matrices(Shape batch, Index rows, Index columns)
{
    batch.insert(batch.end(), {rows, columns});
    return batch;
}

/// A factor that was broadcast gets the sum over the products that it took part in.
void addFactorGradient(Program& program, const Shape& batch, const View& left, const View& right, const View& gradient)
{
    Shape shape = gradient.shape();
    std::ranges::copy(batch, shape.begin());
    const View terms = program.staged(gradient, denseLayout(shape));
    if (terms.data != gradient.data)
        program.markComposed();
    addProduct(program, left, right, terms);
    addSum(program, terms, gradient);
}

/// The inner product gives both gradients in one call, and is faster than a matmul with a transposed left factor.
void addWeightGradients(Program& program, const View& input, const View& upstream, const View& kernelGradient,
                        const View& biasGradient)
{
    const View byOutput = kernelGradient.transposed();
    const dnnl::inner_product_forward::primitive_desc hint(program.engine(), dnnl::prop_kind::forward_training,
                                                           input.layout, byOutput.layout, biasGradient.layout,
                                                           upstream.layout);
    program.add(dnnl::inner_product_backward_weights::primitive_desc(program.engine(), input.layout, byOutput.layout,
                                                                     biasGradient.layout, upstream.layout, hint,
                                                                     attributes()),
                {{DNNL_ARG_SRC, input},
                 {DNNL_ARG_DIFF_DST, upstream},
                 {DNNL_ARG_DIFF_WEIGHTS, byOutput},
                 {DNNL_ARG_DIFF_BIAS, biasGradient}});
}

/// [outer, size, inner] to [outer, 1, inner].
void addSumAlongAxis(Program& program, AxisSplit split, const View& terms, const View& sums)
{
    if (split.inner == 1) {
        const View rows = terms.reshaped({split.outer, split.size});
        const View rowSums = sums.reshaped({split.outer, 1});
        program.add(dnnl::reduction::primitive_desc(program.engine(), dnnl::algorithm::reduction_sum, rows.layout,
                                                    rowSums.layout, 0, 0, attributes()),
                    {{DNNL_ARG_SRC, rows}, {DNNL_ARG_DST, rowSums}});
        return;
    }
    // The reduction primitive has a fast kernel for the last axes only, so a row of ones does the summing.
    addProduct(program, program.filled({1, 1, split.size}, 1), terms.reshaped({split.outer, split.size, split.inner}),
               sums.reshaped({split.outer, 1, split.inner}));
}

} // namespace

void addProduct(Program& program, const View& left, const View& right, const View& output,
                const ProductOptions& options)
{
    const auto describe = [&](const Layout& leftLayout, const Layout& rightLayout, const Layout& outputLayout) {
        return dnnl::matmul::primitive_desc(program.engine(), leftLayout,
                                            options.rightIsConstant ? anyLayout(right.shape()) : rightLayout,
                                            options.bias.layout, outputLayout, attributes(options.postOps));
    };
    auto product = describe(left.layout, right.layout, output.layout);
    if (gradeOf(product) == Grade::Reference)
        product = describe(denseLayout(left.shape()), denseLayout(right.shape()), denseLayout(output.shape()));

    const View result = program.staged(output, product.dst_desc());
    Operands operands{
        {DNNL_ARG_SRC, program.converted(left, product.src_desc())},
        {DNNL_ARG_WEIGHTS, program.convertedWeights(right, product.weights_desc(), options.rightIsConstant)},
        {DNNL_ARG_BIAS, options.bias},
        {DNNL_ARG_DST, result}};
    operands.insert(operands.end(), options.postOperands.begin(), options.postOperands.end());
    program.add(product, operands);
    program.addCopy(result, output);
}

void addSum(Program& program, const View& terms, const View& sums)
{
    const BroadcastShapes shapes = mergeAxes(terms.shape(), sums.shape());
    Shape shape = shapes.left;
    View partial = terms;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == shapes.right[axis])
            continue;
        const AxisSplit split = splitAround(shape, {axis});
        shape[axis] = 1;
        const View next = shape == shapes.right ? sums : program.allocate(shape);
        addSumAlongAxis(program, split, partial, next);
        partial = next;
    }
    program.addCopy(partial.reshaped(shape), sums.reshaped(shape));
}

void plan(Program& program, const ops::Linear& op, const KernelTensors& tensors)
{
    const auto [rows, depth, columns] = linearSizes(op, tensors.inputs[0]->shape(), tensors.inputs[1]->shape());
    const View input = denseView(tensors.inputs[0], {rows, depth});
    const View kernel = denseView(tensors.inputs[1], {depth, columns});
    addProduct(
        program, input, kernel, denseView(tensors.output, {rows, columns}),
        {.bias = denseView(optionalAt(tensors.inputs, 2), {1, columns}), .rightIsConstant = tensors.isConstant(1)});
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = denseView(tensors.outputGradient, {rows, columns});
    addProduct(program, upstream, kernel.transposed(), denseView(tensors.inputGradients[0], input.shape()));
    addWeightGradients(program, input, upstream, denseView(tensors.inputGradients[1], kernel.shape()),
                       denseView(optionalAt(tensors.inputGradients, 2), {columns}));
}

void plan(Program& program, const ops::MatMul& /*op*/, const KernelTensors& tensors)
{
    const Shape& leftShape = tensors.inputs[0]->shape();
    const Shape& rightShape = tensors.inputs[1]->shape();
    ProductSizes sizes = matMulSizes(leftShape, rightShape).product;
    BroadcastShapes batch =
        mergeAxes({leftShape.begin(), leftShape.end() - 2}, {rightShape.begin(), rightShape.end() - 2});
    // Neighbouring matrices that meet the same right factor are one taller matrix.
    if (batch.right.back() == 1) {
        sizes.rows *= batch.left.back();
        for (Shape* shape : {&batch.left, &batch.right, &batch.output})
            shape->pop_back();
    }

    const View left = denseView(tensors.inputs[0], matrices(batch.left, sizes.rows, sizes.depth));
    const View right = denseView(tensors.inputs[1], matrices(batch.right, sizes.depth, sizes.columns));
    const View output = denseView(tensors.output, matrices(batch.output, sizes.rows, sizes.columns));
    addProduct(program, left, right, output);
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = denseView(tensors.outputGradient, output.shape());
    addFactorGradient(program, batch.output, upstream, right.transposed(),
                      denseView(tensors.inputGradients[0], left.shape()));
    addFactorGradient(program, batch.output, left.transposed(), upstream,
                      denseView(tensors.inputGradients[1], right.shape()));
}

} // namespace layerbench::onednn
