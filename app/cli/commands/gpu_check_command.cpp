/// `layerbench gpu-check`: holds the GPU code to the reference and to bare loops, and writes a file for a bug report.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/worker_options.h"
#include "core/catalog/layers/catalog.h"
#include "core/gpu_check/gpu_check.h"
#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/host/terminal_keys.h"
#include "core/workers/python.h"

#include <QDateTime>

namespace layerbench {
namespace {

GpuCheck gpuCheckOf(const CommandLine& line)
{
    GpuCheck check{.workerFolder = programFolder(),
                   .parts = line.choices("parts", gpuPartNames),
                   .device = line.value("device").toStdString(),
                   .interpreters = line.values("python")};
    std::ranges::for_each(check.interpreters, requireInterpreter);
    if (const std::optional<double> seconds = line.positiveNumber("time-limit"))
        check.timeLimit = std::chrono::duration<double>(std::min(*seconds, 1e7));
    for (const std::string& name : line.list("layers"))
        check.selection.layers.push_back(&findLayer(name));
    if (line.has("shapes"))
        check.selection.shapes = line.choices("shapes", shapeSizeNames);
    if (line.has("passes"))
        check.selection.passes = line.choices("passes", enumNames<Pass>("forward", "backward"));
    check.selection.modes = line.list("modes");
    check.selection.dataTypes = line.list("dtypes");
    return check;
}

ExitStatus runGpuCheck(const CommandLine& line)
{
    GpuCheck check = gpuCheckOf(line);
    const bool isFolder = line.has("folder");
    if (isFolder && line.has("output"))
        throw InputError(translate("GpuCheck", "Give --output or --folder, not both.").text());
    const QString path = isFolder ? line.value("folder")
                         : line.has("output")
                             ? line.value("output")
                             : QDateTime::currentDateTime().toString("'gpu-check-'yyyyMMdd-HHmmss'.zip'");
    if (!isFolder)
        requireNoInput(path, check.interpreters);
    Findings findings(path, isFolder ? Findings::Form::Folder : Findings::Form::Zip,
                      [](const std::string& text) { printResult(text + '\n'); });
    const StopOnSignal stop;
    check.stop = stop.token();
    const GpuOutcome outcome = checkGpu(check, findings);
    printNote(translate("GpuCheck", "For a bug report: %1").arg(path.toStdString()));
    if (stop.token().stop_requested())
        return ExitStatus::Interrupted;
    return outcome == GpuOutcome::Passed    ? ExitStatus::Done
           : outcome == GpuOutcome::Skipped ? ExitStatus::Skipped
                                            : ExitStatus::Fault;
}

} // namespace

Subcommand gpuCheckCommand()
{
    return {
        "",
        translate("GpuCheck", "Checks the results and times on a GPU, and writes one file for a bug report."),
        {{"output", "FILE", translate("GpuCheck", "The zip file to write. By default, one named after the time.")},
         {"folder", "DIR", translate("GpuCheck", "Write the summary and the reports there, in place of a zip file.")},
         {"parts", "A,B", translate("GpuCheck", "layers, cases, race, bare, sanitizer. By default, all.")},
         {"device", "gpu:N", translate("GpuCheck", "By default, the first GPU.")},
         {"time-limit", "SECONDS", translate("GpuCheck", "For all parts together. By default, 510.")},
         {"layers", "A,B", translate("GpuCheck", "For the parts layers and race. By default, all.")},
         {"shapes", "SIZES", translate("GpuCheck", "For the race: small, normal (the default), large.")},
         {"passes", "PASSES", translate("GpuCheck", "For the race: forward (the default), backward.")},
         {"modes", "A,B", translate("GpuCheck", "For the race. By default, each backend's usual mode.")},
         {"dtypes", "A,B", translate("GpuCheck", "For the race: f32 (the default), bf16, f16, tf32.")},
         workerOptions().front()},
        runGpuCheck};
}

} // namespace layerbench
