/// Looks up names that users type, and suggests the nearest one for a misspelling.
#pragma once

#include "core/text/message.h"

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace layerbench {

/// The known name that `typed` most likely meant, if any is near.
std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& known);

/// A sentence that offers the nearest name, or all of them when none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string>& known);

/// "a, b and c" in the user's language, where `last` is the pattern that adds the last name.
std::string listOfNames(const std::vector<std::string>& names, const Message& last);

/// The position of `typed` in any letter case. Otherwise throws InputError: `complaint` about %1, and a suggestion.
std::size_t findName(std::string_view typed, const std::vector<std::string>& known, const Message& complaint);

/// The fixed names of an enum's values, in the order of their declaration.
template <typename Enum, std::size_t Count>
struct EnumNames
{
    std::array<std::string_view, Count> names;

    std::string of(Enum value) const { return std::string(names.at(static_cast<std::size_t>(value))); }
    std::vector<std::string> all() const { return {names.begin(), names.end()}; }
    Enum parse(std::string_view typed, const Message& complaint) const
    {
        return static_cast<Enum>(findName(typed, all(), complaint));
    }
};

template <typename Enum, typename... Names>
constexpr EnumNames<Enum, sizeof...(Names)> enumNames(const Names&... names)
{
    return {{std::string_view(names)...}};
}

} // namespace layerbench
