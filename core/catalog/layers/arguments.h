/// The checked arguments of one layer, defaults included.
#pragma once

#include "core/catalog/layers/parameters.h"

namespace layerbench {

class Arguments
{
public:
    Arguments() = default;

    /// Matches what was given to the parameters, as Python does. Throws InputError.
    Arguments(const std::vector<Parameter>& parameters, const std::vector<Argument>& given, std::size_t inputRank);

    /// Those that differ from their defaults, in Keras's order.
    const std::vector<Argument>& canonical() const { return m_canonical; }

    const Value& value(const std::string& name) const { return m_values.at(name); }
    Index integer(const std::string& name) const { return std::get<Index>(value(name)); }
    double real(const std::string& name) const { return std::get<double>(value(name)); }
    bool flag(const std::string& name) const { return std::get<bool>(value(name)); }
    const std::string& word(const std::string& name) const { return std::get<std::string>(value(name)); }

    /// A tuple's elements, or a single number `repeats` times.
    std::vector<Index> integers(const std::string& name, std::size_t repeats = 1) const;

private:
    std::map<std::string, Value> m_values;
    std::vector<Argument> m_canonical;
};

} // namespace layerbench
