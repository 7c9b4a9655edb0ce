/// Chooses the instance of a kernel, for the GPU and for tests on the CPU alike.
#pragma once

#include "backends/cuda/kernels/launch.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace layerbench::cuda {

template <typename Element, typename Launcher, typename Concrete>
cudaError_t dispatchAs(const Launcher& launcher, const Concrete& kernel)
{
    if constexpr (requires { kernel.isFlat(1); }) {
        if (kernel.isFlat(sizeof(Element)))
            return launcher.template launchThreads<Element, widestAccessBytes / sizeof(Element)>(
                Flat<Concrete>{kernel});
    }
    if constexpr (requires { kernel.team(); }) {
        return kernel.width == packWidth ? launcher.template launchColumns<Element, packWidth>(kernel)
                                         : launcher.template launchColumns<Element, 1>(kernel);
    } else if constexpr (requires { kernel.lines(); }) {
        if constexpr (requires { kernel.isPacked(); }) {
            if (kernel.isPacked())
                return launcher.template launchLines<Element, packWidth>(kernel);
        }
        return launcher.template launchLines<Element, 1>(kernel);
    } else {
        if constexpr (requires { kernel.width; }) {
            if (kernel.width == packWidth)
                return launcher.template launchThreads<Element, packWidth>(kernel);
        }
        return launcher.template launchThreads<Element, 1>(kernel);
    }
}

template <typename Launcher>
cudaError_t dispatch(const Launcher& launcher, const OwnKernel& kernel, DataType type)
{
    return std::visit(
        [&](const auto& concrete) {
            if (type == DataType::Bf16)
                return dispatchAs<__nv_bfloat16>(launcher, concrete);
            if (type == DataType::F16)
                return dispatchAs<__half>(launcher, concrete);
            return dispatchAs<float>(launcher, concrete);
        },
        kernel);
}

} // namespace layerbench::cuda
