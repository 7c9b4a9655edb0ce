#include "core/report/analysis/swept_values.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace layerbench {
namespace {

bool continuesValue(std::string_view title, std::size_t position)
{
    return position < title.size() &&
           (std::isalnum(static_cast<unsigned char>(title[position])) != 0 || title[position] == '.');
}

/// Where the value stands by itself, and so is no part of a longer number or word.
std::vector<std::size_t> placesOf(std::string_view value, std::string_view title)
{
    std::vector<std::size_t> places;
    for (std::size_t at = title.find(value); at != std::string_view::npos; at = title.find(value, at + value.size())) {
        if ((at == 0 || !continuesValue(title, at - 1)) && !continuesValue(title, at + value.size()))
            places.push_back(at);
    }
    return places;
}

/// The title with `{name}` in the place of that column's value. Nothing if the title does not mention it, which is
/// how a measured figure is told from a parameter.
std::optional<std::string> titleWithGap(const Result& result, const std::string& name, const std::string& value)
{
    std::string title = result.caseTitle();
    const std::string gap = '{' + name + '}';
    for (const std::size_t at : placesOf(name, title)) {
        const std::size_t start = at + name.size() + 1;
        if (start >= title.size() || (title[start - 1] != '=' && title[start - 1] != ':') ||
            (at > 0 && title[at - 1] == '_'))
            continue;
        // NVBench spells 65536 as 2^16.
        const bool isAsStated = title.compare(start, value.size(), value) == 0;
        const std::size_t end = title.find_first_of(" ,/)]", start + (isAsStated ? value.size() : 0));
        return title.replace(start, end == std::string::npos ? end : end - start, gap);
    }

    std::vector<std::size_t> places = placesOf(value, title);
    if (const std::size_t at = title.rfind(value); places.empty() && at != std::string::npos)
        places = {at}; // as in `make -j4`
    if (places.empty())
        return std::nullopt;
    // Columns of one value take its places in turn: arg0 and arg1 in BM_copy/8/8.
    const auto hasValue = [&](const auto& column) { return column.second == value; };
    if (std::ranges::count_if(result.columns, hasValue) > 1) {
        const auto rank = std::count_if(result.columns.begin(), result.columns.find(name), hasValue);
        places = {places[std::min<std::size_t>(rank, places.size() - 1)]};
    }
    for (auto place = places.rbegin(); place != places.rend(); ++place)
        title.replace(*place, value.size(), gap);
    return title;
}

void addSweptColumns(SweptValues& swept, const std::vector<const Result*>& results)
{
    std::map<std::pair<std::string, std::string>, std::vector<const Result*>> lines;
    for (const Result* result : results) {
        for (const auto& [name, value] : result->columns) {
            if (name.empty() || value.empty())
                continue;
            if (std::optional<std::string> pattern = titleWithGap(*result, name, value))
                lines[{name, std::move(*pattern)}].push_back(result);
        }
    }
    for (const auto& [line, members] : lines) {
        const auto& [name, pattern] = line;
        for (std::size_t member = 0; member < members.size() && members.size() > 1; ++member)
            swept[name].try_emplace(members[member]->caseTitle(), members[member]->columns.at(name), pattern);
    }
}

} // namespace

SweptValues sweptValuesOf(std::span<const Result> results)
{
    std::set<std::string> seen;
    std::map<std::string_view, std::vector<const Result*>> byLayer;
    std::vector<const Result*> others;
    for (const Result& result : results) {
        if (!seen.insert(result.caseTitle()).second)
            continue;
        if (!result.traits().isInCatalogue)
            others.push_back(&result);
        else
            byLayer[result.layer].push_back(&result);
    }
    SweptValues swept;
    for (const auto& [layer, cases] : byLayer) {
        if (cases.size() > 1)
            addSweptLayerValues(swept, cases);
    }
    addSweptColumns(swept, others);
    return swept;
}

} // namespace layerbench
