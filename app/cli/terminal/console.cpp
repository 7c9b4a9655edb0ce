#include "app/cli/terminal/console.h"

#include "core/report/analysis/warnings.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace layerbench {

void printResult(std::string_view text)
{
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw InputError(translate("Console", "Cannot write to the standard output: %1.").arg(std::strerror(errno)));
}

void printNote(std::string_view text)
{
    std::fputs((singleLine(text) + '\n').c_str(), stderr);
}

void printWarning(std::string_view text)
{
    printNote(translate("Console", "Warning: %1").arg(text));
}

void printError(std::string_view text)
{
    printNote(Message("layerbench: %1").arg(text));
}

void printWarnings(const Report& report)
{
    for (const Reason& warning : warningsOf(report))
        printWarning(reasonText(warning));
}

ExitStatus statusOf(const Report& report)
{
    if (report.hasFault())
        return ExitStatus::Fault;
    const auto isCheckedOrTimed = [](const Result& each) {
        return each.status == Status::Ok && (each.plannedRounds > 0 || !each.isUnchecked());
    };
    if (std::ranges::any_of(report.results, isCheckedOrTimed))
        return ExitStatus::Done;
    if (std::ranges::count(report.results, Status::Ok, &Result::status) > 0)
        printError(translate("Run", "Nothing could be checked.").text());
    else
        printError(translate("Run", "Nothing could run. %1")
                       .arg(report.results.empty() ? "" : reasonText(report.results[0].reason)));
    return ExitStatus::Fault;
}

} // namespace layerbench
