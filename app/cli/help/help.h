/// The text of --help.
#pragma once

#include "app/cli/commands/subcommands.h"

namespace layerbench {

std::string programHelp();
std::string commandHelp(const CommandEntry& entry);

} // namespace layerbench
