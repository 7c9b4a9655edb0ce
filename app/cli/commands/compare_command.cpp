/// `layerbench compare`: sets reports against a baseline, and gates on the outcome.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/inputs.h"
#include "app/cli/options/variant_options.h"
#include "core/compare/comparison_json.h"
#include "core/compare/comparison_text.h"
#include "core/compare/differences.h"
#include "core/compare/gate_text.h"
#include "core/report/data/anonymity.h"
#include "core/report/data/sources.h"
#include "core/run/journal.h"

#include <QDir>

#include <cmath>

namespace layerbench {
namespace {

/// One operand.
struct Side
{
    Report report;
    bool isNamedAfterFolder = false;
    std::vector<std::string> unread; ///< why files that may hold more of its results gave none
    std::vector<std::string> hosts;
};

/// All that one operand holds is one side. Its first report speaks for the machine.
Side sideOf(const QString& path)
{
    Opened opened = openReports({path});
    Side side{std::move(opened.sources.front().report), opened.sources.size() > 1 && QFileInfo(path).isDir(),
              opened.lost};
    Report& whole = side.report;
    for (OpenedSource& source : std::span(opened.sources).subspan(1)) {
        Report& report = source.report;
        side.hosts.push_back(report.machine.host);
        if (report.machine.processor != whole.machine.processor || report.machine.gpus != whole.machine.gpus)
            whole.warn({"mixed_machines",
                        translate("Compare", "The reports on this side are from different machines.").text()});
        std::ranges::move(report.results, std::back_inserter(whole.results));
        std::ranges::move(report.warnings, std::back_inserter(whole.warnings));
        whole.name = QDir(QDir(path).absolutePath()).dirName().toStdString();
    }
    if (const std::optional<std::string> why = whyOutdated(path))
        side.unread.push_back(*why);
    return side;
}

/// The operands as the sources of one report. For a gate, what was not read is a warning of its source.
Report sidesOf(const QStringList& paths, bool isForGate, KnownNames& known)
{
    std::vector<Side> sides(paths.size());
    std::ranges::transform(paths, sides.begin(), sideOf);
    std::vector<std::string> shortNames(sides.size());
    std::ranges::transform(sides, shortNames.begin(), [](const Side& side) { return side.report.name; });
    std::vector<std::string> names;
    std::vector<Report> reports;
    for (Side& side : sides) {
        Report& report = reports.emplace_back(std::move(side.report));
        const QString& path = paths[std::ssize(names)];
        const bool isAmbiguous = std::ranges::count(shortNames, report.name) > 1;
        report.name = unusedName(isAmbiguous ? path.toStdString() : report.name, names);
        names.push_back(report.name);
        if (isAmbiguous ? QFileInfo(path).isDir() : side.isNamedAfterFolder)
            known.folderSources.push_back(report.name);
        std::ranges::copy(side.hosts, std::back_inserter(known.hosts));
        for (const std::string& cause : isForGate ? side.unread : std::vector<std::string>())
            report.warnings.push_back({reasons::unreadFile, cause});
    }
    return combined(std::move(reports));
}

/// A single operand has to be a report with several sources, as a run on several hosts makes.
Report machinesIn(const QStringList& operands)
{
    std::vector<Report> reports;
    if (!operands.empty() && QFileInfo(operands.front()).isFile()) {
        for (OpenedSource& source : openReports(operands).sources)
            reports.push_back(std::move(source.report));
    }
    if (reports.size() < 2)
        throw InputError(
            translate("Compare", "Name the baseline's report, and at least one to compare with it.").text());
    return combined(std::move(reports));
}

std::optional<GateRules> gateRulesOf(const CommandLine& line)
{
    const std::optional<double> percent = gatePercentOf(line);
    if (!percent && line.has("allow-missing"))
        printWarning(translate("Compare", "--allow-missing does nothing without --fail-if-slower.").text());
    return percent ? std::optional(GateRules{*percent, line.has("allow-missing")}) : std::nullopt;
}

ExitStatus compare(const CommandLine& line)
{
    const OutputFormat format = line.format();
    const std::optional<GateRules> rules = gateRulesOf(line);
    const Matching matching = line.choice("match", matchingNames).value_or(Matching::Automatic);
    KnownNames known;
    Report report =
        line.operands().size() < 2 ? machinesIn(line.operands()) : sidesOf(line.operands(), rules.has_value(), known);
    const std::vector<std::size_t> shown = shownBy(line, report);
    if (line.has("anonymous"))
        report = withoutNames(std::move(report), known);

    const ReportComparison comparison = compareSources(report, shown, {}, matching);
    const std::optional<Gate> gate = rules ? std::optional(gateOf(report, shown, comparison, *rules)) : std::nullopt;
    printResult(format == OutputFormat::Json ? comparisonJsonText(report, comparison, gate)
                                             : printed(report, comparison, format));
    printWarnings(report);
    std::ranges::for_each(comparisonWarnings(report), printWarning);
    if (!gate || gate->passes())
        return ExitStatus::Done;
    std::ranges::for_each(failureSentences(report, *gate), printError);
    return ExitStatus::Fault;
}

} // namespace

Subcommand compareCommand()
{
    Options options{
        {"fail-if-slower", "PERCENT",
         translate("Compare", "Exit with 1 if a case is slower by more than this, or if that cannot be ruled out: a "
                              "result is missing, wrong or not timed, a file is damaged, or the machine changed.")},
        {"allow-missing", nullptr,
         translate("Compare", "Let --fail-if-slower pass although results of the baseline were left out on purpose.")},
        {"match", "WAY",
         translate("Compare", "contender, best, or auto (the default): best against best if no contender matches.")}};
    options << filterOptions() << anonymousOption() << formatOption();
    return {"BASE OTHER...", translate("Compare", "Compares reports or folders with a baseline."), options, compare};
}

} // namespace layerbench
