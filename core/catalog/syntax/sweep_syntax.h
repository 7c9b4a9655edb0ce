/// Reads the braces in case text, and spells out the texts that they stand for. It knows nothing of any layer.
#pragma once

#include "core/catalog/syntax/sweep_range.h"

#include <map>
#include <variant>
#include <vector>

namespace layerbench {

class SweepSyntax
{
public:
    using Values = std::map<std::string, std::string>;

    /// Spells nothing out, so any count is safe. Throws InputError.
    explicit SweepSyntax(std::string_view text);

    bool hasBraces() const { return m_parts.size() > 1; }
    /// A real number, since it can outgrow any integer.
    double count() const { return countOf(m_parts); }
    /// The last braces vary fastest. Throws InputError where a word would have to be multiplied.
    std::string member(std::size_t index) const;
    /// What each named list stands for in that member.
    Values namedValues(std::size_t index) const;
    /// Whether other braces refer to the list of this name.
    bool isReferredTo(const std::string& name) const;

private:
    struct Part;
    using Sequence = std::vector<Part>;

    /// `{n=1,2,8..64*2}`
    struct List
    {
        std::string name;
        std::vector<std::variant<SweepRange, Sequence>> items;
        std::vector<double> ends; ///< how many members there are up to each item's end
    };
    /// `{n}`, `{n*4}` or `{n/2}`
    struct Reference
    {
        std::string text;
        std::string name;
        double factor = 1;
        double divisor = 1;
    };
    struct Part
    {
        std::variant<std::string, List, Reference> content;
    };

    Sequence parseSequence(std::string_view text, int depth);
    Part parseBraces(std::string_view inside, int depth);
    Reference parseReference(std::string_view inside);
    static double countOf(const Sequence& parts);
    static std::string spell(const Sequence& parts, std::size_t index, Values& values);
    static std::string spell(const List& list, std::size_t index, Values& values);
    static std::string spell(const Reference& reference, const Values& values);

    Sequence m_parts;
    std::vector<std::string> m_names;
    std::vector<std::string> m_usedNames;
    bool m_isInNamedList = false;
};

/// Splits at the commas that no bracket, brace or quote encloses.
std::vector<std::string_view> splitAtOuterCommas(std::string_view text);

} // namespace layerbench
