/// Reads JSON that comes from outside, so that every fault becomes an InputError that names its place.
#pragma once

#include "core/text/names.h"

#include <nlohmann/json.hpp>

#include <map>

namespace layerbench {

using Json = nlohmann::ordered_json;

/// Refuses nesting so deep that copying the value would overflow the stack, and objects so wide that reading would
/// stall.
Json parseJson(std::string_view text);

/// Those limits, for another parser. They throw InputError.
void requireDepthWithinLimit(std::size_t depth);
void requireMembersWithinLimit(std::size_t count);

/// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const Json& json);

/// A place in a document, which may hold nothing. It must not outlive the document.
class JsonReader
{
public:
    explicit JsonReader(const Json& root) : m_value(&root) {}

    /// False for a missing key and for null.
    explicit operator bool() const { return m_value && !m_value->is_null(); }
    JsonReader operator[](const std::string& key) const;

    /// These two give nothing where nothing is.
    std::vector<JsonReader> elements() const;
    std::vector<std::pair<std::string, JsonReader>> members() const;

    bool isText() const { return *this && m_value->is_string(); }
    std::string text() const;
    std::string textOr(const std::string& fallback) const { return *this ? text() : fallback; }
    std::map<std::string, std::string> texts() const;
    bool flag() const;
    double number() const;
    std::optional<double> optionalNumber() const { return *this ? std::optional(number()) : std::nullopt; }
    std::vector<double> numbers() const;
    /// An array of numbers that can be times.
    std::vector<double> positiveNumbers() const;
    std::int64_t integer(std::int64_t lowest, std::int64_t highest) const;
    /// From 0 up to the largest int.
    int count() const;

    template <typename Enum, std::size_t Count>
    Enum oneOf(const EnumNames<Enum, Count>& names) const
    {
        return static_cast<Enum>(position(names.all()));
    }

    /// The members other than these, as the text of an object; empty when there are none.
    std::string otherMembers(const std::vector<std::string_view>& known) const;

    [[noreturn]] void fail(const Message& complaint) const;

private:
    JsonReader(const Json* value, std::string path) : m_value(value), m_path(std::move(path)) {}
    std::size_t position(const std::vector<std::string>& names) const;

    const Json* m_value;
    std::string m_path;
};

/// Checks the keys `format` and `version` that each of our files begins with.
void requireFormat(const JsonReader& root, const std::string& format, int newestVersion);

} // namespace layerbench
