#include "core/protocol/transient_memory.h"

#include <sys/mman.h>

#include <memory>

namespace layerbench {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
    // A smaller block may lie in the heap, where the hint would outlive it and speed up a library's own memory.
    constexpr std::size_t mappedByItself = std::size_t{32} << 20;
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (bytes > mappedByItself && std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace layerbench
