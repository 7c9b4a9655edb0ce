/// What the program and the probe of the machine's peak agree on, beyond the workers' protocol.
#pragma once

#include <cstdint>

namespace layerbench::roofs {

/// The probe's amounts are multiples of this, which gives whole vectors in each of three arrays.
inline constexpr std::int64_t grain = 3072;

} // namespace layerbench::roofs
