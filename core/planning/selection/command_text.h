/// Writes a selection, or one result, as the command that measures it again.
#pragma once

#include "core/planning/selection/selection.h"

namespace layerbench {

/// A command for a POSIX shell that measures the same.
std::string commandFor(const Selection& selection);
/// The same for one result of a report, and its flags with their values.
std::vector<std::pair<std::string, std::string>> flagsFor(const Report& report, const Result& result);
std::string commandFor(const Report& report, const Result& result);

std::string shellQuoted(std::string_view word);

} // namespace layerbench
