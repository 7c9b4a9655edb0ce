#include "core/catalog/layers/parameters.h"

#include "core/text/names.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {

Parameter Parameter::byDefault(Value value) const
{
    Parameter parameter = *this;
    parameter.fallback = std::move(value);
    return parameter;
}

Parameter Parameter::required() const
{
    Parameter parameter = *this;
    parameter.fallback.reset();
    return parameter;
}

Parameter Parameter::orNone() const
{
    Parameter parameter = byDefault(None());
    parameter.normalize = [otherwise = normalize](const Value& value, std::size_t rank) {
        return value.isNone() ? value : otherwise(value, rank);
    };
    return parameter;
}

Parameter Parameter::byDefaultLike(std::string other) const
{
    Parameter parameter = byDefault(None());
    parameter.follows = std::move(other);
    return parameter;
}

Parameter Parameter::onlyWith(Argument other) const
{
    Parameter parameter = *this;
    parameter.condition = std::move(other);
    return parameter;
}

Parameter Parameter::endingPositions() const
{
    Parameter parameter = *this;
    parameter.positional = false;
    return parameter;
}

Parameter Parameter::onlyOnKeras() const
{
    Parameter parameter = *this;
    parameter.isKerasOnly = true;
    return parameter;
}

Parameter Parameter::formerly(std::string oldName) const
{
    Parameter parameter = *this;
    parameter.formerName = std::move(oldName);
    return parameter;
}

std::vector<std::array<Index, 2>> marginsOf(const Value& value, std::size_t axes)
{
    const auto partOf = [](const Value& whole, std::size_t i) {
        return whole.as<Tuple>() ? whole.as<Tuple>()->at(i) : whole;
    };
    std::vector<std::array<Index, 2>> margins;
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const Value ends = axes == 1 ? value : partOf(value, axis);
        margins.push_back({std::get<Index>(partOf(ends, 0)), std::get<Index>(partOf(ends, 1))});
    }
    return margins;
}

