#include "core/report/answers/short_labels.h"

#include "core/catalog/syntax/sweep_syntax.h"
#include "core/report/data/labels.h"
#include "core/report/explanations/contrast_text.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {

namespace {

/// `net#12ab(units=8)@1x4 with Adam`, taken apart.
struct TitleParts
{
    std::string_view name;
    std::string_view hash;
    std::vector<std::string_view> arguments;
    std::string_view shapes;
    std::string_view optimizer;
};

/// Takes all from `start` on off the text.
std::string_view cutOff(std::string_view& text, std::size_t start)
{
    const std::string_view end = text.substr(std::min(start, text.size()));
    text.remove_suffix(end.size());
    return end;
}

TitleParts partsOfTitle(std::string_view title)
{
    TitleParts parts;
    const std::size_t bracket = title.rfind(')');
    const std::size_t afterCall = bracket == std::string_view::npos ? 0 : bracket;
    parts.optimizer = cutOff(title, title.find(" with ", afterCall));
    parts.shapes = cutOff(title, title.find('@', afterCall));
    if (const std::string_view call = title.ends_with(')') ? cutOff(title, title.find('(')) : ""; call.size() > 2)
        parts.arguments = splitAtOuterCommas(call.substr(1, call.size() - 2));
    parts.hash = cutOff(title, title.find('#'));
    parts.name = title;
    return parts;
}

/// The first argument says most of a layer: its units, its filters or its function. A switch or an epsilon says
/// nothing.
std::string labelOfLoneCase(const TitleParts& parts)
{
    constexpr std::size_t longestValue = 12;
    const std::string_view first = parts.arguments.empty() ? "" : parts.arguments.front();
    const std::string_view value = first.substr(first.find('=') + 1);
    const bool isTelling = !value.empty() && value.size() <= longestValue && value != "True" && value != "False" &&
                           value.find("e-") == std::string_view::npos;
    return isTelling ? Message("%1 %2").arg(parts.name, value) : std::string(parts.name);
}

/// Of cases that share a name.
std::vector<std::string> labelsOfNamesakes(const std::vector<TitleParts>& cases)
{
    if (cases.size() == 1)
        return {labelOfLoneCase(cases.front())};
    std::map<std::string_view, std::size_t> uses;
    for (const TitleParts& parts : cases) {
        for (const std::string_view part : parts.arguments)
            ++uses[part];
        for (const std::string_view part : {parts.hash, parts.shapes, parts.optimizer})
            uses[part] += part.empty() ? 0 : 1;
    }
    const auto unlessShared = [&](std::string_view part) { return std::string(uses[part] < cases.size() ? part : ""); };
    std::vector<std::string> labels;
    labels.reserve(cases.size());
    for (const TitleParts& parts : cases) {
        std::vector<std::string> arguments(parts.arguments.size());
        std::ranges::transform(parts.arguments, arguments.begin(), unlessShared);
        std::erase(arguments, "");
        const std::string shapes = unlessShared(parts.shapes);
        std::vector<std::string> words{std::string(parts.name) + unlessShared(parts.hash), joined(arguments, ", "),
                                       arguments.empty() && !shapes.empty() ? shapes.substr(1) : shapes};
        std::erase(words, "");
        labels.push_back(joined(words, " ") + unlessShared(parts.optimizer));
    }
    return labels;
}

} // namespace

std::vector<std::string> shortLabelsOf(const std::vector<std::string>& titles)
{
    std::map<std::string_view, std::pair<std::vector<std::size_t>, std::vector<TitleParts>>> byName;
    for (std::size_t index = 0; index < titles.size(); ++index) {
        TitleParts parts = partsOfTitle(titles[index]);
        auto& [indices, cases] = byName[parts.name];
        indices.push_back(index);
        cases.push_back(std::move(parts));
    }
    std::vector<std::string> labels(titles.size());
    std::map<std::string, int> uses;
    for (const auto& [name, group] : byName) {
        const std::vector<std::string> ofGroup = labelsOfNamesakes(group.second);
        for (std::size_t member = 0; member < ofGroup.size(); ++member)
            ++uses[labels[group.first[member]] = ofGroup[member]];
    }
    // A report may hold any text.
    const auto isUnfit = [&](const std::string& label) { return label.empty() || uses[label] > 1; };
    return std::ranges::any_of(labels, isUnfit) ? titles : labels;
}

CaseLabels::CaseLabels(const Report& report, std::span<const std::size_t> shown)
{
    std::vector<std::string> ours;
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        const std::string title = result.caseTitle();
        // Its detail tells it from a variant with the same name or text.
        const bool isNamesake = result.variant && !result.caseDetail.empty();
        if (m_labels.try_emplace(title, isNamesake ? variantTitle(result) : title).second && !result.isImported() &&
            !isNamesake)
            ours.push_back(title);
        m_passesDiffer |= result.pass != report.results[shown.front()].pass;
    }
    const std::vector<std::string> labels = shortLabelsOf(ours);
    for (std::size_t index = 0; index < ours.size(); ++index)
        m_labels[ours[index]] = labels[index];
}

std::string CaseLabels::withPass(const Result& result) const
{
    return m_passesDiffer && result.pass != Pass::Unstated ? of(result) + " · " + passTitle(result.pass) : of(result);
}

} // namespace layerbench
