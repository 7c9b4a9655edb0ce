#include "core/text/names.h"

#include "core/text/strings.h"

#include <algorithm>
#include <numeric>

namespace layerbench {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours each count as one edit.
std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> older(to.size() + 1);
    std::vector<std::size_t> previous(to.size() + 1);
    std::vector<std::size_t> current(to.size() + 1);
    std::iota(current.begin(), current.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        older.swap(previous);
        previous.swap(current);
        current[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replacement = previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replacement});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                current[j] = std::min(current[j], older[j - 2] + 1);
        }
    }
    return current.back();
}

} // namespace

std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string>& known)
{
    const std::string wanted = lowerCase(typed);
    std::optional<std::string> nearest;
    std::size_t nearestDistance = std::string::npos;
    for (const std::string& name : known) {
        const std::string candidate = lowerCase(name);
        const std::size_t distance = editDistance(wanted, candidate);
        const bool abbreviates = wanted.size() >= 3 && candidate.find(wanted) != std::string::npos;
        const bool near = distance <= std::max<std::size_t>(1, std::max(wanted.size(), candidate.size()) * 2 / 5);
        if ((near || abbreviates) && distance < nearestDistance) {
            nearest = name;
            nearestDistance = distance;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view typed, const std::vector<std::string>& known)
{
    if (const auto nearest = nearestName(typed, known))
        return translate("Names", "Did you mean '%1'?").arg(*nearest);
    return translate("Names", "The choices are: %1.").arg(joined(known, ", "));
}

std::string listOfNames(const std::vector<std::string>& names, const Message& last)
{
    std::string text = names.empty() ? "" : names.front();
    for (std::size_t index = 1; index < names.size(); ++index)
        text = (index + 1 < names.size() ? translate("Lists", "%1, %2") : last).arg(text, names[index]);
    return text;
}

std::size_t findName(std::string_view typed, const std::vector<std::string>& known, const Message& complaint)
{
    const auto found = std::ranges::find(known, lowerCase(typed), lowerCase);
    if (found == known.end())
        throw InputError(complaint.arg(singleLine(typed)) + ' ' + suggestion(typed, known));
    return found - known.begin();
}

} // namespace layerbench
