#include "core/catalog/layers/arguments.h"

#include "core/text/names.h"

#include <algorithm>

namespace layerbench {
namespace {

/// For each parameter, the value given for it, or null.
std::vector<const Value*> assign(const std::vector<Parameter>& parameters, const std::vector<Argument>& given)
{
    std::vector<std::string> names;
    names.reserve(parameters.size());
    for (const Parameter& parameter : parameters)
        names.push_back(parameter.name);

    std::vector<const Value*> values(parameters.size());
    bool namedSeen = false;
    for (std::size_t position = 0; position < given.size(); ++position) {
        const Argument& argument = given[position];
        std::size_t index = position;
        if (!argument.name.empty()) {
            const auto renamed = std::ranges::find(parameters, argument.name, &Parameter::formerName);
            index = findName(renamed == parameters.end() ? argument.name : renamed->name, names,
                             translate("Arguments", "Unknown argument '%1'."));
            namedSeen = true;
        } else if (namedSeen) {
            throw InputError(translate("Arguments", "The value %1 follows a named argument, so it needs a name too.")
                                 .arg(valueText(argument.value)));
        } else if (position >= parameters.size()) {
            throw InputError(translate("Arguments", "There are too many arguments.").text());
        } else if (!parameters[position].positional) {
            throw InputError(
                translate("Arguments", "The value %1 needs a name: no more than %2 can be given by position.")
                    .arg(valueText(argument.value), position));
        }
        if (values[index])
            throw InputError(translate("Arguments", "The argument '%1' is given twice.").arg(names[index]));
        values[index] = &argument.value;
    }
    return values;
}

} // namespace

Arguments::Arguments(const std::vector<Parameter>& parameters, const std::vector<Argument>& given,
                     std::size_t inputRank)
{
    const std::vector<const Value*> values = assign(parameters, given);
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Parameter& parameter = parameters[i];
        const bool follows = !parameter.follows.empty();
        const std::optional<Value> fallback = follows ? value(parameter.follows) : parameter.fallback;
        const bool absent = !values[i] || (follows && values[i]->isNone());
        if (absent && !fallback)
            throw InputError(translate("Arguments", "The argument '%1' is required.").arg(parameter.name));

        Value normal = absent ? *fallback : parameter.normalize(*values[i], inputRank);
        if (const std::optional<Argument>& other = parameter.condition;
            other && fallback && valueText(value(other->name)) != valueText(other->value))
            normal = *fallback;
        if (!fallback || valueText(normal) != valueText(*fallback))
            m_canonical.push_back({parameter.name, normal});
        m_values.emplace(parameter.name, normal);
    }
}

std::vector<Index> Arguments::integers(const std::string& name, std::size_t repeats) const
{
    std::vector<Index> result;
    if (const auto* tuple = value(name).as<Tuple>()) {
        for (const Value& element : *tuple)
            result.push_back(std::get<Index>(element));
    } else {
        result.assign(repeats, integer(name));
    }
    return result;
}

} // namespace layerbench
