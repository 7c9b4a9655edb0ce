/// What `history` and `chart --kind history` share: the axis, and the warnings about their reports.
#pragma once

#include "app/cli/options/inputs.h"
#include "core/history/timeline.h"

namespace layerbench {

/// For each source, in their order, its file or else its name.
std::vector<std::string> filesOfSources(const Opened& opened);

/// The date or the tag that --against names. Warns of the `files` that lack it or are damaged, and throws InputError
/// where all lack it.
std::string historyAxisOf(const CommandLine& line, const Report& report, const std::vector<std::string>& files);

} // namespace layerbench
