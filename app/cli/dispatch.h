/// Decides what the program's arguments ask for, and carries out a subcommand.
#pragma once

#include "app/cli/commands/subcommands.h"

namespace layerbench {

/// `words` leave out the program's name.
Interface interfaceFor(const QStringList& words);

/// For words whose interface is not the window. Throws InputError.
ExitStatus executeCommand(const QStringList& words);

} // namespace layerbench
