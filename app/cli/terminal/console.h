/// What the program tells a terminal or a script: results on stdout, all else on stderr, and an exit status.
#pragma once

#include <string_view>

namespace layerbench {

struct Report;

enum class ExitStatus { Done = 0, Fault = 1, BadInput = 2, Skipped = 77, Interrupted = 130 };

/// Throws InputError when the text does not arrive, as on a full disk.
void printResult(std::string_view text);

/// One line each.
void printNote(std::string_view text);
void printWarning(std::string_view text);
void printError(std::string_view text);

void printWarnings(const Report& report);

/// Says why, where nothing could run or be checked.
ExitStatus statusOf(const Report& report);

} // namespace layerbench
