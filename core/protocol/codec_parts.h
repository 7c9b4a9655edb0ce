/// What the JSON of requests and that of replies have in common.
#pragma once

#include "core/protocol/graph_codec.h"
#include "core/protocol/messages.h"

#include <limits>

namespace layerbench::codec {

/// In the order of the alternatives of Request and of Reply.
enum class Kind { Hello, Prepare, Check, Measure, Release, Inspect, Convert, Profile, Failure };
inline constexpr auto kindNames =
    enumNames<Kind>("hello", "prepare", "check", "measure", "release", "inspect", "convert", "profile", "failure");

inline constexpr std::int64_t largestExactInteger = std::int64_t{1} << 53;
inline constexpr std::int64_t largestCount = std::numeric_limits<int>::max();

/// The direction is "request" or "reply".
std::string lineOf(const char* direction, Kind kind, Json content);
void requireOurVersion(const JsonReader& json);

Json scopeJson(const CheckScope& scope);
CheckScope readScope(const JsonReader& json);
Json onnxCaseJson(const OnnxCase& onnx);
std::optional<OnnxCase> readOnnxCase(const JsonReader& json);
/// Null for an absent one.
std::shared_ptr<const Graph> readSharedGraph(const JsonReader& json);

} // namespace layerbench::codec
