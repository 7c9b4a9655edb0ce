/// Finds the arguments and sizes that were swept among the cases of one layer.
#include "core/catalog/layers/catalog.h"
#include "core/catalog/syntax/case_syntax.h"
#include "core/report/analysis/fields.h"
#include "core/report/analysis/swept_values.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {
namespace {

/// Names of arguments and sizes.
using Slots = std::vector<std::string>;

/// Of sets of slots that may be one swept value. Each costs a pass over the cases, and no sweep has as many.
constexpr std::size_t mostCandidates = 24;

/// A case taken apart. A wrapped layer's arguments are named as in "layer.units".
struct CaseParts
{
    std::string text;
    CaseSyntax syntax;
    const Properties* columns = nullptr;
    Properties values;
    Slots sizes;
};

std::string sizeSlot(std::size_t input, std::size_t axis)
{
    if (input > 0)
        return Message("input%1.dim%2").arg(input + 1, axis);
    return axis == 0 ? batchName : Message("dim%1").arg(axis);
}

/// Looking a layer up takes longer than reading a case.
using KnownLayers = std::map<std::string, const Layer*>;

const Layer* knownLayer(KnownLayers& layers, const std::string& name)
{
    const auto [known, isNew] = layers.try_emplace(name);
    try {
        if (isNew)
            known->second = &findLayer(name);
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): a cell, or a later version's layer
    }
    return known->second;
}

void addArgumentValues(Properties& values, const Call& call, const std::string& prefix, KnownLayers& layers)
{
    for (const Argument& argument : call.arguments) {
        const auto* inner = argument.value.as<Call>();
        values[prefix + argument.name] = inner ? inner->name : valueText(argument.value);
        if (inner)
            addArgumentValues(values, *inner, prefix + argument.name + '.', layers);
    }
    const Layer* layer = knownLayer(layers, call.name);
    if (!layer)
        return;
    for (const Parameter& parameter : layer->parameters) {
        if (!parameter.follows.empty())
            values.try_emplace(prefix + parameter.name, values[prefix + parameter.follows]);
        else if (parameter.fallback && parameter.isOpen)
            values.try_emplace(prefix + parameter.name, valueText(*parameter.fallback));
    }
}

std::vector<CaseParts> takeApart(const std::vector<const Result*>& results)
{
    KnownLayers layers;
    std::vector<CaseParts> cases;
    for (const Result* result : results) {
        try {
            cases.push_back({result->caseText, parseCaseSyntax(result->caseText), &result->columns});
        } catch (const InputError&) { // a report may hold any text
            continue;
        }
        CaseParts& parts = cases.back();
        addArgumentValues(parts.values, parts.syntax.layer, "", layers);
        for (std::size_t input = 0; input < parts.syntax.inputs.size(); ++input) {
            for (std::size_t axis = 0; axis < parts.syntax.inputs[input].size(); ++axis)
                parts.values[parts.sizes.emplace_back(sizeSlot(input, axis))] =
                    std::to_string(parts.syntax.inputs[input][axis]);
        }
    }
    return cases;
}

/// The same for values that are in proportion. Words are only in proportion to themselves.
std::string proportionOf(const std::string& value, const std::string& unit)
{
    const std::optional<double> number = numberIn(value);
    const std::optional<double> divisor = numberIn(unit);
    if (value == unit)
        return "1";
    return number && divisor && *divisor != 0 ? numberText(*number / *divisor) : value + '/' + unit;
}

/// From one case to the next, the slots that change by one factor may be one swept value. Arguments come first in each.
std::vector<Slots> candidatesIn(const std::vector<CaseParts>& cases)
{
    std::vector<Slots> candidates;
    for (std::size_t index = 1; index < cases.size(); ++index) {
        const CaseParts& next = cases[index];
        Slots slotNames;
        for (const auto& [slot, value] : next.values) {
            if (std::ranges::count(next.sizes, slot) == 0)
                slotNames.push_back(slot);
        }
        slotNames.insert(slotNames.end(), next.sizes.begin(), next.sizes.end());
        std::map<std::string, Slots> byFactor;
        for (const std::string& slot : slotNames) {
            const auto before = cases[index - 1].values.find(slot);
            if (before != cases[index - 1].values.end() && before->second != next.values.at(slot))
                byFactor[proportionOf(next.values.at(slot), before->second)].push_back(slot);
        }
        for (const auto& [factor, together] : byFactor) {
            if (candidates.size() < mostCandidates && std::ranges::count(candidates, together) == 0)
                candidates.push_back(together);
        }
    }
    return candidates;
}

/// Empty unless `part` is some of `whole`, but not all.
Slots restOf(Slots whole, const Slots& part)
{
    const auto taken =
        std::erase_if(whole, [&](const std::string& slot) { return std::ranges::count(part, slot) > 0; });
    return taken == part.size() ? whole : Slots();
}

/// Where one list of a grid starts anew, another may happen to change by the same factor. So what one candidate leaves
/// of another is a candidate too. The smallest come first.
std::vector<Slots> withRemainders(std::vector<Slots> all)
{
    for (std::size_t later = 1; later < all.size() && all.size() < 2 * mostCandidates; ++later) {
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            for (const Slots& rest : {restOf(all[later], all[earlier]), restOf(all[earlier], all[later])}) {
                if (!rest.empty() && std::ranges::count(all, rest) == 0)
                    all.push_back(rest);
            }
        }
    }
    std::ranges::stable_sort(all, {}, &Slots::size);
    return all;
}

