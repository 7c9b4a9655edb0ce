/// The options of `run` that race variants, gate on them, and profile.
#pragma once

#include "app/cli/options/command_line.h"
#include "core/planning/selection/selection.h"

namespace layerbench {

Options variantOptions();
Option traceOption();

/// With each variant also under the flag that would take it, were it no variant.
CommandLine withVariantsAsFlags(const CommandLine& line);

/// The whole selection of `run`. What the other flags select is the first variant. Throws InputError.
Selection selectionWithVariants(const CommandLine& line);

/// Of --fail-if-slower, where it is given. Throws InputError.
std::optional<double> gatePercentOf(const CommandLine& line);

} // namespace layerbench
