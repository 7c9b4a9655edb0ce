/// For a worker that answers the check of a case with dropout or noise from a copy of its program, which is given
/// seeded draws. These are the checks of what that copy leaves out: the draws that the timed program makes itself.
#pragma once

#include "core/check/oracle.h"

namespace layerbench {

/// Asks the worker that holds the case, and gives what is wrong. Any other worker or graph needs no request.
std::optional<Reason> faultOfOwnDraws(const Description& worker, const Graph& graph, DataType type,
                                      const Oracle::Ask& ask);

} // namespace layerbench
