/// Writes a selection, or one result, as the command that measures it again.
#pragma once

#include "core/planning/selection/selection.h"

namespace layerbench {

/// A flag of `run`, with no value, one, or a list.
struct RunFlag
{
    std::string name;
    std::vector<std::string> values;
};
using RunFlags = std::vector<RunFlag>;

/// The flags that measure the same: a selection, or one result of a report.
RunFlags flagsFor(const Selection& selection);
RunFlags flagsFor(const Report& report, const Result& result);

/// A sweep's text, or a file's name with as many of its folders as it takes to tell it from the other variants.
std::string variantText(const Selection& selection, VariantEntry entry);

/// For a POSIX shell.
std::string commandFor(const RunFlags& flags);
/// Adds to the report's `command` and to its `selection`.
void recordCommand(Report& report, const RunFlags& flags);

std::string shellQuoted(std::string_view word);

} // namespace layerbench
