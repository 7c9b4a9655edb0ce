/// The judge: computes the answer that every backend is held against, and chooses how much of a case to compare.
#pragma once

#include "core/graph/graph.h"
#include "core/graph/pass.h"
#include "core/protocol/answer.h"

namespace layerbench::reference {

/// About two seconds of the reference's work.
inline constexpr double defaultFlopBudget = 6e9;

struct Question
{
    Pass pass = Pass::Forward;
    double flopBudget = defaultFlopBudget;
    DataType type = DataType::F32;
    Index steps = 1;
    std::string tensorFolder;
};

/// A case that costs more than the budget is computed for a seeded subset of its examples, where those are independent.
/// The data are first rounded to `type`, as they are for the contenders that it judges.
Answer computeAnswer(const Graph& graph, const Question& question);

} // namespace layerbench::reference
