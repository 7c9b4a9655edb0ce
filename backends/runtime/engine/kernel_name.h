/// What a kernel is called in results, together with whose code it is. The first word tells people the same.
#pragma once

#include "core/protocol/implementation.h"

namespace layerbench {

struct KernelName
{
    std::string text;
    Origin origin = Origin::Library;

    /// Of a kernel that is built from the library's other kernels.
    static KernelName composed(const std::string& parts) { return {"composed: " + parts, Origin::Composed}; }
    /// Of our own code on the CPU.
    static KernelName hostLoop(const std::string& work = {})
    {
        return {work.empty() ? "host loop" : "host loop: " + work, Origin::Own};
    }

    KernelName followedBy(std::string_view more) const { return {text + std::string(more), origin}; }
};

} // namespace layerbench
