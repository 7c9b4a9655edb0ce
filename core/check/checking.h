/// Passes or fails a worker's answer.
#pragma once

#include "core/check/check.h"
#include "core/graph/data_type.h"
#include "core/protocol/answer.h"
#include "core/protocol/failure.h"
#include "core/protocol/implementation.h"

namespace layerbench {

/// Why nothing can be held against this answer of the reference, if that is so.
std::optional<std::string> whyUnusable(const Answer& reference);
/// Whether every output rests on a kink or a tied maximum, so that no gradient is left to check.
bool isAllSilenced(const Answer& reference);

double largestNormOf(const Answer& answer);

struct Judgement
{
    Check check;
    std::optional<Reason> wrong;
    bool isAgreementWeak = false; ///< of a skipped check: as in NoAnswer
};

Judgement judge(const Answer& reference, const Answer& answer, DataType type = DataType::F32);

/// The reference's answer, with the slack that such an implementation needs.
Answer allowingFor(const Implementation& implementation, Answer reference);
/// The relative L2 distance from the answer with unquantised weights. Nothing unless the case has quantised ones.
std::optional<double> quantizationErrorOf(const Answer& reference, const Answer& answer);

} // namespace layerbench
