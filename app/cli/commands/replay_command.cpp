/// `layerbench replay`: runs a folder of artifacts again, checks the outputs and compares the times.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/selection_options.h"
#include "app/cli/options/worker_options.h"
#include "app/cli/terminal/progress_line.h"
#include "core/artifacts/input_files.h"
#include "core/artifacts/replay.h"
#include "core/compare/comparison_text.h"
#include "core/compare/differences.h"
#include "core/host/files.h"
#include "core/host/terminal_keys.h"
#include "core/planning/flagfile.h"
#include "core/planning/plan.h"
#include "core/planning/selection/command_text.h"
#include "core/report/data/sources.h"
#include "core/report/files/report_json.h"

#include <QDir>

namespace layerbench {
namespace {

struct Measurement
{
    QString folder;
    Selection selection;
    Result stored;
    QStringList namedFiles; ///< by its flagfile
};

std::vector<Measurement> measurementsIn(const QString& root)
{
    std::vector<Measurement> all;
    for (const QString& folder : contenderFoldersIn(root)) {
        const QStringList words = readFlagfile(folder + "/flagfile");
        try {
            const CommandLine flags(selectionOptions(), words);
            all.push_back({.folder = folder, .selection = selectionOf(flags), .namedFiles = filesNamedBy(flags)});
        } catch (const InputError& error) {
            failToRead(folder + "/flagfile", error.what());
        }
        all.back().stored = storedResultIn(folder);
    }
    return all;
}

QStringList filesReadBy(const std::vector<Measurement>& measurements)
{
    QStringList files;
    QStringList folders;
    for (const Measurement& each : measurements) {
        files << each.namedFiles;
        folders << each.folder;
    }
    return files + artifactsAround(folders);
}

/// One run for all, so that the contenders of a case take turns as they did.
Report planReplay(const std::vector<Measurement>& measurements, Workers& workers, Replay& replay)
{
    std::optional<Report> whole;
    for (const Measurement& each : measurements) {
        Report own = planRun(each.selection, workers);
        if (own.results.size() != 1 || own.results[0].caseText != each.stored.caseText ||
            own.results[0].pass != each.stored.pass)
            failToRead(each.folder + "/flagfile",
                       translate("Replay", "It must name just the measurement of its folder.").text());
        if (whole && whole->cache != own.cache)
            failToRead(
                each.folder,
                translate("Replay", "Its caches were not as the others' were. Replay its case's folder alone.").text());
        Result result = own.results[0];
        if (BackendId::of(each.stored.contender.backend).withoutCopy() == result.contender.backend)
            result.contender.backend = each.stored.contender.backend;
        std::ranges::copy(each.selection.models, std::back_inserter(workers.models));
        replay.add(each.folder, result, parseCase(result.caseText, workers.models));
        if (!whole) {
            whole = own;
            whole->results.clear();
        }
        whole->results.push_back(std::move(result));
        whole->backends.merge(own.backends);
        whole->machine.gpus.merge(own.machine.gpus);
        whole->cpus = std::max(whole->cpus, own.cpus);
    }
    return std::move(whole.value());
}

ExitStatus replayFolder(const CommandLine& line)
{
    const OutputFormat format = line.format();
    const WorkerLimits limits = limitsOf(line);
    if (line.operands().size() != 1)
        throw InputError(translate("Replay", "Name one folder of artifacts.").text());
    if (line.has("output"))
        requireWritable(line.value("output"));
    const QString root = line.operands().front();
    const std::vector<Measurement> measurements = measurementsIn(root);
    Report stored{.name = "stored"};
    std::vector<std::string> backends;
    for (const Measurement& each : measurements) {
        stored.results.push_back(each.stored);
        std::ranges::copy(each.selection.backends, std::back_inserter(backends));
    }

    const StopOnSignal stop;
    suspension::install();
    Workers workers = workersOf(line, pythonBackendsAmong(backends, false), stop.token());
    if (stop.token().stop_requested())
        return ExitStatus::Interrupted;
    if (line.has("output"))
        requireNoInput(line.value("output"), filesNamedBy(line) + filesOf(workers) + filesReadBy(measurements));
    for (BackendInfo& backend : workers.backends)
        backend.isOutside = false; // it runs where a flagfile names it
    const auto replay = std::make_shared<Replay>();
    Report report = planReplay(measurements, workers, *replay);
    report.command = "layerbench replay " + shellQuoted(QDir(root).dirName().toStdString());
    report = runWithProgress(std::move(report), workers, {.limits = limits, .stop = stop.token(), .hooks = replay});

    Report replayed = report;
    replayed.name = "replay";
    const Report both = combined({stored, replayed});
    const ReportComparison comparison = compareSources(both, both.allIndices(), {}, Matching::ByContender);
    const bool compares = !comparison.others.empty() && !comparison.others[0].matches.empty();
    if (compares)
        report.unknownKeys =
            "{\"comparison\":" + inEnglish([&] { return printed(both, comparison, OutputFormat::Json); }) + '}';
    // The file comes first, since a reader of stdout may have gone. The results are printed even if it fails.
    std::optional<InputError> unsaved;
    try {
        if (line.has("output"))
            writeFile(line.value("output"), reportText(report));
    } catch (const InputError& error) {
        unsaved = error;
    }
    printResult(printed(report, format));
    if (compares && format != OutputFormat::Json && format != OutputFormat::Csv)
        printResult('\n' + sheetText(matchesSheet(both, comparison), format) + '\n' +
                    paragraphText(comparisonSentence(comparison, comparison.others[0]), format));
    printWarnings(report);
    if (compares)
        std::ranges::for_each(comparisonWarnings(both), printWarning);
    if (unsaved)
        throw InputError(*unsaved);
    return stop.token().stop_requested() ? ExitStatus::Interrupted : statusOf(report);
}

} // namespace

Subcommand replayCommand()
{
    const Option output{"output", "FILE", translate("Run", "Save the report as JSON.")};
    return {"DIR", translate("Replay", "Reruns a folder of artifacts, checks the outputs and compares the times."),
            workerOptions() << limitOptions() << output << formatOption(), replayFolder};
}

} // namespace layerbench
