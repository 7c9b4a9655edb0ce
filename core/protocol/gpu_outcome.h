/// How a GPU check, one of its parts or the CUDA worker's self-test has ended, and after how long.
#pragma once

#include "core/text/names.h"

#include <chrono>

namespace layerbench {

/// That of the whole is the last in this order that one of its parts has.
enum class GpuOutcome { Skipped, Passed, Incomplete, Failed };
inline constexpr auto gpuOutcomeNames = enumNames<GpuOutcome>("SKIPPED", "PASSED", "INCOMPLETE", "FAILED");

/// Followed by a file, to which the self-test adds a line with the name of an outcome as soon as it cannot end better.
inline constexpr std::string_view outcomeFileOption = "--outcome-file=";

inline std::int64_t secondsSince(std::chrono::steady_clock::time_point start)
{
    return (std::chrono::steady_clock::now() - start) / std::chrono::seconds(1);
}

} // namespace layerbench
