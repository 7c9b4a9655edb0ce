/// The kernel of each op.
#pragma once

#include "backends/eigen/steps/product.h"
#include "backends/runtime/engine/engine.h"

namespace layerbench::eigen {

std::unique_ptr<Kernel> makeKernel(const ops::Convolution& op, const KernelTensors& tensors,
                                   const OutputKernel& outputKernel = {});
std::unique_ptr<Kernel> makeKernel(const ops::TransposedConvolution& op, const KernelTensors& tensors,
                                   const OutputKernel& outputKernel = {});
std::unique_ptr<Kernel> makeKernel(const ops::Linear& op, const KernelTensors& tensors,
                                   const OutputKernel& outputKernel = {});
std::unique_ptr<Kernel> makeKernel(const ops::MatMul& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::MaxPool& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::AveragePool& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::BatchNorm& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::AxisNorm& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::GroupNorm& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Softmax& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Reduce& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::MaskRows& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Recurrent& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::ConvolutionalLstm& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Attention& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::CachedAttention& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Gather& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Upsample& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Transpose& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Pad& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Concatenate& op, const KernelTensors& tensors);

/// For a convolution with one input channel per group.
std::unique_ptr<Kernel> makeDepthwiseKernel(const ops::Convolution& op, const KernelTensors& tensors,
                                            const OutputKernel& outputKernel);
/// For ops that a Chain accepts.
std::unique_ptr<Kernel> makeElementwiseKernel(std::span<const BoundOp> ops);
/// Null where these ops do not merge.
std::unique_ptr<Kernel> makeFusedKernel(std::span<const BoundOp> chain);

std::unique_ptr<Kernel> makeUpdate(const UpdateTensors& tensors);

} // namespace layerbench::eigen
