/// The conformance suite on real worker processes.
#pragma once

#include "backends/conformance/case_samples.h"
#include "backends/conformance/conformance.h"
#include "core/workers/backends.h"

namespace layerbench::testing {

using conformance::Fault;

/// Starts the backend's worker for an ConformanceRun. The backend must outlive it.
std::function<conformance::Conversation()> starterOf(const BackendInfo& backend);

/// Prints the faults that are not excused, and gives their number.
int countUnexcused(const std::vector<Fault>& faults, const std::function<bool(const Fault&)>& isExcused = {});

} // namespace layerbench::testing
