/// `layerbench coverage`: checks every layer's small shape, and prints how each backend runs it.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/selection_options.h"
#include "app/cli/options/worker_options.h"
#include "app/cli/terminal/progress_line.h"
#include "core/catalog/layers/catalog.h"
#include "core/host/terminal_keys.h"
#include "core/planning/plan.h"
#include "core/report/analysis/coverage.h"

namespace layerbench {
namespace {

Selection coverageSelectionOf(const CommandLine& line)
{
    Selection selection = coverageSelection();
    if (line.has("layers"))
        selection.layers.clear();
    for (const std::string& name : line.list("layers"))
        selection.layers.push_back(&findLayer(name));
    if (line.has("passes"))
        selection.passes = line.choices("passes", enumNames<Pass>("forward", "backward"));
    selection.backends = line.list("backends");
    selection.devices = line.list("devices");
    selection.modes = line.list("modes");
    selection.dataTypes = line.list("dtypes");
    return selection;
}

ExitStatus printCoverage(const CommandLine& line)
{
    const OutputFormat format = line.format();
    Selection selection = coverageSelectionOf(line);
    const StopOnSignal stop;
    suspension::install();
    const Workers workers = workersOf(line, pythonBackendsAmong(selection.backends, line.has("python")), stop.token());
    if (stop.token().stop_requested())
        return ExitStatus::Interrupted;
    // Unlike a run, this is asked in order to learn what is missing, so those that cannot run say why.
    if (selection.backends.empty())
        selection.backends = workers.names();

    const Report report = runWithProgress(planRun(selection, workers), workers, {.stop = stop.token()});
    const Coverage coverage = coverageOf(report);
    printResult(printed(coverage, format));
    if (format == OutputFormat::Csv)
        std::ranges::for_each(coverage.notes(), printNote);
    warnOfUnusedChoices(selection, report);
    if (stop.token().stop_requested())
        return ExitStatus::Interrupted;
    const bool anyPassed =
        std::ranges::any_of(report.results, [](const Result& each) { return supportOf(each) <= Support::HostLoop; });
    if (!anyPassed && !report.hasFault())
        printError(translate("Run", "Nothing could be checked.").text());
    return anyPassed && !report.hasFault() ? ExitStatus::Done : ExitStatus::Fault;
}

} // namespace

Subcommand coverageCommand()
{
    Options options{{"backends", "A,B",
                     Message(translate("Coverage", "%1. By default, those that need no Python.")
                                 .arg(listOfNames(backendIds(), translate("Lists", "%1, %2"))))},
                    {"layers", "A,B", translate("Coverage", "By default, all.")},
                    {"passes", "PASSES", translate("Coverage", "forward, backward. By default, both.")}};
    std::ranges::copy_if(selectionOptions(), std::back_inserter(options), [](const Option& option) {
        const std::string_view name = option.name;
        return name == "devices" || name == "modes" || name == "dtypes";
    });
    options << workerOptions() << formatOption();
    return {"", translate("Coverage", "Checks every layer, and prints how each backend runs it."), options,
            printCoverage};
}

} // namespace layerbench
