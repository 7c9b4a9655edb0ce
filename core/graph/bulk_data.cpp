#include "core/graph/bulk_data.h"

#include <sys/mman.h>

#include <memory>

namespace layerbench {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
    // In the heap, the hint would outlive the block and speed up a library's own memory.
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (bytes > largestHeapBlock && std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
#endif
}

} // namespace layerbench
