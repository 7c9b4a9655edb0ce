/// Each op's way of filling a program with its forward steps and, in training, its backward steps.
#pragma once

#include "backends/onednn/program.h"
#include "core/graph/op_geometry.h"

namespace layerbench::onednn {

void plan(Program& program, const ops::Convolution& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Linear& op, const KernelTensors& tensors);
void plan(Program& program, const ops::MatMul& op, const KernelTensors& tensors);
void plan(Program& program, const ops::MaxPool& op, const KernelTensors& tensors);
void plan(Program& program, const ops::BatchNorm& op, const KernelTensors& tensors);
void plan(Program& program, const ops::AxisNorm& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Softmax& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Unary& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Binary& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Recurrent& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Attention& op, const KernelTensors& tensors);
void plan(Program& program, const ops::Gather& op, const KernelTensors& tensors);

template <typename OtherOp>
void plan(Program& /*program*/, const OtherOp& /*op*/, const KernelTensors& /*tensors*/)
{
    throw unsupported(Message("The oneDNN backend has no %1 kernel.").arg(OtherOp::name));
}

inline dnnl::prop_kind forwardKind(const KernelTensors& tensors)
{
    return tensors.training() ? dnnl::prop_kind::forward_training : dnnl::prop_kind::forward_inference;
}

} // namespace layerbench::onednn
