/// `layerbench history`: finds the steps in a series of reports.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/history_input.h"
#include "core/history/history_text.h"
#include "core/history/machine_register.h"

namespace layerbench {
namespace {

ExitStatus printHistory(const CommandLine& line)
{
    const OutputFormat format = line.format();
    Opened opened = openReports(line.operands());
    const std::vector<std::string> files = filesOfSources(opened);
    Report report = reportOf(std::move(opened));
    const std::vector<std::size_t> shown = shownBy(line, report);
    const std::string against = historyAxisOf(line, report, files);
    if (line.has("anonymous"))
        report = withNumberedHosts(std::move(report));
    const auto text = [&] {
        const History history = historyOf(report, shown, against);
        if (history.lines.empty())
            throw InputError(translate("History", "None of these results can stand in a history.").text());
        return printed(report, history, format);
    };
    printResult(format == OutputFormat::Json || format == OutputFormat::Csv ? inEnglish(text) : text());
    return ExitStatus::Done;
}

} // namespace

Subcommand historyCommand()
{
    Options options{{"against", "TAG",
                     translate("History", "What orders the reports: date (the default), or a tag such as version.")}};
    options << filterOptions() << anonymousOption() << formatOption();
    return {"FILE|FOLDER...", translate("History", "Finds where a series of reports got slower or faster."), options,
            printHistory};
}

} // namespace layerbench
