/// `layerbench compare`: sets reports against a baseline, and gates on the outcome.
#include "app/cli/inputs.h"
#include "app/cli/subcommands.h"
#include "core/compare/comparison_text.h"
#include "core/compare/differences.h"
#include "core/report/anonymity.h"
#include "core/report/sources.h"

#include <QDir>

#include <cmath>

namespace layerbench {
namespace {

/// All that one operand holds is one side. Its first report speaks for the machine.
Report sideOf(const QString& path)
{
    std::vector<Report> reports = openReports({path});
    Report side = std::move(reports.front());
    for (Report& report : std::span(reports).subspan(1)) {
        if (report.machine.processor != side.machine.processor || report.machine.gpus != side.machine.gpus)
            side.warn({"mixed_machines",
                       translate("Compare", "The reports on this side are from different machines.").text()});
        std::ranges::move(report.results, std::back_inserter(side.results));
        std::ranges::move(report.warnings, std::back_inserter(side.warnings));
        side.name = QDir(QDir(path).absolutePath()).dirName().toStdString();
    }
    return side;
}

Report sidesOf(const QStringList& paths)
{
    std::vector<Report> sides(paths.size());
    std::ranges::transform(paths, sides.begin(), sideOf);
    std::vector<std::string> shortNames(sides.size());
    std::ranges::transform(sides, shortNames.begin(), &Report::name);
    std::vector<std::string> names;
    for (Report& side : sides) {
        const bool isAmbiguous = std::ranges::count(shortNames, side.name) > 1;
        side.name = unusedName(isAmbiguous ? paths[std::ssize(names)].toStdString() : side.name, names);
        names.push_back(side.name);
    }
    return combined(std::move(sides));
}

std::optional<double> allowedPercent(const CommandLine& line)
{
    if (!line.has("fail-if-slower"))
        return std::nullopt;
    const QString text = line.value("fail-if-slower");
    bool isNumber = false;
    const double percent = (text.endsWith(u'%') ? text.chopped(1) : text).toDouble(&isNumber);
    if (!isNumber || !std::isfinite(percent) || percent < 0)
        throw InputError(translate("Compare", "--fail-if-slower needs a percentage of 0 or more, not '%1'.")
                             .arg(text.toStdString()));
    return percent;
}

ExitStatus compare(const CommandLine& line)
{
    const OutputFormat format = line.format();
    const std::optional<double> percent = allowedPercent(line);
    const Matching matching = line.choice("match", matchingNames).value_or(Matching::Automatic);
    if (line.operands().size() < 2)
        throw InputError(
            translate("Compare", "Name the baseline's report, and at least one to compare with it.").text());
    Report report = sidesOf(line.operands());
    if (line.has("anonymous"))
        report = withoutNames(std::move(report));

    const ReportComparison comparison = compareSources(report, shownBy(line, report), {}, matching);
    printResult(printed(report, comparison, format));
    printWarnings(report);
    std::ranges::for_each(comparisonWarnings(report), printWarning);
    const std::vector<std::string> causes =
        percent ? regressions(report, comparison, *percent) : std::vector<std::string>();
    std::ranges::for_each(causes, printError);
    return causes.empty() ? ExitStatus::Done : ExitStatus::Fault;
}

} // namespace

Subcommand compareCommand()
{
    std::vector<Option> options{
        {"fail-if-slower", "PERCENT",
         translate("Compare", "Exit with 1 if a case is slower by more than this and its interval, if it has one, "
                              "excludes 1; if a case that ran in the baseline has failed; or if nothing matches.")},
        {"match", "WAY",
         translate("Compare", "contender, best, or auto (the default): best against best if no contender matches.")}};
    std::ranges::copy(filterOptions(), std::back_inserter(options));
    options.insert(options.end(), {anonymousOption(), formatOption()});
    return {"BASE OTHER...", translate("Compare", "Compares reports or folders with a baseline."), options, compare};
}

} // namespace layerbench
