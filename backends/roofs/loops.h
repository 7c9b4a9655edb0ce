/// Loops that do nothing but compute or move data, with the widest vectors that the processor has.
#pragma once

#include "core/protocol/probe.h"
#include "core/text/names.h"

#include <cstdint>

namespace layerbench::roofs {

enum class Loop {
    Arithmetic, ///< multiply-adds in registers
    Read,
    Add,        ///< reads two thirds of the memory, and writes the third
    Update,     ///< reads and writes all of it
    Integers,   ///< as many simple instructions as the core can issue
    Polynomial, ///< of each element in one half of the memory, into the other: long chains, as in an activation
};
inline constexpr auto loopNames = enumNames<Loop>("arithmetic", "read", "add", "update", "integers", "polynomial");

/// Does `amount` operations, or works on `amount` bytes at `memory`, `calls` times. The memory is on a cache-line
/// boundary, and holds `grain` bytes at least.
void runLoop(Loop loop, float* memory, std::int64_t amount, std::int64_t calls);

} // namespace layerbench::roofs
