/// The options that say which programs may be started as workers.
#pragma once

#include "app/cli/command_line.h"
#include "core/run/backends.h"

namespace layerbench {

std::vector<Option> workerOptions();

/// Python is started only for the frameworks that a command can have a use for: those that are named, or with no
/// backend named, all or none.
std::vector<std::string> frameworksAmong(const std::vector<std::string>& backends, bool allByDefault);

/// The C++ backends, the given frameworks and the outside workers. Throws InputError for a program that does not exist.
Workers workersOf(const CommandLine& line, const std::vector<std::string>& frameworks,
                  std::chrono::duration<double> timeLimit = std::chrono::seconds(30), const std::stop_token& stop = {});

} // namespace layerbench
