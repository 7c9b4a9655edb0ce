/// Why a gate fails, in words.
#pragma once

#include "core/compare/gate.h"

namespace layerbench {

/// A sentence for each of the gate's failures, in their order. Each begins with the result or the source that fails.
std::vector<std::string> failureSentences(const Report& report, const Gate& gate);

} // namespace layerbench
