/// Each op's way of filling a program with its forward steps and, in training, its backward steps.
#pragma once

#include "backends/onednn/program/program.h"
#include "core/graph/op_geometry.h"

namespace layerbench::onednn {

/// These can begin a fused kernel. They throw oneDNN's `unimplemented` if they cannot take the epilogue.
void plan(Program& program, const ops::Convolution& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::TransposedConvolution& op, const KernelTensors& tensors,
          const Epilogue& epilogue = {});
void plan(Program& program, const ops::Linear& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::MatMul& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::MaxPool& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::AveragePool& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::BatchNorm& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::AxisNorm& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::GroupNorm& op, const KernelTensors& tensors, const Epilogue& epilogue = {});
void plan(Program& program, const ops::Binary& op, const KernelTensors& tensors, const Epilogue& epilogue = {});

void plan(Program& program, const ops::Softmax& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Unary& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Affine& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Rectifier& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Elu& op, const KernelTensors& tensors);
void plan(Program& program, const ops::ParametricRelu& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Reduce& op, const KernelTensors& tensors);
void plan(Program& program, const ops::MaskRows& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Recurrent& op, const KernelTensors& tensors);
void plan(Program& program, const ops::ConvolutionalLstm& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Attention& op, const KernelTensors& tensors);
void plan(Program& program, const ops::CachedAttention& op, const KernelTensors& tensors);
void plan(Program& program, const ops::QuantizedLinear& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Gather& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Upsample& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Transpose& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Pad& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Concatenate& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Transfer& op, const KernelTensors& tensors);

/// Makes the ops after the first its post-ops. Returns false, and leaves the program unusable, if that cannot be done.
bool planFused(Program& program, std::span<const BoundOp> chain);

inline dnnl::prop_kind forwardKind(const KernelTensors& tensors)
{
    return tensors.training() ? dnnl::prop_kind::forward_training : dnnl::prop_kind::forward_inference;
}

} // namespace layerbench::onednn
