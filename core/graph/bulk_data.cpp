#include "core/graph/bulk_data.h"

#include <malloc.h>
#include <sys/mman.h>

#include <memory>

namespace layerbench {
namespace {

bool isFreedMemoryKept = false;

} // namespace

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
    // In the heap, the hint would outlive the block and speed up a library's own memory.
    constexpr std::size_t mappedByItself = std::size_t{32} << 20;
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (bytes > mappedByItself && !isFreedMemoryKept && std::align(hugePage, hugePage, memory, bytes))
        madvise(memory, bytes / hugePage * hugePage, MADV_HUGEPAGE);
#endif
}

void keepFreedMemory()
{
    isFreedMemoryKept = true;
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

void returnFreedMemory()
{
#ifdef __GLIBC__
    if (!isFreedMemoryKept)
        malloc_trim(0);
#endif
}

} // namespace layerbench
