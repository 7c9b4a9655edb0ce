/// The options that say which programs may be started as workers, and what those may use.
#pragma once

#include "app/cli/options/command_line.h"
#include "core/workers/backends.h"
#include "core/workers/worker_process.h"

namespace layerbench {

/// How long a worker that needs no Python may take to say what it offers.
inline constexpr std::chrono::duration<double> discoveryTimeLimit = std::chrono::seconds(30);

Options workerOptions();
Options limitOptions();
WorkerLimits limitsOf(const CommandLine& line);

/// Python is started only for the frameworks that a command can have a use for: those that are named, or with no
/// backend named, all or none.
std::vector<std::string> pythonBackendsAmong(const std::vector<std::string>& backends, bool allByDefault);

/// The C++ backends, the given frameworks and the outside workers. Throws InputError for a program that does not exist.
Workers workersOf(const CommandLine& line, const std::vector<std::string>& frameworks, const std::stop_token& stop = {},
                  std::chrono::duration<double> timeLimit = discoveryTimeLimit);

} // namespace layerbench
