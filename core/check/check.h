/// The outcome of checking one result.
#pragma once

#include "core/graph/shape.h"
#include "core/text/names.h"

namespace layerbench {

enum class CheckStatus { Passed, Failed, Skipped };
inline constexpr auto checkStatusNames = enumNames<CheckStatus>("passed", "failed", "skipped");

/// What an answer is held against.
enum class OracleKind {
    Reference,
    Direct,      ///< a plain call of the user's function
    Peers,       ///< the other contenders' answers, where nothing better can be had
    Unoptimised, ///< the user's ONNX file in ONNX Runtime, with all optimisations off
    Float64,     ///< the user's module in double precision
};
inline constexpr auto oracleKindNames = enumNames<OracleKind>("reference", "direct", "peers", "unoptimised", "float64");

/// How the outputs and gradients compared with the right ones.
struct Check
{
    CheckStatus status = CheckStatus::Skipped;
    std::optional<double> error; ///< relative L2 error of the worst tensor; absent when that is not a number
    std::optional<double> tolerance;
    std::string tensor;                ///< the worst one
    std::optional<Index> examples;     ///< how many were compared, where the reference did not compute all
    std::string reason;                ///< why it was skipped, or why peers had to stand in for the reference
    std::optional<OracleKind> against; ///< nothing where there was none

    /// The contenders' answers differ, and nothing tells which is right.
    bool isDisputed() const { return status == CheckStatus::Skipped && against == OracleKind::Peers; }
};

} // namespace layerbench
