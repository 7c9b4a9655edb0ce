#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

Factors factorsOf(const KernelTensors& tensors)
{
    Factors factors{.output = viewOf(tensors.output), .outputGradient = viewOf(tensors.outputGradient)};
    for (std::size_t i = 0; i < tensors.inputs.size(); ++i) {
        factors.inputs.at(i) = viewAt(tensors.inputs, i);
        factors.inputGradients.at(i) = viewAt(tensors.inputGradients, i);
    }
    return factors;
}

Operand matrixOperand(Buffer buffer, const View& matrix)
{
    const bool isTransposed = matrix.strides[1] != 1;
    return {buffer, std::max(matrix.strides[isTransposed ? 1 : 0], matrix.shape[isTransposed ? 0 : 1]), isTransposed};
}

} // namespace

void addProduct(Program& program, const Product& product, const BufferAddresses& buffers)
{
    if (!buffers.at(product.c.buffer))
        return;
    const auto call = std::make_shared<ProductCall>(program.context(), product, buffers);
    const bool activates = product.activation != UnaryFunction::Identity;
    program.addCall(Message("cublasLtMatmul%1%2%3:%4")
                        .arg(buffers.at(product.c.buffer).type == DataType::I32 ? " in int8" : "",
                             product.addsBias ? "+bias" : "",
                             activates ? '+' + unaryFunctionNames.of(product.activation) : "", call->algorithmName()),
                    [call] { call->launch(); });
}

void addProduct(Program& program, const View& left, const View& right, const View& result)
{
    if (!result)
        return;
    addProduct(program,
               rowMajorProduct({left.shape[0], left.shape[1], right.shape[1]}, matrixOperand(Buffer::Left, left),
                               matrixOperand(Buffer::Right, right), matrixOperand(Buffer::Output, result)),
               {{Buffer::Left, left.array}, {Buffer::Right, right.array}, {Buffer::Output, result.array}});
}

void addProducts(Program& program, const ProductPlan& plan, const std::vector<Product>& products,
                 const Factors& factors)
{
    const bool needsSums =
        std::ranges::any_of(products, [](const Product& product) { return product.b.buffer == Buffer::Ones; });
    const View ones = program.allocate({needsSums ? plan.onesCount : 0});
    program.prepare(true, [&] { addMap(program, Formula{ones}.affine(1, 1), ones); });
    const BufferAddresses buffers{{Buffer::Left, factors.inputs[0].array},
                                  {Buffer::Right, factors.inputs[1].array},
                                  {Buffer::Bias, factors.inputs[2].array},
                                  {Buffer::Output, factors.output.array},
                                  {Buffer::LeftGradient, factors.inputGradients[0].array},
                                  {Buffer::RightGradient, factors.inputGradients[1].array},
                                  {Buffer::BiasGradient, factors.inputGradients[2].array},
                                  {Buffer::OutputGradient, factors.outputGradient.array},
                                  {Buffer::Ones, ones.array},
                                  {Buffer::Partials, program.allocate({needsSums ? plan.partialsCount : 0}).array}};
    for (const Product& product : products)
        addProduct(program, product, buffers);
}

void plan(Program& program, const ops::Linear& op, const KernelTensors& tensors, Tail tail)
{
    const Factors factors = factorsOf(tensors);
    const View& bias = factors.inputs[2];
    const ProductPlan products = planLinear(linearSizes(op, factors.inputs[0].shape, factors.inputs[1].shape),
                                            static_cast<bool>(bias), tensors.training());
    const auto addForward = [&](bool addsBias, UnaryFunction activation) {
        Product product = products.forward.front();
        product.addsBias = addsBias;
        product.activation = activation;
        Factors written = factors;
        if (activation != UnaryFunction::Identity)
            written.output = viewOf(tail.back().tensors.output);
        addProducts(program, products, {product}, written);
    };
    const auto withEpilogue = [&] {
        if (const Product& product = products.forward.front(); product.m == 1 || product.k == 1)
            throw unsupported("cuBLASLt's epilogues are not dependable for vectors.");
        const UnaryFunction activation = activationOf(tail).value_or(UnaryFunction::Identity);
        const bool activates = tensors.training() ? activation == UnaryFunction::Relu : hasEpilogue(activation);
        addForward(static_cast<bool>(bias), activates ? activation : UnaryFunction::Identity);
        if (activates)
            addReluGradient(program, tensors, tail);
        else
            addBiasAndTail(program, tensors, {}, tail);
    };
    const auto withOwnKernel = [&] {
        addForward(false, UnaryFunction::Identity);
        addBiasAndTail(program, tensors, bias, tail);
    };
    program.addFirstSupported({withEpilogue, withOwnKernel});
    program.beginBackward();
    addProducts(program, products, products.backward, factors);
}

void plan(Program& program, const ops::MatMul& op, const KernelTensors& tensors)
{
    const Factors factors = factorsOf(tensors);
    const ProductPlan products = planMatMul(op, factors.inputs[0].shape, factors.inputs[1].shape, tensors.training());
    if (products.forward.size() > 1 || products.backward.size() > 2)
        program.markComposed();
    addProducts(program, products, products.forward, factors);
    program.beginBackward();
    addProducts(program, products, products.backward, factors);
}

} // namespace layerbench::cuda
