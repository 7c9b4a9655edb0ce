/// One result as JSON, the same in reports and in journals.
#pragma once

#include "core/report/data/result.h"
#include "core/text/json.h"

namespace layerbench {

/// The keys that say what was measured, and on what.
Json identityJson(const Result& result);
/// Without what is derived from the report around it.
Json resultJson(const Result& result);
Result readResult(const JsonReader& json);

/// `reason` is a sentence in English, for people; `reason_code` lets it be translated again.
Json reasonJson(const Reason& reason);
Json warningsJson(const std::vector<Reason>& warnings);
std::vector<Reason> readWarnings(const JsonReader& json);

/// Adds the members of the JSON object `text` that `json` lacks.
void addUnknownKeys(Json& json, const std::string& text);

/// A number that sums and ratios can be made of.
double readPositive(const JsonReader& json);

} // namespace layerbench
