/// The steps that several ops are built from. Those for gradients and sums do nothing where the result is absent.
#pragma once

#include "backends/onednn/program/program.h"

namespace layerbench::onednn {

/// A function of one element that oneDNN has.
struct Eltwise
{
    dnnl::algorithm algorithm = dnnl::algorithm::eltwise_linear;
    float alpha = 0;
    float beta = 0;
    /// Takes the derivative from the output, which spares working the function out again.
    dnnl::algorithm gradientFromOutput = dnnl::algorithm::undef;
    float factor = 1; ///< applied afterwards

    bool isLinear() const { return algorithm == dnnl::algorithm::eltwise_linear; }
};
/// Nothing where the op is no such function.
std::optional<Eltwise> eltwiseOf(const Op& op);

/// Element by element, on dense views of one size. The output may be the input.
void addUnary(Program& program, UnaryFunction function, const View& input, const View& output);
/// `input` and `output` are those of addUnary(), and differ. The two gradients may be the same memory.
void addUnaryGradient(Program& program, UnaryFunction function, const View& input, const View& output,
                      const View& outputGradient, const View& inputGradient);
void addEltwiseGradient(Program& program, const Eltwise& eltwise, const KernelTensors& tensors);
void addScaling(Program& program, float factor, const View& input, const View& output);

dnnl::algorithm algorithmOf(BinaryFunction function);
/// On dense views. Both operands broadcast; the output may be `left`.
void addBinary(Program& program, BinaryFunction function, const View& left, const View& right, const View& output,
               const Epilogue& epilogue = {});
/// Of an ops::Binary. It does not read the output, and for sums and differences not the inputs either.
void addBinaryGradients(Program& program, BinaryFunction function, const KernelTensors& tensors);
/// Writes a dense view out along the axes where it broadcasts to the destination.
void addExpansion(Program& program, const View& source, const View& destination, float factor = 1);

/// Sums a dense view along the axes where `sums`, of the same rank, has size 1. With no such axis, it copies.
void addSum(Program& program, const View& terms, const View& sums);

struct ProductOptions
{
    View bias;
    Epilogue epilogue;
    Changes right = Changes::EachRound;
};
/// Matrices, or batches of them, with any strides.
void addProduct(Program& program, const View& left, const View& right, const View& output,
                const ProductOptions& options = {});
/// The gradient of a factor. Where that was broadcast, it is the sum over the products that it took part in.
void addFactorGradient(Program& program, const View& left, const View& right, const View& gradient,
                       const Epilogue& epilogue = {});
/// Of output = input times kernel plus bias, for dense matrices and a bias with one axis.
void addWeightGradients(Program& program, const View& input, const View& upstream, const View& kernelGradient,
                        const View& biasGradient);

/// To be added to scores whose last elements are [queries, keys], in any `shape` of that size: query i sees keys 0 to
/// i.
View causalMask(Program& program, Index queries, Index keys, const Shape& shape);

/// On dense views of one shape. The output may be the input, and the two gradients may be the same memory.
void addSoftmax(Program& program, const View& input, const View& output, int axis);
void addSoftmaxGradient(Program& program, const View& output, const View& outputGradient, const View& inputGradient,
                        int axis);

} // namespace layerbench::onednn
