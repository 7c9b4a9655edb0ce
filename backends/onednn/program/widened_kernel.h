/// Runs an op of a half type in single precision, where oneDNN has no kernel for it. Converting is on the clock.
#pragma once

#include "backends/onednn/program/program.h"

namespace layerbench::onednn {

using KernelMaker = std::function<std::unique_ptr<Kernel>(const KernelTensors&)>;

/// `makeKernel` is given tensors in single precision.
std::unique_ptr<Kernel> widenedKernel(const dnnl::stream& stream, const KernelTensors& tensors,
                                      const KernelMaker& makeKernel);

} // namespace layerbench::onednn
