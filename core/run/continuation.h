/// Gives the results of a report work again: to resume a run, or to measure more.
#pragma once

#include "core/report/report.h"
#include "core/run/backends.h"

namespace layerbench {

/// Lets the cancelled results wait again. Throws InputError where new rounds could not be compared with the old
/// ones: on another machine, or with another version of a library.
void planResumption(Report& report, const Workers& workers);

/// Doubles the rounds of the given results and of their rivals, as one more look. Throws as planResumption() does.
void planMoreRounds(Report& report, std::span<const std::size_t> chosen, const Workers& workers);

} // namespace layerbench
