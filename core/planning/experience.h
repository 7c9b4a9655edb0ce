/// How earlier runs on this machine fared against their estimates. It corrects what users are told, and never a plan.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

struct Experience
{
    double pace = 1;      ///< the time that the rounds took, over what was estimated before each
    double extension = 1; ///< the sum of those estimates over the run's first one; extra rounds raise it
};

/// Of the last run of these very cases, or else of the last with these contenders. Nothing is known of how a run that
/// has begun will be extended.
std::optional<Experience> experienceWith(const Report& plan);
void rememberExperience(const Report& finished, Experience experience);

} // namespace layerbench
