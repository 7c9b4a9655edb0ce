/// `layerbench show`: prints saved reports, ours or other tools'.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/inputs.h"
#include "core/report/data/anonymity.h"
#include "core/report/data/sources.h"

namespace layerbench {
namespace {

ExitStatus show(const CommandLine& line)
{
    const OutputFormat format = line.format();
    Report report = reportOf(openReports(line.operands()));
    if (const std::vector<std::size_t> shown = shownBy(line, report); shown.size() < report.results.size())
        report = narrowed(report, shown);
    if (line.has("anonymous"))
        report = withoutNames(std::move(report));
    printResult(printed(report, format));
    printWarnings(report);
    return ExitStatus::Done;
}

} // namespace

Subcommand showCommand()
{
    const Options options = filterOptions() << anonymousOption() << formatOption();
    return {"FILE|FOLDER...", translate("Show", "Prints saved reports, ours or other tools'."), options, show};
}

} // namespace layerbench
