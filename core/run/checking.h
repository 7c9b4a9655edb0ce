/// Passes or fails a worker's answer.
#pragma once

#include "core/protocol/answer.h"
#include "core/report/result.h"

namespace layerbench {

/// The relative L2 error that f32 may have.
inline constexpr double singlePrecisionTolerance = 1e-4;

/// Why nothing can be held against this answer of the reference, if that is so.
std::optional<std::string> whyUnusable(const Answer& reference);

struct Judgement
{
    Check check;
    std::optional<Reason> wrong;
};

Judgement judge(const Answer& reference, const Answer& answer);

} // namespace layerbench
