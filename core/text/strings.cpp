#include "core/text/strings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace layerbench {
namespace {

template <typename... Format>
std::string printed(double value, Format... format)
{
    std::array<char, 400> buffer{}; // the largest double has 309 digits
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, format...).ptr};
}

} // namespace

std::string lowerCase(std::string_view text)
{
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z')
            letter += 'a' - 'A';
    }
    return result;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string result;
    for (const std::string& part : parts) {
        if (&part != parts.data())
            result += separator;
        result += part;
    }
    return result;
}

std::string numberText(double value)
{
    return printed(value);
}

std::string roundedText(double value)
{
    if (value == 0 || !std::isfinite(value))
        return printed(value);
    // The factor moves 9.996, which rounds to 10.0, into the next decade.
    const int exponent = static_cast<int>(std::floor(std::log10(std::abs(value) / 0.9995)));
    return printed(value, std::chars_format::fixed, std::clamp(2 - exponent, 0, 12));
}

std::string byteText(double bytes)
{
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return (unit == 0 ? numberText(std::round(bytes)) : roundedText(bytes)) + ' ' + units.at(unit);
}

std::string scientificText(double value)
{
    return value == 0 ? "0" : printed(value, std::chars_format::scientific, 1);
}

std::string singleLine(std::string_view text)
{
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const bool twoByteControl =
            byte == 0xc2 && i + 1 < text.size() && (static_cast<unsigned char>(text[i + 1]) & 0xe0) == 0x80;
        result += byte < 0x20 || byte == 0x7f || twoByteControl ? ' ' : text[i];
        if (twoByteControl)
            ++i;
    }
    return result;
}

std::size_t terminalWidth(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> wideRanges{
        {{"\u2E80", "\uA4CF"}, {"\uAC00", "\uD7A3"}, {"\uF900", "\uFAFF"}, {"\uFF01", "\uFF60"}}};
    std::size_t width = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::string_view character = text.substr(i, 3); // UTF-8 sorts as its code points do
        const auto holdsIt = [&](const auto& range) { return range.first <= character && character <= range.second; };
        if ((static_cast<unsigned char>(text[i]) & 0xc0) != 0x80)
            width += std::ranges::any_of(wideRanges, holdsIt) ? 2 : 1;
    }
    return width;
}

std::string plainWord(std::string_view text, char separator, std::size_t longest)
{
    std::string word;
    for (const char character : text) {
        const char lower = static_cast<char>(character | 0x20);
        if ((lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9'))
            word += character;
        else if (!word.empty() && word.back() != separator)
            word += separator;
    }
    word.resize(std::min(word.size(), longest));
    return word.ends_with(separator) ? word.substr(0, word.size() - 1) : word;
}

std::string shortHash(std::string_view text)
{
    std::uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (const char character : text)
        hash = (hash ^ static_cast<unsigned char>(character)) * 0x100000001b3;
    hash ^= hash >> 32;
    std::string digits;
    for (int shift = 44; shift >= 0; shift -= 4)
        digits += "0123456789abcdef"[(hash >> shift) % 16];
    return digits;
}

} // namespace layerbench
