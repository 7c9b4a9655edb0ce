/// `layerbench artifacts`: measures a selection, and writes all that repeats it.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/selection_options.h"
#include "app/cli/options/worker_options.h"
#include "app/cli/terminal/progress_line.h"
#include "core/artifacts/artifact_writer.h"
#include "core/artifacts/input_files.h"
#include "core/host/terminal_keys.h"
#include "core/planning/plan.h"
#include "core/text/json.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

ExitStatus listArtifacts(const ArtifactLayout& layout, OutputFormat format)
{
    Sheet sheet{{{translate("Artifacts", "Path").text()}, {translate("Artifacts", "Size").text(), CellKind::Number}}};
    Json files = Json::array();
    std::int64_t total = 0;
    for (const ArtifactFile& file : layout.files()) {
        const std::string path = (layout.root + u'/' + file.path).toStdString();
        const std::string size =
            format == OutputFormat::Csv ? std::to_string(file.bytes) : byteText(static_cast<double>(file.bytes));
        sheet.rows.push_back({{path}, {file.bytes > 0 ? size : ""}});
        files.push_back({{"path", path}, {"bytes", file.bytes > 0 ? Json(file.bytes) : Json()}});
        total += file.bytes;
    }
    const std::string summary = translate("Artifacts", "Total size: about %1 in %2 files. Collisions: %3.")
                                    .arg(byteText(static_cast<double>(total)), files.size(), layout.collisions.size());
    if (format == OutputFormat::Json) {
        printResult(jsonText({{"dir", layout.root.toStdString()},
                              {"files", files},
                              {"total_bytes", total},
                              {"collisions", layout.collisions}}) +
                    '\n');
    } else {
        printResult(sheetText(sheet, format) +
                    (format == OutputFormat::Csv ? "" : '\n' + paragraphText(summary, format)));
    }
    std::ranges::for_each(layout.collisions, printError);
    return layout.collisions.empty() ? ExitStatus::Done : ExitStatus::BadInput;
}

ExitStatus writeArtifacts(const CommandLine& line)
{
    const OutputFormat format = line.format();
    const WorkerLimits limits = limitsOf(line);
    const Selection selection = selectionOf(line);
    for (const FileSweep& sweep : selection.files)
        refuseArtifactsOf(sweep.file.kind, sweep.file.title());
    const StopOnSignal stop;
    suspension::install();
    Workers workers = workersOf(line, pythonBackendsAmong(selection.backends, line.has("python")), stop.token());
    workers.models = selection.models;
    if (stop.token().stop_requested())
        return ExitStatus::Interrupted;
    Report report = planRun(selection, workers);
    const ArtifactLayout layout =
        layOutArtifacts(line.has("dir") ? line.value("dir") : defaultArtifactRoot(), report, workers.models);
    if (layout.folders.empty())
        return statusOf(report);
    requireNoInput(layout, filesNamedBy(line) + filesOf(workers));
    if (line.has("dry-run"))
        return listArtifacts(layout, format);

    const auto writer = std::make_shared<ArtifactWriter>(layout, report);
    report = runWithProgress(std::move(report), workers, {.limits = limits, .stop = stop.token(), .hooks = writer});
    printResult(printed(report, format));
    printWarnings(report);
    printNote(translate("Artifacts", "The artifacts are in %1").arg(layout.root.toStdString()));
    return stop.token().stop_requested() ? ExitStatus::Interrupted : statusOf(report);
}

} // namespace

Subcommand artifactsCommand()
{
    Options options = selectionOptions();
    options.removeIf(
        [](const Option& option) { return QStringList{"save-suite", "param", "dim", "input"}.contains(option.name); });
    options << workerOptions() << limitOptions()
            << Option{"dir", "DIR",
                      translate("Artifacts", "By default TEST_UNDECLARED_OUTPUTS_DIR, else TEST_TMPDIR, else a new "
                                             "private folder under the system's temporary one.")}
            << Option{"dry-run", nullptr,
                      translate("Artifacts", "List the paths, their total size and any collisions. Writes nothing.")}
            << formatOption();
    return {"", translate("Artifacts", "Measures, and writes each case's tensors, results and plans to a folder."),
            options, writeArtifacts};
}

} // namespace layerbench
