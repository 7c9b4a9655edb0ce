/// A profile's nodes as JSON, the same from a worker and in a report.
#pragma once

#include "core/protocol/profile.h"
#include "core/text/json.h"

namespace layerbench {

Json profileNodesJson(const std::vector<ProfileNode>& nodes);
/// Throws InputError.
std::vector<ProfileNode> readProfileNodes(const JsonReader& json);

} // namespace layerbench
