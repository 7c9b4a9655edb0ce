#include "backends/onednn/arithmetic/broadcasting.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

/// A batch of matrices of these sizes, which may be stored transposed.
View matrices(const Tensor* tensor, Shape batch, Index rows, Index columns, bool isTransposed = false)
{
    batch.insert(batch.end(), {isTransposed ? columns : rows, isTransposed ? rows : columns});
    const View stored = denseView(tensor, batch);
    return isTransposed ? stored.transposed() : stored;
}

/// The primitive is fast only with its output by rows.
void addStoredGradient(Program& program, const View& left, const View& right, const View& gradient, bool isTransposed)
{
    if (isTransposed)
        addFactorGradient(program, right.transposed(), left.transposed(), gradient.transposed());
    else
        addFactorGradient(program, left, right, gradient);
}

} // namespace

void addProduct(Program& program, const View& left, const View& right, const View& output,
                const ProductOptions& options)
{
    if (!output)
        return;
    // Packing pays only where its result is used more than once.
    const bool packs = options.right == Changes::Never || (options.right == Changes::EachCall && program.isRepeating());
    const auto describe = [&](const Layout& leftLayout, const Layout& rightLayout, const Layout& outputLayout) {
        return dnnl::matmul::primitive_desc(program.engine(), leftLayout, packs ? right.any() : rightLayout,
                                            options.bias.layout, outputLayout, options.epilogue.attributesFor(output));
    };
    auto product = describe(left.layout, right.layout, output.layout);
    if (gradeOf(product) == Grade::Reference)
        product = describe(left.dense(), right.dense(), output.dense());

    const View result = program.staged(output, product.dst_desc());
    const Operands operands{{DNNL_ARG_SRC, program.converted(left, product.src_desc())},
                            {DNNL_ARG_WEIGHTS, program.convertedWeights(right, product.weights_desc(), options.right)},
                            {DNNL_ARG_BIAS, options.bias},
                            {DNNL_ARG_DST, result}};
    program.add(product, options.epilogue.operandsFor(output, operands));
    program.addCopy(result, output);
}

void addFactorGradient(Program& program, const View& left, const View& right, const View& gradient,
                       const Epilogue& epilogue)
{
    if (!gradient)
        return;
    Shape shape = gradient.shape();
    const Shape leftShape = left.shape();
    const Shape rightShape = right.shape();
    std::transform(leftShape.begin(), leftShape.end() - 2, rightShape.begin(), shape.begin(), std::ranges::max);
    if (shape == gradient.shape()) {
        addProduct(program, left, right, gradient, {.epilogue = epilogue});
        return;
    }
    program.markComposed();
    const View terms = program.allocate(shape);
    const View sums = program.staged(gradient, gradient.dense());
    addProduct(program, left, right, terms, {.epilogue = epilogue});
    addSum(program, terms, sums);
    program.addCopy(sums, gradient);
}

/// The inner product gives both gradients in one call, and is faster than a matmul with a transposed left factor.
void addWeightGradients(Program& program, const View& input, const View& upstream, const View& kernelGradient,
                        const View& biasGradient)
{
    if (!kernelGradient)
        return;
    const View staged = program.staged(kernelGradient, program.dense({input.shape()[1], upstream.shape()[1]}));
    const View byOutput = staged.transposed();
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
    program.addCopy(staged, kernelGradient);
}

void plan(Program& program, const ops::Linear& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    const auto [rows, depth, columns] = linearSizes(op, tensors.inputs[0]->shape(), tensors.inputs[1]->shape());
    const View input = denseView(tensors.inputs[0], {rows, depth});
    const View kernel = denseView(tensors.inputs[1], {depth, columns});
    addProduct(program, input, kernel, denseView(tensors.output, {rows, columns}),
               {denseView(optionalAt(tensors.inputs, 2), {1, columns}), epilogue, changesOf(tensors, 1)});
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = denseView(tensors.outputGradient, {rows, columns});
    addProduct(program, upstream, kernel.transposed(), denseView(tensors.inputGradients[0], input.shape()));
    addWeightGradients(program, input, upstream, denseView(tensors.inputGradients[1], kernel.shape()),
                       denseView(optionalAt(tensors.inputGradients, 2), {columns}));
}

void plan(Program& program, const ops::MatMul& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    const Shape& leftShape = tensors.inputs[0]->shape();
    const Shape& rightShape = tensors.inputs[1]->shape();
    ProductSizes sizes = matMulSizes(leftShape, rightShape, op).product;
    BroadcastShapes batch =
        mergeAxes(Shape(leftShape.begin(), leftShape.end() - 2), Shape(rightShape.begin(), rightShape.end() - 2));
    // Neighbouring matrices that meet the same right factor are one taller matrix.
    if (batch.right.back() == 1 && (!op.transposesLeft || batch.left.back() == 1)) {
        sizes.rows *= batch.left.back();
        for (Shape* shape : {&batch.left, &batch.right, &batch.output})
            shape->pop_back();
    }
    const auto asLeft = [&](const Tensor* tensor) {
        return matrices(tensor, batch.left, sizes.rows, sizes.depth, op.transposesLeft);
    };
    const auto asRight = [&](const Tensor* tensor) {
        return matrices(tensor, batch.right, sizes.depth, sizes.columns, op.transposesRight);
    };

    const View left = asLeft(tensors.inputs[0]);
    const View right = asRight(tensors.inputs[1]);
    const View output = matrices(tensors.output, batch.output, sizes.rows, sizes.columns);
    addProduct(program, left, right, output, {.epilogue = epilogue});
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = denseView(tensors.outputGradient, output.shape());
    addStoredGradient(program, upstream, right.transposed(), asLeft(tensors.inputGradients[0]), op.transposesLeft);
    addStoredGradient(program, left.transposed(), upstream, asRight(tensors.inputGradients[1]), op.transposesRight);
}

} // namespace layerbench::onednn
