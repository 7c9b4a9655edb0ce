/// The reports that a subcommand's operands name, and the options that narrow them.
#pragma once

#include "app/cli/command_line.h"
#include "core/report/report.h"

namespace layerbench {

Option anonymousOption();
std::vector<Option> filterOptions();

/// All sources of the files and folders. Warns of the files in folders that it skips. Throws InputError.
std::vector<Report> openReports(const QStringList& paths);

/// The operands' sources as one report, without names if --anonymous is given. Throws InputError.
Report reportOf(const CommandLine& line);

/// The results that --filter and --where let through. Throws InputError if there is none.
std::vector<std::size_t> shownBy(const CommandLine& line, const Report& report);

} // namespace layerbench
