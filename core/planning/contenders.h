/// The contenders that a selection asks for.
#pragma once

#include "core/planning/selection/spelling.h"

namespace layerbench {

struct PlannedContender
{
    Contender contender;
    const BackendInfo* backend = nullptr;
    std::optional<Obstacle> obstacle;
};

/// The titles of the built-in backends that take this kind of file as it is. `last` joins the last two.
std::string librariesFor(WorkloadKind kind, const Message& last);

/// The selection's, or by default every backend that can run it or that is broken, and the GPU backend that cannot when
/// a GPU is asked for. Outside workers always join.
Names chosenBackends(const Selection& selection, const Workers& workers);

/// Of the selection's backends, which it has spelt out. A backend that has none of the listed values of some kind gives
/// contenders with an obstacle, and no substitutes. Throws InputError where none can run one of the user's files.
std::vector<PlannedContender> contendersOf(const Selection& selection, const Workers& workers);

} // namespace layerbench
