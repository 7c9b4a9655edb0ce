/// The kinds of argument that layers take. Each kind checks a value and brings it into its one canonical form.
#pragma once

#include "core/catalog/syntax/value.h"

#include <array>
#include <functional>
#include <map>

namespace layerbench {

struct Parameter
{
    std::string name;
    /// Throws InputError. `rank` is that of the layer's first input.
    std::function<Value(const Value& value, std::size_t rank)> normalize;
    std::optional<Value> fallback; ///< nothing for a required argument
    std::string follows;           ///< the earlier argument whose value None stands for
    bool positional = true;
    bool isOpen = true;                ///< it takes values other than its default
    bool isKerasOnly = false;          ///< our ops can do only its default
    std::string formerName;            ///< in Keras 2
    std::optional<Argument> condition; ///< an earlier argument, without which this one changes nothing

    Parameter byDefault(Value value) const;
    Parameter required() const;
    /// None becomes a value of its own, and the default.
    Parameter orNone() const;
    Parameter byDefaultLike(std::string other) const;
    /// Like Python's `*`: this parameter and those after it need their names, since Keras has others in their places.
    Parameter endingPositions() const;
    Parameter onlyOnKeras() const;
    Parameter formerly(std::string oldName) const;
    Parameter onlyWith(Argument other) const;
};

namespace parameters {

Parameter count(const std::string& name);
/// One count for all spatial axes, or one for each.
Parameter counts(const std::string& name, std::size_t axes, Index lowest = 1);
/// A tuple of any length, or one number that stands for a tuple of one.
Parameter wholeNumbers(const std::string& name, Index lowest, bool allowsNone = false);
/// What is added to or taken from the two ends of each spatial axis, in any of Keras's forms.
Parameter margins(const std::string& name, std::size_t axes);
/// A count or a tuple of any length, or None.
Parameter optionalShape(const std::string& name);
Parameter flag(const std::string& name, bool fallback);
Parameter real(const std::string& name, double fallback, double lowest, double highest);
Parameter choice(const std::string& name, const std::vector<std::string>& choices,
                 const std::map<std::string, std::string>& aliases = {});
/// One axis of the input, by default the last.
Parameter axis(const std::string& name);
/// One axis or several neighbouring ones, by default the last.
Parameter neighbouringAxes(const std::string& name);

/// The contender has the data type, so only the default can be spelled out.
Parameter dataType();
/// A Keras argument of which only the default is supported.
Parameter fixed(const std::string& name, const Value& only);
/// A Keras argument that is refused whatever its value.
Parameter refused(const std::string& name);
/// An argument that does not change the timed work, and so is no part of the case. It takes any value.
Parameter ignored(const std::string& name);

} // namespace parameters

/// Of a value that margins() has accepted: before and after, for each axis.
std::vector<std::array<Index, 2>> marginsOf(const Value& value, std::size_t axes);

} // namespace layerbench
