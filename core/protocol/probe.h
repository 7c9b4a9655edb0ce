/// What the program and the probe of the machine's peak agree on, beyond the workers' protocol.
#pragma once

#include <array>
#include <cstdint>

namespace layerbench::roofs {

/// The probe's amounts are multiples of this, which gives whole vectors in each of three arrays.
inline constexpr std::int64_t grain = 3072;

/// The control's work on the cores. Its samples are of these parts in turn. What else runs on a core slows each kind of
/// work by another factor. Saved reports are compared by these names, so a part that changes needs a new one.
inline constexpr auto controlCase = "control";
inline constexpr std::array controlParts{"arithmetic", "cache", "integers", "polynomial", "handover"};

} // namespace layerbench::roofs
