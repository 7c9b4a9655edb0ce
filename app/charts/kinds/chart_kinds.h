/// The table of the kinds of chart, and the one way from a report to a drawing.
#pragma once

#include "app/charts/layout/chart_frame.h"

namespace layerbench {

/// The rows of a tooltip: a name and a figure each.
using TooltipRows = std::vector<std::pair<QString, QString>>;

/// All that varies by kind. Each is defined in a file of its own. Its texts are translated in the context "Charts".
struct ChartKind
{
    const char* name = nullptr; ///< as --kind takes it
    const char* title = nullptr;
    /// Adds the names %2 of all kinds that have this text to the help %1 of --kind.
    const char* help = QT_TRANSLATE_NOOP("Charts", "%1 (the default), %2");
    bool hasOwnTab = false; ///< the window offers it in no list of kinds

    // The options that have an effect. The window shows controls for only these.
    bool usesStatistic = false;
    bool usesGrouping = false; ///< the axis and the colour
    bool usesMeasure = false;
    bool usesScale = false;
    bool compares = false; ///< uses the baseline source and the matching, or with one source the baseline
    /// The fields that it can be drawn against, the best first. A kind that has them uses the colour too.
    std::vector<Field> (*axes)(const Report& report, const Fields& known, std::span<const std::size_t> shown) = nullptr;
    const char* withoutAxes = nullptr; ///< what a report that offers none lacks

    /// It may leave the title empty, for the usual one.
    void (*collect)(ChartData& data, const ChartInput& input) = nullptr;
    void (*draw)(ChartFrame& frame, const ChartData& data) = nullptr;
    /// Adds what the entry's `extra` holds to its statistics, if it has one.
    void (*addToTooltip)(TooltipRows& rows, const ChartData& data, const Entry& entry) = nullptr;
};

extern const ChartKind swarmChart, barChart, rooflineChart, samplesChart, boxChart, speedUpChart, heatMapChart,
    lineChart, breakdownChart, historyChart;
/// The settings keep a kind by its place, so a new one goes last.
inline constexpr std::array chartKinds{&swarmChart,   &barChart,     &rooflineChart, &samplesChart,   &boxChart,
                                       &speedUpChart, &heatMapChart, &lineChart,     &breakdownChart, &historyChart};

std::vector<std::string> chartKindNames();
/// Throws InputError.
const ChartKind& chartKindNamed(std::string_view name);

/// `shown` holds indices into the report's results. Options that the kind does not offer get the values that it
/// works with.
ChartData makeChartData(const ResultRows& rows, const std::vector<std::size_t>& shown, const ChartOptions& options);

Drawing drawChart(const ChartData& data, const Canvas& canvas);

/// For an export that is to be as high as its canvas. It is higher where the content needs that.
Drawing drawChartToHeight(const ChartData& data, Canvas canvas);

/// Rich text in which all from the report is escaped. `sample` is the value of the sample pointed at.
QString tooltipText(const ChartData& data, const Entry& entry, std::optional<double> sample);

} // namespace layerbench
