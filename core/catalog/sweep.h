/// Case text in which sizes and arguments may be lists or ranges: `Dense(units={256,512})@{1..256*2}x768`.
#pragma once

#include "core/catalog/case.h"

namespace layerbench {

inline constexpr std::size_t mostSweptCases = 10'000;

/// An ordinary case is a sweep of one.
struct Sweep
{
    std::string text;        ///< as it was typed, or canonical where it stands for one case
    std::vector<Case> cases; ///< each once, and at least one
};

Sweep sweepOfOne(const Case& layerCase);

/// How many texts the braces stand for, without spelling them out. Throws InputError, also for too many.
std::size_t sweepCount(std::string_view text);

/// Throws InputError, which names the member that is at fault.
Sweep parseSweep(std::string_view text, const Models& known = {});

/// One of the texts that a sweep stands for. Throws InputError, which names it.
Case parseMember(std::string_view text, const Models& known = {});

/// Those of all the sweeps, in order.
std::vector<Case> casesOf(const std::vector<Sweep>& sweeps);

} // namespace layerbench
