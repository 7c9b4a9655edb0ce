/// Memory for large data that are only on their way into a library. It is never on the clock.
#pragma once

#include <cstddef>

namespace layerbench {

/// A hint that may do nothing. Faulting in small pages takes longer than seeding the numbers in them.
void preferHugePages(void* memory, std::size_t bytes);

/// Of an empty vector or string.
template <typename Container>
void reserveTransient(Container& container, std::size_t count)
{
    container.reserve(count);
    preferHugePages(container.data(), count * sizeof(*container.data()));
}

} // namespace layerbench
