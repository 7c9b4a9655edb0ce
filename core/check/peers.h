/// Holds the contenders' answers against each other, where the reference has none.
#pragma once

#include "core/check/checking.h"

namespace layerbench {

struct PeerAnswer
{
    std::string backend;
    Answer answer;
};

/// All of a case, or some examples of a large one.
CheckScope scopeForPeers(const Graph& graph);

/// The check of each of these answers, which are of one case and data type. Where two differ, nothing tells which is
/// right, so all are disputed. Nothing where they agree but that proves nothing: one library may agree with itself on a
/// wrong answer. `why` is the reason that the reference has no answer.
std::optional<Check> checkAmongPeers(std::span<const PeerAnswer> peers, DataType type, const std::string& why);

/// For a case with several right gradients: a dispute if the outputs differ. Their agreement passes nothing.
std::optional<Check> disputeOfOutputs(std::vector<PeerAnswer> peers, DataType type, const std::string& why);

} // namespace layerbench
