#include "app/cli/options/inputs.h"

#include "app/cli/terminal/console.h"
#include "core/planning/selection/suites.h"
#include "core/report/analysis/filter.h"
#include "core/report/data/sources.h"
#include "core/run/journal.h"
#include "core/text/strings.h"

#include <QFileInfo>

namespace layerbench {
namespace {

/// A backend may be named without its mode, where it has only one.
std::string fullLabelOf(const std::string& typed, const Report& report, const ContenderLabels& labels)
{
    const ContenderLabels brief = labels.brief();
    const auto meant = std::ranges::find(report.results, lowerCase(typed),
                                         [&](const Result& each) { return lowerCase(brief.of(each.contender)); });
    return meant == report.results.end() ? typed : labels.of(meant->contender);
}

/// A field that is named several times may have any of its values.
std::map<std::string, std::set<std::string>> excludedBy(const CommandLine& line, const Report& report)
{
    const Fields fields(report);
    std::map<std::string, std::set<std::string>> excluded;
    for (const QString& condition : line.values("where")) {
        if (condition.indexOf(u'=') < 1)
            throw InputError(translate("Inputs", "--where needs FIELD=VALUE, not '%1'.").arg(condition.toStdString()));
        const std::string key = fields.find(condition.section(u'=', 0, 0).toStdString()).key;
        const std::vector<std::string> values = fields.valuesOf(key);
        std::string typed = condition.section(u'=', 1).toStdString();
        if (key == fields::backend && std::ranges::count(values, typed) == 0)
            typed = fullLabelOf(typed, report, fields.labels());
        const Message complaint = translate("Inputs", "No result has '%1' for that field.");
        const bool isExact = std::ranges::count(values, typed) > 0;
        excluded.try_emplace(key, values.begin(), values.end())
            .first->second.erase(isExact ? typed : values[findName(typed, values, complaint)]);
    }
    return excluded;
}

std::vector<std::size_t> filtered(const CommandLine& line, const Report& report)
{
    const ResultFilter filter{.words = line.values("filter").join(u' ').toStdString(),
                              .excludedValues = excludedBy(line, report)};
    std::vector<std::size_t> shown = filter.select(report);
    if (shown.empty())
        throw InputError(translate("Inputs", "No result matches '%1'.")
                             .arg((line.values("filter") + line.values("where")).join(u' ').toStdString()));
    return shown;
}

} // namespace

Option anonymousOption()
{
    return {"anonymous", nullptr, translate("Inputs", "Leave out the names of hosts, users and folders.")};
}

Options filterOptions()
{
    return {{"filter", "WORDS",
             translate("Inputs", "Only results whose case, pass, backend, status or columns hold every word.")},
            {"where", "FIELD=VALUE",
             translate("Inputs",
                       "Only results with this value in a field, a swept value, a tag or a column. May be repeated.")}};
}

Opened openReports(const QStringList& paths)
{
    if (paths.empty())
        throw InputError(translate("Inputs", "Name a report, or a folder of them.").text());
    Opened opened = openSources(paths);
    if (const auto suite = opened.errors.empty() ? paths.end() : std::ranges::find_if(paths, isSuiteFile);
        suite != paths.end())
        throw InputError(translate("Inputs", "'%1' is a suite, and holds no results. Measure it with `run --suite`.")
                             .arg(suite->toStdString()));
    for (const std::string& cause : opened.skipped)
        printWarning(translate("Inputs", "Skipped: %1").arg(cause));
    for (const QString& path : paths) {
        if (QFileInfo::exists(journalBeside(path)))
            printNote(
                translate("Inputs", "An unfinished run has its results in %1.").arg(journalBeside(path).toStdString()));
    }
    if (!opened.errors.empty())
        throw InputError(joined(opened.errors, " "));
    return opened;
}

Report reportOf(Opened opened)
{
    std::vector<Report> reports;
    reports.reserve(opened.sources.size());
    for (OpenedSource& source : opened.sources)
        reports.push_back(std::move(source.report));
    return combined(std::move(reports));
}

std::vector<std::size_t> shownBy(const CommandLine& line, const Report& report)
{
    return inEnglish([&] { return filtered(line, report); }); // so that a script's words hold in every locale
}

} // namespace layerbench
