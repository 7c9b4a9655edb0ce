#include "app/charts/kinds/chart_kinds.h"

#include "app/charts/data/chart_wording.h"
#include "core/report/data/sources.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace layerbench {
namespace {

ChartOptions applicable(ChartOptions options, const ChartKind& kind)
{
    const ChartOptions defaults;
    options.statistic = kind.usesStatistic ? options.statistic : defaults.statistic;
    options.measure = kind.usesMeasure ? options.measure : defaults.measure;
    options.scale = kind.usesScale ? options.scale : defaults.scale;
    if (!kind.usesGrouping) {
        options.axis = kind.compares ? fields::caseTitle : fields::backend;
        options.colour = kind.axes ? options.colour : fields::backend;
    }
    if (kind.compares) {
        options.measure = Measure::SpeedUp;
        options.scale = AxisScale::Log;
    }
    return options;
}

QString usualTitle(const ChartData& data, const ChartKind& kind)
{
    if (data.isOfOneCase())
        return data.cases.front();
    if (kind.usesGrouping)
        return Charts::tr("%1, by %2").arg(measureTitle(data), data.axisName);
    return data.baseline.isEmpty() ? Charts::tr(kind.title) : measureTitle(data);
}

} // namespace

std::vector<std::string> chartKindNames()
{
    std::vector<std::string> names(chartKinds.size());
    std::ranges::transform(chartKinds, names.begin(), &ChartKind::name);
    return names;
}

const ChartKind& chartKindNamed(std::string_view name)
{
    return *chartKinds.at(findName(name, chartKindNames(), Message("%1")));
}

ChartData makeChartData(const ResultRows& rows, const std::vector<std::size_t>& shown, const ChartOptions& options)
{
    const Report& report = *rows.report;
    const ChartKind& kind = chartKindNamed(options.kind);
    const std::vector<const Report*> sources = sourcesOf(report, shown);
    ChartData data{.options = applicable(options, kind),
                   .compares = kind.compares,
                   .sourceCount = sources.size(),
                   .footer = footerText(sources)};
    data.hasUnchecked =
        std::ranges::any_of(shown, [&](std::size_t index) { return report.results[index].isUnchecked(); });
    if (!shown.empty())
        kind.collect(data, {report, shown, rows});
    data.names.removeDuplicates();
    if (!options.title.isEmpty())
        data.title = plainText(options.title.toStdString());
    else if (data.title.isEmpty())
        data.title = usualTitle(data, kind);
    return data;
}

Drawing drawChart(const ChartData& data, const Canvas& canvas)
{
    const auto draw = chartKindNamed(data.options.kind).draw;
    ChartFrame frame(data, canvas);
    if (data.compares && data.series.empty())
        frame.explain({}, data.note);
    else
        draw(frame, data);
    if (frame.remark().isEmpty() || canvas.forExport)
        return frame.finish();

    // The remark takes its room from the plot that it is about.
    ChartFrame second(data, canvas, frame.remark());
    draw(second, data);
    return second.finish();
}

Drawing drawChartToHeight(const ChartData& data, Canvas canvas)
{
    constexpr double lowestPlot = 110;
    const double height = canvas.size.height();
    const auto misfit = [&](const Drawing& drawing) {
        const double excess = drawing.size.height() - height;
        return std::pair(excess > 0, std::abs(excess));
    };
    // All around the plot keeps its height, except where the plot's own makes a title wrap; so a few steps settle it.
    Drawing best = drawChart(data, canvas);
    canvas.plotHeight = best.plot.height();
    double excess = best.size.height() - height;
    for (int step = 0; step < 4 && (excess > 0 || excess <= -1); ++step) {
        const double plotHeight = std::max(lowestPlot, std::floor(*canvas.plotHeight - excess));
        if (plotHeight == canvas.plotHeight)
            break;
        canvas.plotHeight = plotHeight;
        Drawing drawing = drawChart(data, canvas);
        const double newExcess = drawing.size.height() - height;
        const bool isStuck = std::exchange(excess, newExcess) == newExcess;
        if (misfit(drawing) < misfit(best))
            best = std::move(drawing);
        if (isStuck)
            break;
    }
    if (best.size.height() > height) {
        // It has to grow anyway, so the plot need not be squeezed.
        canvas.plotHeight.reset();
        return drawChart(data, canvas);
    }
    best.size.setHeight(height);
    return best;
}

} // namespace layerbench
