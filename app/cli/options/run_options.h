/// What the subcommands that run workers share: their limits, and the exit status of a report.
#pragma once

#include "app/cli/options/command_line.h"
#include "app/cli/terminal/console.h"
#include "core/workers/worker_process.h"

namespace layerbench {

std::vector<Option> limitOptions();
WorkerLimits limitsOf(const CommandLine& line);

/// Says why, where nothing could run or be checked.
ExitStatus statusOf(const Report& report);

} // namespace layerbench
