/// What the readers of other tools' formats share: forgiving access to JSON, and the making of results.
#pragma once

#include "core/report/data/report.h"
#include "core/text/json.h"

#include <functional>

namespace layerbench {

/// Null where there is no such member, and where `json` is no object.
const Json& member(const Json& json, std::string_view key);
/// The first of two spellings that is there.
const Json& member(const Json& json, std::string_view key, std::string_view otherKey);
/// None where `json` is no array.
std::span<const Json> elementsOf(const Json& json);
/// None where `json` is no object.
std::span<const Json::object_t::value_type> membersOf(const Json& json);

/// A string as it stands, nothing for null, and JSON for the rest.
std::string textOf(const Json& json);
/// A finite number, which may be held in a string.
std::optional<double> numberOf(const Json& json);
/// Zero for all but a number that an int can count.
int countOf(const Json& json);

/// These throw InputError. A number that is null, as NaN is read, is unknownFigure.
std::string requiredText(const Json& record, std::string_view key);
double requiredNumber(const Json& record, std::string_view key);

/// In nanoseconds; unknownFigure for what cannot be a time.
double timeOf(std::optional<double> amount, double nanosecondsPerUnit);
inline constexpr double second = 1e9;
inline constexpr Summary unknownSummary{unknownFigure, unknownFigure, unknownFigure, unknownFigure};

/// Its status is Ok, and all but its name is unstated.
Result importedResult(std::string name);
void setFailure(Result& result, std::string detail, Status status = Status::Failed);
/// Takes the rounds where all of their samples are times, or else the tool's own figures. With neither, it has failed.
void setTimes(Result& result, std::vector<Samples> rounds, const Summary& figures);
/// With the figures under the keys mean, median, min and max. Throws InputError where it needs a mean, and has none.
void readTimes(Result& result, std::vector<Samples> rounds, const Json& record, double nanosecondsPerUnit);

/// Leaves out what is empty, and keeps what is there already.
void addProperty(Properties& properties, const std::string& name, std::string value);
/// Each member but those that are excepted.
void addProperties(Properties& properties, const Json& object, std::initializer_list<std::string_view> except = {});

/// To the report's `backends`, unless the value is empty.
void addLibraryProperty(Report& report, const std::string& library, const std::string& name, const Json& value);

/// "cpu" for "CPU", "gpu:0" for "GPU:0", and any other name as it stands.
std::string deviceName(const std::string& hardware);
/// ISO 8601, in UTC where the text tells its zone. Empty for what is no date.
std::string dateOf(const std::string& text);

/// Calls `read` on each record. One for which it throws InputError becomes a warning that names it.
void readEach(std::span<const Json> records, Report& report, const std::function<void(const Json&)>& read);

} // namespace layerbench
