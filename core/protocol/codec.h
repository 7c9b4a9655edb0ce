/// Messages as lines of JSON, without the line end.
#pragma once

#include "core/protocol/messages.h"

namespace layerbench {

std::string encodeRequest(const Request& request);
std::string encodeReply(const Reply& reply);
std::string encodeFailure(const Failure& failure);

/// These throw InputError for a line that breaks the protocol.
Request decodeRequest(std::string_view line);
/// Throws the Failure that the line reports, if it reports one.
Reply decodeReply(std::string_view line);

} // namespace layerbench
