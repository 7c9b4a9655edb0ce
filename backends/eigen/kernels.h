/// The kernel of each op.
#pragma once

#include "backends/runtime/engine.h"
#include "core/graph/op_geometry.h"

namespace layerbench::eigen {

std::unique_ptr<Kernel> makeKernel(const ops::Convolution& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Linear& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::MatMul& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::MaxPool& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::BatchNorm& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::AxisNorm& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Softmax& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Unary& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Binary& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Recurrent& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Attention& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Gather& op, const KernelTensors& tensors);

template <typename OtherOp>
std::unique_ptr<Kernel> makeKernel(const OtherOp& /*op*/, const KernelTensors& /*tensors*/)
{
    throw unsupported(Message("The Eigen backend has no %1 kernel.").arg(OtherOp::name));
}

/// For a convolution with one input channel per group.
std::unique_ptr<Kernel> makeDepthwiseKernel(const ops::Convolution& op, const KernelTensors& tensors);

} // namespace layerbench::eigen
