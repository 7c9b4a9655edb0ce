/// The options that say what to measure.
#pragma once

#include "app/cli/command_line.h"
#include "core/run/selection.h"

namespace layerbench {

std::vector<Option> selectionOptions();

/// Without a suite, a layer or a case, it holds every layer. Throws InputError.
Selection selectionOf(const CommandLine& line);

} // namespace layerbench
