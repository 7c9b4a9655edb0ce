/// Why a gate fails, be it between two reports or between the variants of one.
#pragma once

#include "core/text/names.h"

namespace layerbench {

enum class GateCause {
    Slower,
    TooNoisy, ///< the ratio is large, but noise or drift could explain it
    BusyMachine,
    MachineChanged,
    Missing,
    Ambiguous,
    Unsupported,
    Cancelled,
    Unfinished,
    NotTimed,
    NotChecked,
    Faulty,
    IncompleteBaseline,
    DamagedFile,
    NothingCompared,
};
inline constexpr auto gateCauseNames = enumNames<GateCause>(
    "slower", "too_noisy", "busy_machine", "machine_changed", "missing", "ambiguous", "unsupported", "cancelled",
    "unfinished", "not_timed", "not_checked", "faulty", "incomplete_baseline", "damaged_file", "nothing_compared");

/// The ratio that a percentage allows. A ratio has been through a logarithm, which must not turn "exactly the
/// percentage" into "more".
constexpr double allowedRatio(double percent)
{
    return (1 + percent / 100) * (1 + 1e-12);
}

} // namespace layerbench
