/// The outcome of checking one result.
#pragma once

#include "core/graph/shape.h"
#include "core/text/names.h"

namespace layerbench {

enum class CheckStatus { Passed, Failed, Skipped };
inline constexpr auto checkStatusNames = enumNames<CheckStatus>("passed", "failed", "skipped");

/// How the outputs and gradients compared with the reference's.
struct Check
{
    CheckStatus status = CheckStatus::Skipped;
    std::optional<double> error; ///< relative L2 error of the worst tensor; absent when that is not a number
    std::optional<double> tolerance;
    std::string tensor;            ///< the worst one
    std::optional<Index> examples; ///< how many were compared, where the reference did not compute all
    std::string reason;            ///< why it was skipped
};

} // namespace layerbench
