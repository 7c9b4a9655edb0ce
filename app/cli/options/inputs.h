/// The reports that a subcommand's operands name, and the options that narrow them.
#pragma once

#include "app/cli/options/command_line.h"
#include "core/import/files/opening.h"

namespace layerbench {

Option anonymousOption();
Options filterOptions();

/// All sources of the files and folders. Warns of the files in folders that it skips. Throws InputError.
Opened openReports(const QStringList& paths);

/// The sources as one report.
Report reportOf(Opened opened);

/// The results that --filter and --where let through. Throws InputError if there is none.
std::vector<std::size_t> shownBy(const CommandLine& line, const Report& report);

} // namespace layerbench
