/// What most files read. tidy.sh compiles it once, which saves clang-tidy a quarter of its time.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <format>
#include <functional>
#include <map>
#include <random>
#include <ranges>
#include <set>
#include <thread>
#include <variant>

inline std::string instantiateCommonTemplates(nlohmann::ordered_json json)
{
    json["key"] = std::format("{}", 1.0);
    return json.dump();
}
