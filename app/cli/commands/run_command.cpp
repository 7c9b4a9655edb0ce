/// `layerbench run`: measures a selection, or finishes a run.
#include "app/cli/commands/run_files.h"
#include "app/cli/commands/run_on_sites.h"
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/inputs.h"
#include "app/cli/options/selection_options.h"
#include "app/cli/options/site_options.h"
#include "app/cli/options/variant_options.h"
#include "app/cli/options/worker_options.h"
#include "app/cli/terminal/progress_line.h"
#include "core/artifacts/input_files.h"
#include "core/compare/comparison_text.h"
#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/host/terminal_keys.h"
#include "core/planning/plan.h"
#include "core/planning/selection/spelling.h"
#include "core/planning/selection/suites.h"
#include "core/planning/workloads/memory_estimate.h"
#include "core/report/data/anonymity.h"
#include "core/report/data/labels.h"
#include "core/report/data/sources.h"
#include "core/report/explanations/trace.h"
#include "core/report/explanations/variant_gate.h"
#include "core/run/continuation.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

void warnOfWhatFunctionsLeaveOut(const Selection& selection, const Report& report)
{
    if (selection.hasLayers() || selection.hasUsersModel())
        return;
    for (const std::string& name : selection.backends) {
        const auto isItsResult = [&](const Result& result) {
            return BackendId::of(result.contender.backend).library == BackendId::of(lowerCase(name)).library;
        };
        if (std::ranges::none_of(report.results, isItsResult))
            printWarning(translate("Run", "'%1' runs no functions, so it is left out.").arg(name));
    }
    if (std::ranges::any_of(selection.passes, [](Pass pass) { return pass != Pass::Forward; }))
        printWarning(translate("Run", "--passes applies to layers. A function is timed as it is written.").text());
}

Report plannedReport(const CommandLine& line, const Selection& selection, const Workers& workers)
{
    Report report = planRun(selection, workers);
    warnOfWhatFunctionsLeaveOut(selection, report);
    for (const BackendInfo& backend : workers.backends) {
        if (line.has("python") && selection.backends.empty() && needsPython(backend.name) && backend.obstacle)
            printNote(backendTitle(backend.name) + ": " + reasonText(backend.obstacle->reason));
    }
    warnOfUnusedChoices(selection, report);
    return report;
}

void requireOutputsApart(const CommandLine& line, const RunFiles& files, const QStringList& inputs)
{
    files.requireApartFrom(inputs);
    const QString suite = line.value("save-suite");
    const QString output = line.value("output");
    requireNoInput(suite, inputs);
    if (!output.isEmpty() && (isSameFile(suite, output) || isSameFile(suite, journalBeside(output))))
        throw InputError(translate("Run", "--save-suite and --output name the same file.").text());
    if (const QString trace = line.value("trace"); !trace.isEmpty()) {
        requireNoInput(trace, inputs);
        if (std::ranges::any_of(QStringList{output, journalBeside(output), suite, line.value("resume")},
                                [&](const QString& other) { return !other.isEmpty() && isSameFile(trace, other); }))
            throw InputError(translate("Run", "--trace names a file that the run uses for something else.").text());
        requireWritable(trace);
    }
}

/// Each machine's race has a gate of its own.
ExitStatus statusWithGate(const Report& report)
{
    bool passes = true;
    for (const Report& part : separated(report)) {
        const std::optional<VariantGate> gate = variantGateOf(part);
        if (!gate || gate->passes())
            continue;
        passes = false;
        for (const std::string& sentence : failureSentences(part, *gate))
            printError(report.sources.empty() ? sentence : part.name + ": " + sentence);
    }
    return passes ? statusOf(report) : ExitStatus::Fault;
}

void saveAsSuite(const CommandLine& line, const Selection& selection)
{
    const QString path = line.value("save-suite");
    saveSuite(path, selection);
    printNote(translate("Run", "Saved the suite %1.").arg(path.toStdString()));
    if (!selection.files.empty())
        printWarning(
            translate("Run", "A suite names no files, so the functions, modules and ONNX files are not in it.").text());
}

Report resumedReport(const CommandLine& line, const RunFiles& files)
{
    for (const Option& option : selectionOptions() + variantOptions()) {
        if (line.has(option.name) && !QStringList{"model", "versus", "input", "input-shape"}.contains(option.name))
            throw InputError(
                translate("Run", "--%1 cannot go with --resume: the run keeps its selection.").arg(option.name));
    }
    return files.resumedReport();
}

std::vector<std::string> wantedPythonBackends(const CommandLine& line, const Selection& selection,
                                              const std::optional<Report>& resumed)
{
    std::vector<std::string> named = line.list("backends");
    if (resumed) {
        for (const Result& result : resumed->results)
            named.push_back(result.contender.backend);
    }
    return pythonBackendsFor(selection, named, line.has("python"));
}

/// Of a run on several machines, the table ends with their comparison.
void printResults(const Report& report, OutputFormat format)
{
    printResult(printed(report, format));
    if (format == OutputFormat::Table && !report.sources.empty()) {
        if (const Report sides = combined(separated(report)); !sides.sources.empty())
            printResult('\n' +
                        printed(sides, compareSources(sides, sides.allIndices(), {}, Matching::Automatic), format));
    }
    printWarnings(report);
}

