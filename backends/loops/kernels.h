/// Our own threaded loops, for the ops that no library on the CPU has. Their tensors are those of a HostEngine.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench::loops {

std::unique_ptr<Kernel> makeKernel(const ops::Noise& op, const KernelTensors& tensors);
std::unique_ptr<Kernel> makeKernel(const ops::Uniform& op, const KernelTensors& tensors);
/// Throws unsupported() in training.
std::unique_ptr<Kernel> makeKernel(const ops::RandomRotation& op, const KernelTensors& tensors);

std::unique_ptr<Kernel> makeUpdate(const UpdateTensors& tensors);

} // namespace layerbench::loops
