/// The options that name other machines.
#pragma once

#include "app/cli/options/command_line.h"
#include "core/remote/site.h"

namespace layerbench {

Options siteOptions();

/// None for a run that this program carries out itself. Throws InputError.
std::vector<Site> sitesOf(const CommandLine& line);

/// The flags that name these sites again, with a space before each.
std::string siteFlagsText(const CommandLine& line);

} // namespace layerbench
