/// `layerbench chart`: draws a saved report into a file.
#include "app/charts/chart_data.h"
#include "app/charts/chart_export.h"
#include "app/cli/subcommands.h"
#include "core/report/files.h"
#include "core/report/filter.h"
#include "core/run/journal.h"

namespace layerbench {
namespace {

ChartOptions chartOptionsOf(const CommandLine& line)
{
    ChartOptions options;
    options.kind = line.choice("kind", chartKindNames).value_or(options.kind);
    options.grouping = line.choice("group-by", groupingNames).value_or(options.grouping);
    options.scale = line.choice("scale", axisScaleNames).value_or(options.scale);
    options.measure =
        line.choice("value", measureNames).value_or(line.has("baseline") ? Measure::SpeedUp : Measure::Time);
    options.title = line.value("title");
    if (line.has("stat")) {
        std::vector<std::string> names = statisticNames.all();
        names.emplace_back("all");
        const std::size_t index = findName(line.value("stat").toStdString(), names, CommandLine::complaint("stat"));
        options.statistic = index < allStatistics.size() ? std::optional(allStatistics.at(index)) : std::nullopt;
    }
    return options;
}

Contender firstContenderOf(const std::string& backend, const Report& report)
{
    std::vector<std::string> names;
    std::vector<Contender> contenders;
    for (const Result& result : report.results) {
        if (std::ranges::count(names, result.contender.backend) == 0) {
            names.push_back(result.contender.backend);
            contenders.push_back(result.contender);
        }
    }
    return contenders[findName(backend, names, translate("Chart", "The report has no backend '%1'."))];
}

ExitStatus chart(const CommandLine& line)
{
    if (line.operands().size() != 1)
        throw InputError(translate("Chart", "Name one report to draw.").text());
    if (!line.has("output"))
        throw InputError(translate("Chart", "Name the chart's file with --output: a .png, .svg or .pdf.").text());
    ChartOptions options = chartOptionsOf(line);
    requireWritable(line.value("output"));

    const Report report = loadReport(line.operands().front());
    if (line.has("baseline"))
        options.baseline = firstContenderOf(line.value("baseline").toStdString(), report);
    const ResultFilter filter{.words = line.values("filter").join(u' ').toStdString()};
    const std::vector<std::size_t> shown = filter.select(report);
    if (shown.empty() && !report.results.empty())
        throw InputError(translate("Chart", "No result matches the filter '%1'.").arg(filter.words));
    exportChart(makeChartData(report, shown, options), line.value("output"));
    return ExitStatus::Done;
}

} // namespace

Subcommand chartCommand()
{
    return {"FILE",
            translate("Chart", "Draws a saved report as PNG, SVG or PDF."),
            {
                {"output", "FILE", translate("Chart", "Where the chart goes. Its suffix picks the format.")},
                {"kind", "KIND", translate("Chart", "swarm (the default), bar, roofline or samples.")},
                {"stat", "STATISTIC", translate("Chart", "mean, median (the default), min, max or all.")},
                {"group-by", "FIELD", translate("Chart", "backend (the default) or case.")},
                {"value", "VALUE", translate("Chart", "time (the default), throughput or speedup.")},
                {"baseline", "BACKEND", translate("Chart", "Draw the speed-up over this backend.")},
                {"scale", "SCALE", translate("Chart", "auto (the default), linear or log.")},
                {"filter", "WORDS",
                 translate("Chart", "Draw only the results whose case, pass, backend or status holds every word. "
                                    "The swarm of a single case shows its samples.")},
                {"title", "TEXT", translate("Chart", "Replaces the automatic title.")},
            },
            chart};
}

} // namespace layerbench
