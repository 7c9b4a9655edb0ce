/// Works out, once and on reading, what the first release's files say only in words.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// From a command as that release wrote it. Empty for any other text.
decltype(Report::selection) selectionOfOldCommand(const std::string& command);

} // namespace layerbench
