/// The cases and passes that a selection stands for.
#pragma once

#include "core/run/selection.h"

namespace layerbench {

/// A result for each, with all that does not depend on the contender. One that no backend could run is unsupported.
/// Throws InputError.
std::vector<Result> workloadsOf(const Selection& selection);

} // namespace layerbench
