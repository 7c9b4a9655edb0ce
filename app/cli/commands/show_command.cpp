/// `layerbench show`: prints saved reports, ours or other tools'.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/inputs.h"
#include "app/cli/options/variant_options.h"
#include "core/host/files.h"
#include "core/report/data/anonymity.h"
#include "core/report/data/sources.h"
#include "core/report/explanations/trace.h"

namespace layerbench {
namespace {

ExitStatus show(const CommandLine& line)
{
    const OutputFormat format = line.format();
    Opened opened = openReports(line.operands());
    const QStringList inputs = line.operands() + opened.files;
    Report report = reportOf(std::move(opened));
    if (const std::vector<std::size_t> shown = shownBy(line, report); shown.size() < report.results.size())
        report = narrowed(report, shown);
    if (line.has("anonymous"))
        report = withoutNames(std::move(report));
    if (line.has("trace")) {
        requireNoInput(line.value("trace"), inputs);
        writeFile(line.value("trace"), traceText(report, report.allIndices()));
    }
    printResult(printed(report, format));
    printWarnings(report);
    return ExitStatus::Done;
}

} // namespace

Subcommand showCommand()
{
    const Options options = filterOptions() << traceOption() << anonymousOption() << formatOption();
    return {"FILE|FOLDER...", translate("Show", "Prints saved reports, ours or other tools'."), options, show};
}

} // namespace layerbench
