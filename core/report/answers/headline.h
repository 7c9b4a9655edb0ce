/// The answer that a report gives, for someone who has five seconds.
#pragma once

#include "core/report/analysis/columns.h"

namespace layerbench {

struct Headline
{
    std::string answer;                 ///< what won; empty where there is nothing to say
    std::vector<std::string> sentences; ///< where it lost, by how much it won, and how sure that is
};

/// That of a model is about the model, and names its costliest layer. That of a sweep says where the lead changes.
Headline headlineOf(const ResultRows& rows, std::span<const std::size_t> shown);

/// Whether all these results lie on lines along one swept value, and not just a few of them by chance.
bool formSweep(const ResultRows& rows, std::span<const std::size_t> shown);

} // namespace layerbench