/// The groups of two cases or more that differ in these slots only, and in proportion.
std::map<std::string, std::vector<const CaseParts*>> linesAlong(const Slots& slotNames,
                                                                const std::vector<CaseParts>& cases)
{
    std::map<std::string, std::vector<const CaseParts*>> lines;
    for (const CaseParts& parts : cases) {
        if (!std::ranges::all_of(slotNames, [&](const std::string& slot) { return parts.values.contains(slot); }))
            continue;
        std::string key = parts.syntax.optimizer;
        for (const auto& [slot, value] : parts.values) {
            const bool varies = std::ranges::count(slotNames, slot) > 0;
            key.append(slot).append("=").append(varies ? proportionOf(value, parts.values.at(slotNames[0])) : value);
            key += ';';
        }
        lines[key].push_back(&parts);
    }
    std::erase_if(lines, [](const auto& line) { return line.second.size() < 2; });
    return lines;
}

/// Whether the first slot's name suits them all, which it does not for sizes of several axes.
bool hasOwnName(const Slots& slotNames, const CaseParts& member)
{
    const auto isFirstAxis = [](const std::string& slot) { return slot == batchName || slot.ends_with(".dim0"); };
    return slotNames.size() == 1 || std::ranges::count(member.sizes, slotNames[0]) == 0 ||
           std::ranges::all_of(slotNames, isFirstAxis);
}

/// The name that a sweep gave these slots, which its results have as a column. The slot that has the very values of
/// that column moves to the front.
std::optional<std::string> givenName(Slots& slotNames, const std::vector<const CaseParts*>& line)
{
    const CaseParts& first = *line.front();
    for (const auto& column : *first.columns) {
        const std::string& name = column.first;
        if (first.values.contains(name) && std::ranges::count(first.sizes, name) == 0)
            continue; // an argument
        const auto slot = std::ranges::find_if(slotNames, [&](const std::string& each) {
            return std::ranges::all_of(line, [&](const CaseParts* member) {
                const auto value = member->columns->find(name);
                return value != member->columns->end() && value->second == member->values.at(each);
            });
        });
        if (slot != slotNames.end()) {
            std::iter_swap(slotNames.begin(), slot);
            return name;
        }
    }
    return std::nullopt;
}

void setArgument(Call& call, const std::string& slot, const std::string& text)
{
    const std::string name = slot.substr(0, slot.find('.'));
    const auto argument = std::ranges::find(call.arguments, name, &Argument::name);
    if (argument == call.arguments.end())
        call.arguments.push_back({name, text});
    else if (auto* inner = std::get_if<Call>(&argument->value); inner && name != slot)
        setArgument(*inner, slot.substr(name.size() + 1), text);
    else
        argument->value = text;
}

std::string patternOf(const CaseParts& parts, const Slots& slotNames, const std::string& name)
{
    Call call = parts.syntax.layer;
    Properties shown = parts.values;
    for (const std::string& slot : slotNames) {
        const double factor = numberIn(proportionOf(parts.values.at(slot), parts.values.at(slotNames[0]))).value_or(1);
        shown[slot] = factor == 1                ? Message("{%1}").arg(name)
                      : factor < 1 && factor > 0 ? Message("{%1/%2}").arg(name, numberText(1 / factor))
                                                 : Message("{%1*%2}").arg(name, numberText(factor));
        if (std::ranges::count(parts.sizes, slot) == 0)
            setArgument(call, slot, shown[slot]);
    }
    std::vector<std::string> shapes;
    for (std::size_t input = 0; input < parts.syntax.inputs.size(); ++input) {
        std::vector<std::string> sizes(parts.syntax.inputs[input].size());
        for (std::size_t axis = 0; axis < sizes.size(); ++axis)
            sizes[axis] = shown[sizeSlot(input, axis)];
        shapes.push_back(joined(sizes, "x"));
    }
    return callText(call) + '@' + joined(shapes, ",") +
           (parts.syntax.optimizer.empty() ? "" : " with " + parts.syntax.optimizer);
}

} // namespace

void addSweptLayerValues(SweptValues& swept, const std::vector<const Result*>& results)
{
    constexpr std::string_view letters = "nmkpq";
    const std::vector<CaseParts> cases = takeApart(results);
    std::size_t unnamed = 0;
    std::map<const CaseParts*, std::vector<Slots>> directions;
    for (const Slots& slotNames : withRemainders(candidatesIn(cases))) {
        // A grid's diagonal is no sweep of its own.
        const auto variesInPart = [&](const CaseParts* member) {
            return std::ranges::any_of(directions[member],
                                       [&](const Slots& part) { return !restOf(slotNames, part).empty(); });
        };
        auto lines = linesAlong(slotNames, cases);
        std::erase_if(lines, [&](const auto& line) { return std::ranges::all_of(line.second, variesInPart); });
        if (lines.empty())
            continue;
        const bool takesLetter = !hasOwnName(slotNames, *lines.begin()->second[0]) && unnamed < letters.size();
        const std::string usualName = takesLetter ? std::string(1, letters[unnamed++]) : slotNames[0];
        for (const auto& [key, line] : lines) {
            // The longest text leaves the fewest arguments to their defaults.
            const CaseParts* fullest =
                std::ranges::max(line, {}, [](const CaseParts* each) { return each->text.size(); });
            Slots ordered = slotNames;
            const std::string name = givenName(ordered, line).value_or(usualName);
            const std::string pattern = patternOf(*fullest, ordered, name);
            for (const CaseParts* member : line) {
                swept[name].try_emplace(member->text, member->values.at(ordered[0]), pattern);
                directions[member].push_back(slotNames);
            }
        }
    }
}

} // namespace layerbench
