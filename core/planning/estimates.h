/// What a result will cost in time, before anything of it has run.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

using Seconds = std::chrono::duration<double>;

/// Of starting the contender's worker, which every round does once.
Seconds startEstimate(const Contender& contender);

/// Whether preparing a case means compiling it.
bool compilesCases(const Contender& contender);
/// Of the result's next round, with its check if that is still to come. It is rough until a round has been measured.
Seconds roundEstimate(const Result& result);

/// Of all that is left to do.
Seconds runEstimate(const Report& report);

/// The part of a round that goes into making the case's data.
Seconds seedingEstimate(const Result& result);

} // namespace layerbench