namespace parameters {
namespace {

Tuple elementsOf(const Value& value)
{
    return value.as<Tuple>() ? *value.as<Tuple>() : Tuple{value};
}

/// For a complaint about a value that is no number: without its quotes, '32' would look like one.
std::string quotedIfText(const Value& value)
{
    return value.as<std::string>() ? '\'' + valueText(value) + '\'' : valueText(value);
}

Index checkedCount(const std::string& name, const Value& value, Index lowest = 1)
{
    const auto* integer = value.as<Index>();
    if (integer && *integer < std::min<Index>(0, lowest))
        throw InputError(
            translate("Arguments", "'%1' is negative (%2), but must be at least %3.").arg(name, *integer, lowest));
    if (!integer || *integer < lowest || *integer > maximumElementCount) {
        throw InputError(translate("Arguments", "'%1' must be a whole number from %2 to %3, not %4.")
                             .arg(name, lowest, maximumElementCount, quotedIfText(value)));
    }
    return *integer;
}

/// Counted from the front.
Index checkedAxis(const std::string& name, const Value& value, std::size_t inputRank)
{
    const auto rank = static_cast<Index>(inputRank);
    const auto* axis = value.as<Index>();
    if (!axis || *axis < -rank || *axis >= rank) {
        throw InputError(translate("Arguments", "'%1' must be an axis of the input, from %2 to %3, not %4.")
                             .arg(name, -rank, rank - 1, quotedIfText(value)));
    }
    return (*axis + rank) % rank;
}

/// The last axis is always written as -1, which is the default.
Value canonicalAxis(Index axis, std::size_t rank)
{
    return axis + 1 == static_cast<Index>(rank) ? Index{-1} : axis;
}

} // namespace

Parameter count(const std::string& name)
{
    return {name, [=](const Value& value, std::size_t) { return checkedCount(name, value); }};
}

Parameter counts(const std::string& name, std::size_t axes, Index lowest)
{
    return {name, [=](const Value& value, std::size_t) -> Value {
                const Tuple elements = elementsOf(value);
                if (value.as<Tuple>() && elements.size() != axes) {
                    throw InputError(translate("Arguments", "'%1' must be one number or a tuple of %2, not %3.")
                                         .arg(name, axes, valueText(value)));
                }
                bool allEqual = true;
                for (const Value& element : elements)
                    allEqual &= checkedCount(name, element, lowest) == checkedCount(name, elements.front(), lowest);
                return allEqual ? elements.front() : elements;
            }};
}

Parameter wholeNumbers(const std::string& name, Index lowest, bool allowsNone)
{
    return {name, [=](const Value& value, std::size_t) -> Value {
                Tuple elements = elementsOf(value);
                for (const Value& element : elements) {
                    if (!allowsNone || !element.isNone())
                        checkedCount(name, element, lowest);
                }
                return elements;
            }};
}

Parameter margins(const std::string& name, std::size_t axes)
{
    return {name, [=](const Value& value, std::size_t rank) -> Value {
                const Parameter ends = counts(name, 2, 0);
                if (axes == 1 || !value.as<Tuple>())
                    return ends.normalize(value, rank);
                Tuple perAxis = *value.as<Tuple>();
                if (perAxis.size() != axes) {
                    throw InputError(translate("Arguments", "'%1' must be one number, or %2 numbers or pairs, not %3.")
                                         .arg(name, axes, valueText(value)));
                }
                for (Value& element : perAxis)
                    element = ends.normalize(element, rank);
                const bool hasPairs = std::ranges::any_of(perAxis, [](const Value& each) { return each.as<Tuple>(); });
                return hasPairs ? perAxis : counts(name, axes, 0).normalize(perAxis, rank);
            }};
}

Parameter optionalShape(const std::string& name)
{
    const auto normalize = [=](const Value& value, std::size_t) -> Value {
        const Tuple elements = elementsOf(value);
        if (value.isNone() || elements.empty())
            return None();
        for (const Value& element : elements)
            checkedCount(name, element);
        return elements.size() == 1 ? elements.front() : elements;
    };
    return {name, normalize, None()};
}

Parameter flag(const std::string& name, bool fallback)
{
    const auto normalize = [=](const Value& value, std::size_t) -> Value {
        const std::string text = valueText(value);
        if (text != "True" && text != "False" && text != "1" && text != "0")
            throw InputError(translate("Arguments", "'%1' must be True or False, not %2.").arg(name, text));
        return text == "True" || text == "1";
    };
    return {name, normalize, fallback};
}

Parameter real(const std::string& name, double fallback, double lowest, double highest)
{
    const auto normalize = [=](const Value& value, std::size_t) -> Value {
        const std::optional<double> number = value.number();
        if (!number || *number < lowest || *number > highest) {
            throw InputError(translate("Arguments", "'%1' must be a number from %2 to %3, not %4.")
                                 .arg(name, numberText(lowest), numberText(highest), quotedIfText(value)));
        }
        return *number;
    };
    return {name, normalize, fallback};
}

Parameter choice(const std::string& name, const std::vector<std::string>& choices,
                 const std::map<std::string, std::string>& aliases)
{
    return {name, [=](const Value& value, std::size_t) -> Value {
                const auto alias = aliases.find(lowerCase(valueText(value)));
                if (alias != aliases.end())
                    return alias->second;
                const Message complaint(translate("Arguments", "'%1' cannot be '%2'.").arg(name, "%1"));
                return choices[findName(valueText(value), choices, complaint)];
            }};
}

Parameter axis(const std::string& name)
{
    const auto normalize = [=](const Value& value, std::size_t rank) {
        const Tuple elements = elementsOf(value);
        return canonicalAxis(checkedAxis(name, elements.size() == 1 ? elements.front() : value, rank), rank);
    };
    return {name, normalize, Index{-1}};
}

Parameter neighbouringAxes(const std::string& name)
{
    const auto normalize = [=](const Value& value, std::size_t rank) -> Value {
        std::vector<Index> axes;
        for (const Value& element : elementsOf(value))
            axes.push_back(checkedAxis(name, element, rank));
        std::ranges::sort(axes);
        const auto apart = [](Index axis, Index next) { return next != axis + 1; };
        if (axes.empty() || std::ranges::adjacent_find(axes, apart) != axes.end()) {
            throw InputError(translate("Arguments", "'%1' is supported only for neighbouring axes, not for %2.")
                                 .arg(name, valueText(value)));
        }
        return axes.size() == 1 ? canonicalAxis(axes.front(), rank) : Tuple(axes.begin(), axes.end());
    };
    return {name, normalize, Index{-1}};
}

Parameter dataType()
{
    const auto normalize = [](const Value& value, std::size_t) -> Value {
        if (const std::string type = lowerCase(valueText(value));
            type != "none" && type != "float32" && type != "float") {
            throw InputError(translate("Arguments", "Leave out dtype=%1, and choose the data type for the run instead: "
                                                    "with --dtypes, or in the window.")
                                 .arg(valueText(value)));
        }
        return None();
    };
    return {.name = "dtype", .normalize = normalize, .fallback = None(), .isOpen = false};
}

Parameter fixed(const std::string& name, const Value& only)
{
    const auto normalize = [=](const Value& value, std::size_t) {
        if (!value.isNone() && lowerCase(valueText(value)) != lowerCase(valueText(only))) {
            throw InputError(translate("Arguments", "The argument '%1' is supported only as %2, not as %3.")
                                 .arg(name, valueText(only), valueText(value)));
        }
        return only;
    };
    return {.name = name, .normalize = normalize, .fallback = only, .isOpen = false};
}

Parameter refused(const std::string& name)
{
    const auto normalize = [=](const Value& value, std::size_t) -> Value {
        if (!value.isNone())
            throw InputError(translate("Arguments", "The argument '%1' is not supported. Leave it out.").arg(name));
        return None();
    };
    return {.name = name, .normalize = normalize, .fallback = None(), .isOpen = false};
}

Parameter ignored(const std::string& name)
{
    const auto normalize = [](const Value&, std::size_t) { return Value(); };
    return {.name = name, .normalize = normalize, .fallback = None(), .isOpen = false};
}

} // namespace parameters
} // namespace layerbench
