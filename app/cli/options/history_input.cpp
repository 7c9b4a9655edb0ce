#include "app/cli/options/history_input.h"

#include "app/cli/terminal/console.h"
#include "core/history/history_text.h"
#include "core/text/strings.h"

#include <QDir>

namespace layerbench {
namespace {

std::string historyAxisNamed(const std::string& typed, const Report& report)
{
    const std::vector<std::string> axes = historyAxes(report);
    if (typed.empty() || std::ranges::count(axes, typed) > 0)
        return typed.empty() ? axes.front() : typed;
    return axes[findName(typed, axes, translate("History", "No report has the tag '%1'."))];
}

} // namespace

std::vector<std::string> filesOfSources(const Opened& opened)
{
    std::vector<std::string> files;
    for (const OpenedSource& source : opened.sources) {
        const QString path = source.paths.size() == 1 ? QDir().relativeFilePath(source.paths.front()) : QString();
        if (path.isEmpty())
            files.push_back(source.report.name);
        else
            files.push_back((path.startsWith("..") ? source.paths.front() : path).toStdString());
    }
    return files;
}

std::string historyAxisOf(const CommandLine& line, const Report& report, const std::vector<std::string>& files)
{
    std::string against = historyAxisNamed(line.value("against").toStdString(), report);
    const std::span<const Report> sources = report.sources.empty() ? std::span(&report, 1) : report.sources;
    const std::vector<const Report*> unplaced = sourcesWithout(report, against);
    for (const Report* source : unplaced)
        printWarning(leftOutSentence(against, files.at(source - sources.data())));
    for (std::size_t index = 0; index < sources.size(); ++index) {
        for (const Reason& warning : sources[index].warnings) {
            if (warning.code == reasons::cutShort || warning.code == reasons::badRecord)
                printWarning(Message("%1: %2").arg(files[index], reasonText(warning)));
        }
    }
    if (unplaced.size() == sources.size() && timelineOf(report, report.allIndices(), against).results.empty()) {
        throw InputError(translate("History",
                                   "No report has a date. Name a tag with --against. For a tool that records "
                                   "neither, put the date into each file's name: 2026-03-14.json.")
                             .text());
    }
    return against;
}

} // namespace layerbench
