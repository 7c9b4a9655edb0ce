#include "core/text/json.h"

#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace layerbench {
namespace {

constexpr std::size_t maximumDepth = 64;
/// An object that keeps its order is searched from the start for each key that is added to it.
constexpr std::size_t maximumMembers = 10'000;

void requireWithinLimits(std::string_view text)
{
    std::vector<std::size_t> memberCounts; // of the objects and arrays that are open
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char character = text[i];
        if (character == '"') {
            inString = !inString;
        } else if (inString) {
            i += character == '\\' ? 1 : 0;
        } else if (character == '[' || character == '{') {
            memberCounts.push_back(0);
            requireDepthWithinLimit(memberCounts.size());
        } else if (memberCounts.empty()) {
            continue;
        } else if (character == ']' || character == '}') {
            memberCounts.pop_back();
        } else if (character == ':') {
            requireMembersWithinLimit(++memberCounts.back());
        }
    }
}

/// A double holds only 53 bits, and the library's conversions wrap around.
std::optional<std::int64_t> exactInteger(const Json& json)
{
    if (json.is_number_float()) {
        const auto value = json.get<double>();
        const bool fits = value == std::floor(value) && std::abs(value) < 0x1p63;
        return fits ? std::optional(static_cast<std::int64_t>(value)) : std::nullopt;
    }
    const bool fits =
        json.is_number_unsigned() ? std::in_range<std::int64_t>(json.get<std::uint64_t>()) : json.is_number_integer();
    return fits ? std::optional(json.get<std::int64_t>()) : std::nullopt;
}

std::string pathOf(const std::string& parent, const std::string& key)
{
    return parent.empty() ? key : parent + '.' + key;
}

} // namespace

void requireDepthWithinLimit(std::size_t depth)
{
    if (depth > maximumDepth)
        throw InputError(translate("Json", "It is nested deeper than the limit of %1 levels.").arg(maximumDepth));
}

void requireMembersWithinLimit(std::size_t count)
{
    if (count > maximumMembers)
        throw InputError(translate("Json", "An object has more than the limit of %1 keys.").arg(maximumMembers));
}

Json parseJson(std::string_view text)
{
    // The library would take a zero byte for the end, and ignore the rest.
    if (text.find('\0') != std::string_view::npos)
        throw InputError(
            translate("Json", "It is not valid JSON: it holds zero bytes, as binary data and UTF-16 do.").text());
    requireWithinLimits(text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        // Leaves out the library's error number, and its quotation of what may be binary data.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        throw InputError(
            translate("Json", "It is not valid JSON: %1.").arg(cause.substr(0, cause.find("; last read"))));
    }
}

std::string jsonText(const Json& json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

JsonReader JsonReader::operator[](const std::string& key) const
{
    if (*this && !m_value->is_object())
        fail(translate("Json", "%1 must be an object."));
    const Json* member = *this && m_value->contains(key) ? &m_value->at(key) : nullptr;
    return {member, pathOf(m_path, key)};
}

std::vector<JsonReader> JsonReader::elements() const
{
    std::vector<JsonReader> readers;
    if (!*this)
        return readers;
    if (!m_value->is_array())
        fail(translate("Json", "%1 must be an array."));
    for (const Json& element : *m_value)
        readers.push_back({&element, m_path + '[' + std::to_string(readers.size()) + ']'});
    return readers;
}

std::vector<std::pair<std::string, JsonReader>> JsonReader::members() const
{
    std::vector<std::pair<std::string, JsonReader>> readers;
    if (!*this)
        return readers;
    if (!m_value->is_object())
        fail(translate("Json", "%1 must be an object."));
    for (const auto& member : m_value->items())
        readers.emplace_back(member.key(), JsonReader(&member.value(), pathOf(m_path, member.key())));
    return readers;
}

std::string JsonReader::text() const
{
    if (!*this || !m_value->is_string())
        fail(translate("Json", "%1 must be a string."));
    return m_value->get<std::string>();
}

std::map<std::string, std::string> JsonReader::texts() const
{
    std::map<std::string, std::string> result;
    for (const auto& [key, member] : members())
        result[key] = member.text();
    return result;
}

bool JsonReader::flag() const
{
    if (!*this || !m_value->is_boolean())
        fail(translate("Json", "%1 must be true or false."));
    return m_value->get<bool>();
}

double JsonReader::number() const
{
    if (!*this || !m_value->is_number())
        fail(translate("Json", "%1 must be a number."));
    return m_value->get<double>();
}

std::vector<double> JsonReader::numbers() const
{
    if (!*this || !m_value->is_array() || !std::ranges::all_of(*m_value, &Json::is_number))
        fail(translate("Json", "%1 must be an array of numbers."));
    return m_value->get<std::vector<double>>();
}

std::vector<double> JsonReader::positiveNumbers() const
{
    // Within these bounds, sums and ratios stay finite.
    std::vector<double> values = numbers();
    if (values.empty() || std::ranges::min(values) < 1e-30 || std::ranges::max(values) > 1e30)
        fail(translate("Json", "%1 must hold at least one time, and only times above zero."));
    return values;
}

std::int64_t JsonReader::integer(std::int64_t lowest, std::int64_t highest) const
{
    const std::optional<std::int64_t> value = *this ? exactInteger(*m_value) : std::nullopt;
    if (!value || *value < lowest || *value > highest)
        fail(Message(translate("Json", "%1 must be a whole number from %2 to %3.").arg("%1", lowest, highest)));
    return *value;
}

int JsonReader::count() const
{
    return static_cast<int>(integer(0, std::numeric_limits<int>::max()));
}

std::string JsonReader::otherMembers(const std::vector<std::string_view>& known) const
{
    Json others = Json::object();
    for (const auto& [key, member] : members()) {
        if (std::ranges::find(known, key) == known.end())
            others[key] = *member.m_value;
    }
    return others.empty() ? std::string() : jsonText(others);
}

void JsonReader::fail(const Message& complaint) const
{
    const std::string place =
        m_path.empty() ? translate("Json", "The document").text() : '\'' + singleLine(m_path) + '\'';
    throw InputError((m_value ? complaint : translate("Json", "%1 is missing.")).arg(place));
}

std::size_t JsonReader::position(const std::vector<std::string>& names) const
{
    const auto found = std::ranges::find(names, text());
    if (found == names.end())
        throw InputError(translate("Json", "'%1' cannot be '%2'.").arg(singleLine(m_path), singleLine(text())) + ' ' +
                         suggestion(text(), names));
    return found - names.begin();
}

void requireFormat(const JsonReader& root, const std::string& format, int newestVersion)
{
    bool matches = false;
    try {
        matches = root["format"].text() == format;
    } catch (const InputError&) {
        matches = false; // any other JSON is simply another format
    }
    if (!matches)
        throw InputError(translate("Json", "Its format is unknown: the key 'format' is not '%1'.").arg(format));
    const std::int64_t version = root["version"].integer(1, std::numeric_limits<int>::max());
    if (version > newestVersion) {
        throw InputError(translate("Json", "It has format version %1, but this LayerBench reads only up to version %2. "
                                           "Open it with a newer LayerBench.")
                             .arg(version, newestVersion));
    }
}

} // namespace layerbench
