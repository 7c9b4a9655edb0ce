/// Memory and loops for large data that are only on their way into a library. They are never on the clock.
#pragma once

#include <cstddef>

/// Compiles a function for each width of vectors, of which the loader picks the processor's.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define LAYERBENCH_WIDEST_VECTORS [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define LAYERBENCH_WIDEST_VECTORS
#endif

namespace layerbench {

/// A hint that may do nothing. Faulting in small pages takes longer than seeding the numbers in them.
void preferHugePages(void* memory, std::size_t bytes);

/// For the rest of the process's life, freed memory stays with it and serves the next case. Faulting gigabytes in anew
/// takes several times as long as filling them.
void keepFreedMemory();
/// Gives the system the memory that was freed, unless it is to be kept.
void returnFreedMemory();

/// Of an empty vector or string.
template <typename Container>
void reserveTransient(Container& container, std::size_t count)
{
    container.reserve(count);
    preferHugePages(container.data(), count * sizeof(*container.data()));
}

} // namespace layerbench
