#include "core/catalog/syntax/sweep_range.h"

#include "core/text/message.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace layerbench {
namespace {

/// Up to here, a double holds every whole number.
constexpr double largestExact = 0x1p53;

bool isWholeNumber(double value)
{
    return value == std::floor(value) && std::abs(value) < largestExact;
}

} // namespace

std::string_view trimmedSweepText(std::string_view text)
{
    // Text pasted from a web page can hold no-break spaces.
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : {" ", "\u00a0"}) {
            if (text.starts_with(space))
                text.remove_prefix(space.size());
            if (text.ends_with(space))
                text.remove_suffix(space.size());
        }
    }
    return text;
}

std::optional<double> takeSweepNumber(std::string_view& text)
{
    const std::string_view start = trimmedSweepText(text);
    double number = 0;
    const auto [end, error] = std::from_chars(start.data(), start.data() + start.size(), number);
    if (error != std::errc() || !std::isfinite(number))
        return std::nullopt;
    text = trimmedSweepText(start.substr(end - start.data()));
    return number;
}

std::string sweepNumberText(double value)
{
    if (isWholeNumber(value))
        return std::to_string(static_cast<std::int64_t>(value));
    std::array<char, 32> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 12).ptr};
}

std::optional<SweepRange> SweepRange::parse(std::string_view text)
{
    // An einsum's equation may hold dots too, but it has an arrow.
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos || text.find_first_of("'\"({[>") != std::string_view::npos)
        return std::nullopt;
    const auto refusal = [&](const Message& complaint) { return InputError(complaint.arg(text)); };

    std::string plain(text);
    std::erase(plain, '_');
    std::string_view start = std::string_view(plain).substr(0, plain.find(".."));
    std::string_view rest = std::string_view(plain).substr(start.size() + 2);
    const bool hasPoint = start.find('.') != std::string_view::npos;
    const std::optional<double> first = takeSweepNumber(start);
    const bool hasThirdPoint = rest.starts_with('.');
    const std::optional<double> last = takeSweepNumber(rest);
    SweepRange range;
    range.m_multiplies = rest.starts_with('*');
    std::optional<double> step = 1;
    if (range.m_multiplies || rest.starts_with('+')) {
        rest.remove_prefix(1);
        step = takeSweepNumber(rest);
    }
    if (hasThirdPoint || !first || !last || !step || !start.empty() || !rest.empty())
        throw refusal(translate("Sweeps", "'%1' is no range. Write one as 1..8, 8..64+8 or 1..256*2."));
    if (std::abs(*first) >= largestExact || std::abs(*last) >= largestExact)
        throw refusal(translate("Sweeps", "The numbers of the range '%1' are too large."));
    if (*last < *first)
        throw refusal(translate("Sweeps", "The range '%1' runs backwards. Put its smaller end first."));
    if (range.m_multiplies && (*step <= 1 || *first <= 0))
        throw refusal(translate("Sweeps", "The range '%1' never ends: it needs a start above 0 and a factor above 1."));
    if (*step <= 0)
        throw refusal(translate("Sweeps", "The range '%1' never ends: it needs a step above 0."));

    range.m_first = *first;
    range.m_last = *last;
    range.m_step = *step;
    range.m_isWhole = range.m_multiplies && !hasPoint && isWholeNumber(*first);
    return range;
}

double SweepRange::valueAt(double index) const
{
    return m_multiplies ? m_first * std::pow(m_step, index) : m_first + index * m_step;
}

double SweepRange::count() const
{
    const double steps =
        m_multiplies ? (std::log(m_last) - std::log(m_first)) / std::log(m_step) : (m_last - m_first) / m_step;
    // Rounding can put the last member just beyond the end, as in 0.1..0.3+0.1.
    const double nearest = std::round(steps);
    const bool isExact = isWholeNumber(m_first) && isWholeNumber(m_step);
    const double slack = isExact ? 0 : 1e-12 * (std::abs(m_first) + std::abs(m_last));
    return valueAt(nearest) <= m_last + slack ? nearest + 1 : nearest;
}

std::string SweepRange::member(double index) const
{
    const double value = valueAt(index);
    if (!m_multiplies && std::abs(value) < 1e-9 * m_step)
        return "0";
    return sweepNumberText(m_isWhole ? std::round(value) : value);
}

} // namespace layerbench
