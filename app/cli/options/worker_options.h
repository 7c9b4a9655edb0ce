/// The options that say which programs may be started as workers, and what those may use.
#pragma once

#include "app/cli/options/command_line.h"
#include "core/planning/worker_sources.h"
#include "core/workers/worker_process.h"

namespace layerbench {

Options workerOptions();
Options limitOptions();
WorkerLimits limitsOf(const CommandLine& line);

WorkerSources workerSourcesOf(const CommandLine& line);
/// The C++ backends, the given frameworks and the outside workers. Throws InputError for a program that does not exist.
Workers workersOf(const CommandLine& line, const std::vector<std::string>& frameworks, const std::stop_token& stop = {},
                  std::chrono::duration<double> timeLimit = discoveryTimeLimit);

} // namespace layerbench
