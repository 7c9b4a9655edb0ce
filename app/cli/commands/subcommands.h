/// The table of subcommands, each defined in a file of its own.
#pragma once

#include "app/cli/options/command_line.h"
#include "app/cli/terminal/console.h"

namespace layerbench {

struct Subcommand
{
    const char* operands = ""; ///< for the usage line
    Message summary;
    Options options;
    ExitStatus (*execute)(const CommandLine& line) = nullptr;
};

Subcommand listCommand();
Subcommand runCommand();
Subcommand showCommand();
Subcommand compareCommand();
Subcommand historyCommand();
Subcommand chartCommand();
Subcommand artifactsCommand();
Subcommand replayCommand();
Subcommand coverageCommand();
Subcommand gpuCheckCommand();
Subcommand generateCommand();

enum class Interface {
    Console,
    Offscreen, ///< it draws, but needs no display
    Window,
};

struct CommandEntry
{
    const char* name;
    Subcommand (*describe)();
    Interface interface = Interface::Console;
};

inline constexpr std::array commandEntries{
    CommandEntry{"list", listCommand},           CommandEntry{"run", runCommand},
    CommandEntry{"show", showCommand},           CommandEntry{"compare", compareCommand},
    CommandEntry{"history", historyCommand},     CommandEntry{"chart", chartCommand, Interface::Offscreen},
    CommandEntry{"artifacts", artifactsCommand}, CommandEntry{"replay", replayCommand},
    CommandEntry{"coverage", coverageCommand},   CommandEntry{"gpu-check", gpuCheckCommand},
    CommandEntry{"generate", generateCommand},
};

} // namespace layerbench
