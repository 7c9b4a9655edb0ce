/// Gives the results of a report work again: to resume a run, to measure more, or to retry what failed.
#pragma once

#include "core/report/data/report.h"
#include "core/workers/backends.h"

namespace layerbench {

/// Lets the cancelled results wait again. Throws InputError where new rounds could not be compared with the old
/// ones: on another machine, or with another version of a library.
void planResumption(Report& report, const Workers& workers);

/// Doubles the rounds of the given results and of their rivals, as one more look. Throws as planResumption() does.
void planMoreRounds(Report& report, std::span<const std::size_t> chosen, const Workers& workers);

/// Whether new rounds of this result could be made here, and compared with its old ones.
bool canContinue(const Report& report, const Result& result, const Workers& workers);

/// Whether one of our own results was wrong, crashed, timed out, ran out of memory or failed.
bool canRetry(const Report& report);

/// A new run of those results alone. They cannot rejoin the old one, since a verdict needs rivals that took turns.
/// Throws InputError where a backend, a function, a model or one of the run's CPUs cannot be used now.
Report planRetry(const Report& report, const Workers& workers);

} // namespace layerbench
