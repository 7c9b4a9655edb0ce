/// A run's progress, on one line of a terminal that is rewritten in place.
#pragma once

#include "core/run/scheduler.h"

namespace layerbench {

/// runReport() with that line. It writes nothing unless stderr is a terminal, and wipes its line at the end.
Report runWithProgress(Report report, const Workers& workers, RunOptions options);

} // namespace layerbench
