/// Tensors in device memory, and the kernels that work on them: one overload of makeKernel for each op.
#pragma once

#include "backends/cuda/context.h"
#include "backends/runtime/engine.h"

namespace layerbench::cuda {

/// Dense and row-major.
struct DeviceTensor : Tensor
{
    DeviceTensor(const Context& context, const TensorInfo& tensorInfo)
        : Tensor(tensorInfo), memory(context.allocate(byteSize()))
    {
    }

    DeviceTensor(const DeviceTensor& viewed, const TensorInfo& tensorInfo) : Tensor(tensorInfo), memory(viewed.memory)
    {
    }

    std::shared_ptr<void> memory;
};

/// Null for no tensor.
inline float* deviceData(const Tensor* tensor)
{
    return tensor ? static_cast<float*>(static_cast<const DeviceTensor*>(tensor)->memory.get()) : nullptr;
}

// A kernel's forward() and backward() are captured, so they may only queue work on the context's stream.
std::unique_ptr<Kernel> makeKernel(const Context& context, const ops::Linear& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const Context& context, const ops::MatMul& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const Context& context, const ops::Unary& op, const KernelTensors& tensors);

template <typename OtherOp>
std::unique_ptr<Kernel> makeKernel(const Context& /*context*/, const OtherOp& /*op*/, const KernelTensors& /*tensors*/)
{
    throw unsupported(Message("The CUDA backend has no %1 kernel.").arg(OtherOp::name));
}

} // namespace layerbench::cuda
