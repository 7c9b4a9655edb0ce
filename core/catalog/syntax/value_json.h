/// The values of arguments as JSON. A call is {"layer": NAME, "arguments": {...}}.
#pragma once

#include "core/catalog/syntax/value.h"
#include "core/text/json.h"

#include <functional>

namespace layerbench {

/// Its arguments must all have names.
Json callJson(const Call& call);
/// Throws what nlohmann's accessors throw.
Call readCall(const Json& json);

/// `readObject` says what an object stands for.
Value readValue(const Json& json, const std::function<Value(const Json&)>& readObject);

} // namespace layerbench
