/// Profiles in the Trace Event format, which Perfetto and Chrome's tracing page open.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// A track for each shown result that has a profile. It is one typical call, with the nodes end to end in the order of
/// execution. Throws InputError if no result has a profile.
std::string traceText(const Report& report, std::span<const std::size_t> shown);

} // namespace layerbench
