/// Reports as the JSON that docs/formats.md describes.
#pragma once

#include "core/report/data/report.h"

#include <nlohmann/json_fwd.hpp>

namespace layerbench {

class JsonReader;

/// A line per result. Those still waiting for a run are written as cancelled.
std::string reportText(Report report);
/// Throws InputError. Statistics, verdicts and the like are worked out anew from the samples.
Report parseReport(std::string_view text);

/// The same, for files that hold a report or a part of one.
nlohmann::ordered_json reportJson(Report report);
enum class BadResults { Refuse, LeaveOutAndWarn };
Report readReport(const JsonReader& json, BadResults badResults = BadResults::Refuse);
nlohmann::ordered_json machineJson(const Machine& machine);
Machine readMachine(const JsonReader& json);
nlohmann::ordered_json roofsJson(const std::vector<Roof>& roofs);
std::vector<Roof> readRoofs(const JsonReader& json);

} // namespace layerbench