ExitStatus saveAndPrint(Report report, const CommandLine& line, RunFiles& files, const std::stop_token& stop)
{
    if (line.has("anonymous"))
        report = withoutNames(std::move(report));

    // The file comes first, since a reader of stdout may have gone. The results are printed even if it fails.
    std::optional<InputError> unsaved;
    try {
        files.finish(report);
    } catch (const InputError& error) {
        unsaved = error;
    }
    printResults(report, line.format());
    if (unsaved)
        throw InputError(*unsaved);
    if (stop.stop_requested())
        return ExitStatus::Interrupted;
    if (line.has("trace"))
        writeFile(line.value("trace"), traceText(report, report.allIndices()));
    return statusWithGate(report);
}

ExitStatus runElsewhere(const CommandLine& line, SiteRun run, RunFiles& files, const std::stop_token& stop)
{
    Workers own{programFolder()};
    std::ranges::transform(run.selection.files, std::back_inserter(own.files), &FileSweep::file);
    requireOutputsApart(line, files, filesNamedBy(withVariantsAsFlags(line)) + filesOf(own));
    requirePlausible(run);
    if (line.has("save-suite"))
        saveAsSuite(line, run.selection);
    if (line.has("dry-run")) {
        for (const Site& site : run.sites)
            printResult(commandsText(site));
        return ExitStatus::Done;
    }
    run.plan = [&](const Workers& workers) { return plannedReport(line, run.selection, workers); };
    JointOutcome outcome = runOnSites(run, files, stop);
    const ExitStatus failure = outcome.badInputs == std::ssize(run.sites) ? ExitStatus::BadInput : ExitStatus::Fault;
    if (outcome.report.results.empty())
        return stop.stop_requested() ? ExitStatus::Interrupted : failure;
    const bool isUnfinished = outcome.report.isUnfinished();
    const ExitStatus status = saveAndPrint(std::move(outcome.report), line, files, stop);
    return (outcome.failures > 0 || isUnfinished) && status != ExitStatus::Interrupted ? failure : status;
}

ExitStatus run(const CommandLine& line)
{
    const OutputFormat format = line.format();
    const WorkerLimits limits = limitsOf(line);
    const Selection selection = selectionWithVariants(line);
    std::vector<Site> sites = sitesOf(line);
    RunFiles files(line.value("output"), line.value("resume"),
                   sites.empty() && !line.has("host") ? "" : siteFlagsText(line));

    const StopOnSignal stop;
    suspension::install();
    std::optional<Report> resumed = line.has("resume") ? std::optional(resumedReport(line, files)) : std::nullopt;
    if (sites.empty() && line.has("host") && resumed && !resumed->sources.empty()) // only `local` has work left
        sites.push_back({.sources = workerSourcesOf(line)});
    if (!sites.empty())
        return runElsewhere(line, {sites, selection, resumed, limits}, files, stop.token());
    Workers workers = workersOf(line, wantedPythonBackends(line, selection, resumed), stop.token(),
                                std::min(limits.time, discoveryTimeLimit));
    std::ranges::transform(selection.files, std::back_inserter(workers.files), &FileSweep::file);
    workers.models = selection.models;
    if (stop.token().stop_requested())
        return ExitStatus::Interrupted;
    requireOutputsApart(line, files, filesNamedBy(withVariantsAsFlags(line)) + filesOf(workers));
    if (resumed)
        planResumption(*resumed, workers);
    Report report = resumed ? std::move(*resumed) : plannedReport(line, selection, workers);
    if (line.has("save-suite"))
        saveAsSuite(line, selection);
    if (line.has("dry-run")) {
        const Report shown = withRefusals(line.has("anonymous") ? withoutNames(report) : report, limits.memoryBytes);
        printResult(printed(shown, format));
        printNote(planSummary(shown));
        return statusOf(report);
    }

    Journal* journal = files.startJournal(report);
    report = runWithProgress(std::move(report), workers, {.limits = limits, .stop = stop.token(), .journal = journal});
    return saveAndPrint(std::move(report), line, files, stop.token());
}

} // namespace

Subcommand runCommand()
{
    Options options = selectionOptions() + variantOptions() + siteOptions() + workerOptions() + limitOptions();
    options += Options{
        {"function", "FILE.py:NAME",
         translate("Run", "Time a Python function of your own on Keras's frameworks. May be repeated.")},
        {"dry-run", nullptr,
         translate("Run", "List what would be measured and how long that takes, or with --host and --slurm the "
                          "commands. Writes no report.")},
        {"flagfile", "FILE", translate("Run", "Take the selection from a file with a flag on each line.")},
        {"resume", "FILE", translate("Run", "Finish a stopped or killed run, given its report or journal.")},
        {"output", "FILE", translate("Run", "Save the report as JSON.")},
        traceOption(),
        anonymousOption(),
        formatOption(),
    };
    return {"", translate("Run", "Checks and times layers on backends, and prints who is fastest."), options, run};
}

} // namespace layerbench
