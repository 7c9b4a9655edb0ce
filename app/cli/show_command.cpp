/// `layerbench show`: prints a saved report.
#include "app/cli/subcommands.h"
#include "core/run/journal.h"

namespace layerbench {
namespace {

ExitStatus show(const CommandLine& line)
{
    if (line.operands().size() != 1)
        throw InputError(translate("Show", "Name one report to show.").text());
    const OutputFormat format = line.format();
    const Report report = loadReport(line.operands().front());
    printResult(printed(report, format));
    printWarnings(report);
    return ExitStatus::Done;
}

} // namespace

Subcommand showCommand()
{
    return {"FILE", translate("Show", "Prints a saved report or journal."), {formatOption()}, show};
}

} // namespace layerbench
