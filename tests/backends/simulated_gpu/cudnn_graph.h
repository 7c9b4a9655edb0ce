/// The descriptors of cuDNN's graph interface, as the worker has filled them in.
#pragma once

#include "tests/backends/simulated_gpu/cudnn.h"

#include <map>

namespace layerbench::simulated {

struct Described
{
    cudnnBackendDescriptorType_t kind{};
    std::map<cudnnBackendAttributeName_t, Shape> attributes; ///< numbers and addresses alike

    bool has(cudnnBackendAttributeName_t name) const { return attributes.contains(name); }
    Index number(cudnnBackendAttributeName_t name) const { return attributes.at(name).at(0); }
    const Described& operator[](cudnnBackendAttributeName_t name) const;
};

/// These are of a tensor. One that only passes from op to op has no address.
Elements elementsOf(const Described& tensor);
void* addressOf(const Described& tensor, const Described& pack);

std::function<void()> workOfNorm(const Described& op, const Described& pack);
/// Of products, element-wise functions, reductions and reshapes. The descriptors outlive it.
std::function<void()> workOfArithmetic(std::vector<const Described*> ops, const Described& pack);

} // namespace layerbench::simulated
