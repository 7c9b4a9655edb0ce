/// The options that say what to measure.
#pragma once

#include "app/cli/options/command_line.h"
#include "core/planning/selection/selection.h"
#include "core/report/data/report.h"

namespace layerbench {

Options selectionOptions();

/// Without a suite, layer, case, model or function, it holds every layer. Throws InputError.
Selection selectionOf(const CommandLine& line);

/// The flagfiles, models, suites and interpreters that the options name.
QStringList filesNamedBy(const CommandLine& line);

/// Of the choices that left no trace in the planned report.
void warnOfUnusedChoices(const Selection& selection, const Report& report);

} // namespace layerbench
