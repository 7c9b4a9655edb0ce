/// Critical values of Student's t distribution.
#pragma once

namespace layerbench {

/// The t for which [-t, t] holds `confidence` of the distribution.
double studentCriticalValue(double confidence, int degreesOfFreedom);

} // namespace layerbench
