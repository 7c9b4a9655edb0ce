/// How a GPU check, or one of its parts, has ended.
#pragma once

#include "core/text/names.h"

namespace layerbench {

/// That of the whole is the last in this order that one of its parts has.
enum class GpuOutcome { Skipped, Passed, Incomplete, Failed };
inline constexpr auto gpuOutcomeNames = enumNames<GpuOutcome>("SKIPPED", "PASSED", "INCOMPLETE", "FAILED");

} // namespace layerbench
