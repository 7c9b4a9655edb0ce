/// A comparison as a change from a base to another result.
#pragma once

#include "core/stats/comparison.h"

namespace layerbench {

enum class Change { Faster, Slower, Same, Undecided, Unrepeated };
inline constexpr auto changeNames = enumNames<Change>("faster", "slower", "same", "undecided", "unrepeated");
Change changeOf(const Comparison& comparison);
/// For files, which call a comparison without repetitions undecided.
std::string changeName(const Comparison& comparison);
/// "1.42× faster", "Same", "Undecided: busy machine".
std::string changeTitle(const Comparison& comparison);

} // namespace layerbench
