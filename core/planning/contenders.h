/// The contenders that a selection asks of each backend.
#pragma once

#include "core/planning/selection/spelling.h"

namespace layerbench {

struct Entrant
{
    Contender contender;
    std::optional<Obstacle> obstacle;
};

/// A backend that has none of the listed values of some kind gives contenders with an obstacle, and no substitutes.
std::vector<Entrant> entrantsOf(const BackendInfo& backend, const std::string& name, const Selection& selection);

bool hasUseFor(const Selection& selection, const BackendInfo& backend);

/// Every backend that can run the selection or that is broken, and the GPU backend that cannot when a GPU is asked for.
Names defaultBackends(Selection selection, const Workers& workers);

} // namespace layerbench
