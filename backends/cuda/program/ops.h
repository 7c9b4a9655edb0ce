/// Each op's way of filling a program with its forward steps and, in training, its backward steps.
#pragma once

#include "backends/cuda/program/steps.h"

namespace layerbench::cuda {

/// The element-wise ops that follow an op in a fused kernel. Each reads the output of the one before.
using Tail = std::span<const BoundOp>;

/// Whether an op can be part of a tail.
bool isElementwise(const Op& op);
/// What a library's epilogue would have to apply; nothing unless the tail is one such function.
std::optional<UnaryFunction> activationOf(Tail tail);
/// After an epilogue with ReLU, whose output tells its gradient.
void addReluGradient(Program& program, const KernelTensors& head, Tail tail);
/// Adds the bias to the head's output and applies the tail, in one launch, together with the tail's gradients.
void addBiasAndTail(Program& program, const KernelTensors& head, const View& bias, Tail tail);

/// One op, or a chain of them.
void planElementwise(Program& program, Tail chain);

/// These can begin a fused kernel.
void plan(Program& program, const ops::Convolution& op, const KernelTensors& tensors, Tail tail = {});
void plan(Program& program, const ops::TransposedConvolution& op, const KernelTensors& tensors, Tail tail = {});
void plan(Program& program, const ops::Linear& op, const KernelTensors& tensors, Tail tail = {});

void plan(Program& program, const ops::MatMul& op, const KernelTensors& tensors);
void plan(Program& program, const ops::MaxPool& op, const KernelTensors& tensors);
void plan(Program& program, const ops::AveragePool& op, const KernelTensors& tensors);
void plan(Program& program, const ops::BatchNorm& op, const KernelTensors& tensors);
void plan(Program& program, const ops::AxisNorm& op, const KernelTensors& tensors);
void plan(Program& program, const ops::GroupNorm& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Softmax& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Reduce& op, const KernelTensors& tensors);
void plan(Program& program, const ops::MaskRows& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Recurrent& op, const KernelTensors& tensors);
void plan(Program& program, const ops::ConvolutionalLstm& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Attention& op, const KernelTensors& tensors);
void plan(Program& program, const ops::CachedAttention& op, const KernelTensors& tensors);
void plan(Program& program, const ops::QuantizedLinear& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Gather& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Upsample& op, const KernelTensors& tensors);
void plan(Program& program, const ops::RandomRotation& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Noise& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Uniform& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Transpose& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Pad& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Concatenate& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Transfer& op, const KernelTensors& tensors);

/// The optimizer's step for all weights.
void planUpdate(Program& program, std::span<const UpdateTensors> weights);

/// These two throw unsupported() for what cuDNN lacks.
void planCudnnRecurrent(Program& program, const ops::Recurrent& op, const KernelTensors& tensors);
/// The keys and values are [batch, key heads, positions, size].
void planCudnnAttention(Program& program, const ops::Attention& op, const KernelTensors& tensors, const View& keys,
                        const View& values);

} // namespace layerbench::cuda
