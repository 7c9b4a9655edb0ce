/// What a kernel tells of its inner steps while it is profiled. In a timed call, nobody watches.
#pragma once

#include <chrono>

namespace layerbench {

struct KernelWatch
{
    std::chrono::nanoseconds converting{}; ///< between layouts or data types
    bool ranReference = false;             ///< the library's slow, general kernel

    /// Only the calling thread has one. Where each thread works on a share, its share stands for all.
    static inline thread_local KernelWatch* current = nullptr;
};

} // namespace layerbench
