/// Tells the results that time LayerBench's own code from those that time a library.
#pragma once

#include "core/report/data/result.h"

namespace layerbench {

/// Follows the name or the figure of such a result, wherever it is shown.
inline constexpr auto ownMark = "†";

/// A result that failed has no time that could pass for the library's.
inline bool timesOwnCode(const Result& result)
{
    return result.implementation.origin == Origin::Own && result.status == Status::Ok;
}

/// For tables: "Eigen †" where the result times our own code, and else the text as it is.
std::string marked(const std::string& text, const Result& result);
/// For sentences: "LayerBench's own code for Eigen", and else the label as it is.
std::string honestName(const std::string& label, const Result& result);

/// Says what the mark means.
std::string ownMarkNote();
/// "The library's own kernels", and so on.
std::string originText(Origin origin);

} // namespace layerbench
