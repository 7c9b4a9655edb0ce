/// What a contender's answer is held against, and how.
#pragma once

#include "core/check/checking.h"
#include "core/protocol/messages.h"

#include <functional>

namespace layerbench {

/// Why there is no answer that backends can be held against.
struct NoAnswer
{
    std::string why;
    /// Several gradients are right, or the outputs show too little. The contenders' outputs can then only be disputed.
    bool isAgreementWeak = false;
};

using Expected = std::variant<NoAnswer, Answer>;

struct Oracle
{
    /// Asks the contender's worker, which holds the case.
    using Ask = std::function<Answer(const CheckRequest&)>;

    OracleKind kind = OracleKind::Reference;
    /// Whether `judge` needs the reference's answer. Where that has none, the contenders are held against each other.
    bool needsReference = false;
    std::function<Judgement(const Ask& ask, DataType type, const Expected& reference)> judge;
};

/// The reference; or for a single random layer, what follows from its own draws. The graph must outlive it.
Oracle oracleFor(const Graph& graph, Pass pass);
/// A user's file has no reference, so each contender is held against the direct answer of its own worker.
Oracle directOracle(OracleKind kind);

/// What such a worker gives for contenders of this type. Throws what `ask` throws, unless it only has no answer.
Expected directAnswer(const Oracle::Ask& ask, DataType type);
Judgement judgeAgainst(const Expected& expected, OracleKind kind, const Oracle::Ask& ask, DataType type);

} // namespace layerbench
