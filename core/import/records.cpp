#include "core/import/records.h"

#include "core/report/analysis/fields.h"
#include "core/text/strings.h"

#include <QDateTime>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// Far below the number of keys that an object of a saved report may have.
constexpr std::size_t mostProperties = 1000;

bool isTime(double nanoseconds)
{
    return nanoseconds >= 1e-9 && nanoseconds <= 1e18;
}

std::string nameOf(const Json& record)
{
    for (const char* key : {"fullname", "name", "command", "layer_name", "layer", "runtime"}) {
        if (const Json& name = member(record, key); name.is_string())
            return singleLine(textOf(name));
    }
    return {};
}

} // namespace

std::span<const Json> elementsOf(const Json& json)
{
    return json.is_array() ? std::span(json.get_ref<const Json::array_t&>()) : std::span<const Json>();
}

std::span<const Json::object_t::value_type> membersOf(const Json& json)
{
    if (!json.is_object())
        return {};
    const auto& members = json.get_ref<const Json::object_t&>();
    return {members.data(), members.size()};
}

const Json& member(const Json& json, std::string_view key)
{
    static const Json nothing;
    for (const auto& [name, value] : membersOf(json)) {
        if (name == key)
            return value;
    }
    return nothing;
}

const Json& member(const Json& json, std::string_view key, std::string_view otherKey)
{
    const Json& value = member(json, key);
    return value.is_null() ? member(json, otherKey) : value;
}

std::string textOf(const Json& json)
{
    if (json.is_string())
        return json.get<std::string>();
    if (json.is_number_float()) {
        // Counters are written as 1.024e+03, and read best as 1024.
        const auto number = json.get<double>();
        const bool isWhole = std::abs(number) < 1e15 && number == std::floor(number);
        return isWhole ? std::to_string(static_cast<std::int64_t>(number)) : numberText(number);
    }
    if (json.is_number_unsigned())
        return std::to_string(json.get<std::uint64_t>());
    return json.is_null() ? std::string() : jsonText(json);
}

std::optional<double> numberOf(const Json& json)
{
    if (json.is_number())
        return json.get<double>();
    return json.is_string() ? numberIn(json.get_ref<const std::string&>()) : std::nullopt;
}

int countOf(const Json& json)
{
    const double number = numberOf(json).value_or(0);
    return number >= 0 && number <= std::numeric_limits<int>::max() ? static_cast<int>(number) : 0;
}

std::string requiredText(const Json& record, std::string_view key)
{
    const Json& value = member(record, key);
    if (!value.is_string() || value.get_ref<const std::string&>().empty())
        throw InputError(translate("Import", "'%1' is missing, or is not text.").arg(key));
    return textOf(value);
}

double requiredNumber(const Json& record, std::string_view key)
{
    const Json& value = member(record, key);
    if (const std::optional<double> number = numberOf(value))
        return *number;
    if (!value.is_null() || !record.contains(key))
        throw InputError(translate("Import", "'%1' is missing, or is not a number.").arg(key));
    return unknownFigure;
}

double timeOf(std::optional<double> amount, double nanosecondsPerUnit)
{
    return amount && isTime(*amount * nanosecondsPerUnit) ? *amount * nanosecondsPerUnit : unknownFigure;
}

Result importedResult(std::string name)
{
    return {
        .caseText = std::move(name), .pass = Pass::Unstated, .contender = unstatedContender(), .status = Status::Ok};
}

void setFailure(Result& result, std::string detail, Status status)
{
    result.status = status;
    result.reason = {status == Status::Unsupported ? reasons::unsupported : reasons::toolError, std::move(detail)};
}

void setTimes(Result& result, std::vector<Samples> rounds, const Summary& figures)
{
    const auto holdsTimes = [](const Samples& round) { return !round.empty() && std::ranges::all_of(round, isTime); };
    if (!rounds.empty() && std::ranges::all_of(rounds, holdsTimes)) {
        result.rounds = std::move(rounds);
        result.stats = summarize(result.rounds);
    } else if (figures.has(Statistic::Mean) || figures.has(Statistic::Median)) {
        result.stats = figures;
    } else if (result.status == Status::Ok) {
        setFailure(result, "Its time is zero, or is not a number.");
    }
}

void readTimes(Result& result, std::vector<Samples> rounds, const Json& record, double nanosecondsPerUnit)
{
    const bool needsFigures = rounds.empty() || rounds.front().empty() || record.contains("mean");
    if (needsFigures && !numberOf(member(record, "median")))
        requiredNumber(record, "mean");
    const auto figure = [&](const char* key) { return timeOf(numberOf(member(record, key)), nanosecondsPerUnit); };
    const Summary figures{figure("mean"), figure("median"), figure("min"), figure("max")};
    setTimes(result, std::move(rounds), needsFigures ? figures : unknownSummary);
}

void addProperty(Properties& properties, const std::string& name, std::string value)
{
    if (!value.empty() && properties.size() < mostProperties && !properties.contains(name))
        properties[name] = std::move(value);
}

void addProperties(Properties& properties, const Json& object, std::initializer_list<std::string_view> except)
{
    for (const auto& [key, value] : membersOf(object)) {
        if (std::ranges::find(except, key) == except.end())
            addProperty(properties, key, textOf(value));
    }
}

void addLibraryProperty(Report& report, const std::string& library, const std::string& name, const Json& value)
{
    if (std::string text = textOf(value); !text.empty())
        addProperty(report.backends[library], name, std::move(text));
}

std::string deviceName(const std::string& hardware)
{
    const std::string lower = lowerCase(hardware);
    const std::string kind = lower.substr(0, lower.find(':'));
    return kind == "cpu" || kind == "gpu" || kind == "tpu" ? lower : hardware;
}

std::string dateOf(const std::string& text)
{
    QString iso = QString::fromStdString(text).replace(u'/', u'-').replace(u' ', u'T');
    // Old tools put a dash before the time.
    constexpr qsizetype dateLength = 10;
    if (iso.size() > dateLength)
        iso[dateLength] = u'T';
    const QDateTime date = QDateTime::fromString(iso, Qt::ISODate);
    if (!date.isValid())
        return {};
    return (date.timeSpec() == Qt::LocalTime ? date : date.toUTC()).toString(Qt::ISODate).toStdString();
}

void readEach(std::span<const Json> records, Report& report, const std::function<void(const Json&)>& read)
{
    for (std::size_t index = 0; index < records.size(); ++index) {
        try {
            read(records[index]);
        } catch (const InputError& error) {
            const std::string name = nameOf(records[index]);
            const Message message =
                name.empty() ? translate("Import", "Record %1: %3") : translate("Import", "Record %1, '%2': %3");
            report.warnings.push_back({reasons::badRecord, message.arg(index + 1, name, error.what())});
        }
    }
}

} // namespace layerbench
