/// Works out, once and on reading, what the first release's files say only in words.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// From a command as that release wrote it. Empty for any other text.
decltype(Report::selection) selectionOfOldCommand(const std::string& command);

/// The text names each kind of kernel once and has no sizes, so this is coarser than what a worker says.
Origin originInOldReport(std::string_view implementation);

} // namespace layerbench
