/// What casts doubt on the times of a result or of a whole report.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// The worker's own, a check that was skipped, drift and two-humped samples.
std::vector<Reason> warningsOf(const Result& result);

/// Whether its time may be that of returning a constant. Such a result takes part in no verdict.
bool mayBeFolded(const Result& result);

/// Those about the conditions of the run, then one for each kind that results have, with their number.
std::vector<Reason> warningsOf(const Report& report);

/// Whether a report's warnings of this code follow from its results, and so need not be kept apart from them.
bool followsFromSamples(std::string_view code);

} // namespace layerbench
