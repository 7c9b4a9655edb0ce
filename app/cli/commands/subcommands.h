/// The subcommands, each defined in a file of its own.
#pragma once

#include "app/cli/dispatch.h"
#include "app/cli/options/command_line.h"

#include <span>

namespace layerbench {

struct Subcommand
{
    const char* operands = ""; ///< for the usage line
    Message summary;
    std::vector<Option> options;
    ExitStatus (*execute)(const CommandLine& line) = nullptr;
};

Subcommand listCommand();
Subcommand runCommand();
Subcommand showCommand();
Subcommand compareCommand();
Subcommand chartCommand();
Subcommand artifactsCommand();
Subcommand replayCommand();
Subcommand coverageCommand();
Subcommand gpuCheckCommand();
Subcommand generateCommand();

struct CommandEntry
{
    const char* name;
    Subcommand (*describe)();
    Interface interface = Interface::Console;
};

std::span<const CommandEntry> commandEntries();

} // namespace layerbench
