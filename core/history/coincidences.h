/// What else changed where a line has a step.
#pragma once

#include "core/history/history.h"

namespace layerbench {

/// Between the reports on either side of the line's step with this number. The likeliest causes come first.
std::vector<Coincidence> coincidencesOf(const Report& report, const HistoryLine& line, std::size_t step,
                                        const std::string& against);

} // namespace layerbench
