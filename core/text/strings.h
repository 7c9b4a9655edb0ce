/// Small string helpers that ignore the locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace layerbench {

std::string lowerCase(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The shortest text that reads back as the same number.
std::string numberText(double value);

/// Three significant digits without an exponent: 0.00123, 1.50, 12.3, 1235.
std::string roundedText(double value);

/// 1.50 MiB.
std::string byteText(double bytes);

/// Two significant digits with an exponent: 2.1e-07.
std::string scientificText(double value);

/// Control characters become spaces, so that text from a file cannot steer a terminal or break a line.
std::string singleLine(std::string_view text);

/// The columns that UTF-8 text takes in a terminal, where an East Asian character takes two.
std::size_t terminalWidth(std::string_view text);

/// Only ASCII letters and digits, with one separator for each run of other characters, and so many at most.
std::string plainWord(std::string_view text, char separator, std::size_t longest);

/// Twelve hexadecimal digits that tell texts apart, the same on every machine. It does not resist forgery.
std::string shortHash(std::string_view text);

} // namespace layerbench
