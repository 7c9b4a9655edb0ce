/// Where the time of one call goes, as measured inside the whole model.
#pragma once

#include "core/graph/cost.h"
#include "core/text/names.h"

#include <optional>
#include <string>
#include <vector>

namespace layerbench {

enum class NodeKind {
    Work,         ///< some of the model's own arithmetic
    Conversion,   ///< the runtime changes a layout or a data type for its own sake
    Quantisation, ///< it only quantises or dequantises
    Overhead,     ///< the measured time of a call that lies in no node
};
inline constexpr auto nodeKindNames = enumNames<NodeKind>("work", "conversion", "quantisation", "overhead");

struct ProfileNode
{
    std::string name; ///< the user's own, of its chief part; several nodes may share one
    std::string op;   ///< the runtime's word for what it does
    double nanoseconds = 0;
    NodeKind kind = NodeKind::Work;
    std::vector<std::string> parts; ///< the user's names of all that is fused into it; empty if that is only `name`
    std::string kernel;             ///< the library's name for what ran, where it tells
    bool isReference = false;       ///< the library says that this is its slow, general kernel

    // The program adds these, where it knows the model's ops.
    std::optional<Cost> cost;
    std::string caseText; ///< its chief part as a case of its own

    std::vector<std::string> usersNames() const { return parts.empty() ? std::vector{name} : parts; }
};

struct Profile
{
    std::vector<ProfileNode> nodes; ///< in the order of execution
    std::string untold;             ///< what the runtime cannot tell, in English sentences
};

} // namespace layerbench
