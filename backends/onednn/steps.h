/// The steps that several ops are built from.
#pragma once

#include "backends/onednn/program.h"

namespace layerbench::onednn {

/// Element by element, on dense views of one size. The output may be the input.
void addUnary(Program& program, UnaryFunction function, const View& input, const View& output);
/// `input` and `output` are those of addUnary(), and differ. The two gradients may be the same memory.
void addUnaryGradient(Program& program, UnaryFunction function, const View& input, const View& output,
                      const View& outputGradient, const View& inputGradient);
void addScaling(Program& program, float factor, const View& input, const View& output);
/// The same as a post-op.
dnnl::post_ops scaling(float factor);

/// On dense views of one rank. Both operands broadcast; the output may be `left`.
void addBinary(Program& program, dnnl::algorithm algorithm, const View& left, const View& right, const View& output,
               const dnnl::post_ops& postOps = {});

/// Sums a dense view along the axes where `sums`, of the same rank, has size 1. With no such axis, it copies.
void addSum(Program& program, const View& terms, const View& sums);

struct ProductOptions
{
    View bias;
    dnnl::post_ops postOps;
    Operands postOperands;
    bool rightIsConstant = false;
};
/// Matrices, or batches of them, with any strides.
void addProduct(Program& program, const View& left, const View& right, const View& output,
                const ProductOptions& options = {});

/// On dense views of one shape. The output may be the input, and the two gradients may be the same memory.
void addSoftmax(Program& program, const View& input, const View& output, int axis);
void addSoftmaxGradient(Program& program, const View& output, const View& outputGradient, const View& inputGradient,
                        int axis);

} // namespace layerbench::onednn
