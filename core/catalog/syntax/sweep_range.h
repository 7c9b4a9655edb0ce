/// The numbers that `1..8`, `8..64+8` or `1..256*2` stands for.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace layerbench {

class SweepRange
{
public:
    /// Nothing for a text that is not meant as a range. Throws InputError for one that is, but is faulty.
    static std::optional<SweepRange> parse(std::string_view text);

    /// A real number, since products of counts outgrow any integer.
    double count() const;
    /// As case text spells it.
    std::string member(double index) const;

private:
    double valueAt(double index) const;

    double m_first = 0;
    double m_last = 0;
    double m_step = 1;
    bool m_multiplies = false;
    bool m_isWhole = false; ///< members are rounded
};

/// Takes the finite number that the text begins with, and the spaces around it, off the text.
std::optional<double> takeSweepNumber(std::string_view& text);

/// Without the noise of binary fractions: 0.3, and not 0.30000000000000004.
std::string sweepNumberText(double value);

/// Without spaces at its ends.
std::string_view trimmedSweepText(std::string_view text);

} // namespace layerbench
