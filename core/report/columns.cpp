#include "core/report/columns.h"

#include "core/report/verdict_text.h"
#include "core/text/strings.h"

#include <cmath>

namespace layerbench {
namespace {

Cell caseCell(const ResultRows& rows, std::size_t row)
{
    return {rows[row].caseText};
}

Cell passCell(const ResultRows& rows, std::size_t row)
{
    return {passTitle(rows[row].pass)};
}

Cell backendCell(const ResultRows& rows, std::size_t row)
{
    return {rows.labels.of(rows[row].contender)};
}

template <Statistic Shown>
Cell timeCell(const ResultRows& rows, std::size_t row)
{
    if (!rows[row].isTimed())
        return {};
    const double time = rows[row].stats->value(Shown);
    return {durationText(time), time};
}

Cell checkCell(const ResultRows& rows, std::size_t row)
{
    return {checkTitle(rows[row])};
}

template <bool AsInterval>
Cell verdictCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Standing>& standing = rows.standings[row];
    if (!standing)
        return {};
    const double ratio = standing->comparison.ratio;
    return {AsInterval ? intervalText(standing->comparison) : standingTitle(*standing),
            standing->isBest ? 1 / ratio : ratio};
}

template <double Efficiency::* Rate>
Cell rateCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Efficiency> efficiency = efficiencyOf(*rows.report, rows[row]);
    if (!efficiency || (*efficiency).*Rate == 0)
        return {};
    return {roundedText((*efficiency).*Rate / 1e9), (*efficiency).*Rate};
}

Cell shareCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Efficiency> efficiency = efficiencyOf(*rows.report, rows[row]);
    if (!efficiency || !efficiency->bound)
        return {};
    const double share = efficiency->bound->share;
    return {share < 0.005 ? "<1%" : numberText(std::round(100 * share)) + '%', share};
}

Cell memoryCell(const ResultRows& rows, std::size_t row)
{
    if (!rows[row].peakMemoryBytes)
        return {};
    const auto bytes = static_cast<double>(*rows[row].peakMemoryBytes);
    return {byteText(bytes), bytes};
}

Column column(const Message& title, const Message& explanation, bool isNumeric, decltype(Column::cell) cell)
{
    return {title.text(), explanation.text(), isNumeric, cell};
}

template <Statistic Shown>
Column timeColumn(const Message& explanation)
{
    return {statisticTitle(Shown), explanation.text(), true, timeCell<Shown>};
}

} // namespace

const std::vector<Column>& resultColumns()
{
    static const std::vector<Column> columns{
        column(translate("Columns", "Case"), translate("Columns", "The layer, its arguments and its input shapes."),
               false, caseCell),
        column(translate("Columns", "Pass"), translate("Columns", "What is timed of the layer."), false, passCell),
        column(translate("Columns", "Backend"), translate("Columns", "The library that ran it."), false, backendCell),
        timeColumn<Statistic::Mean>(translate("Columns", "The mean time per call, over all samples.")),
        timeColumn<Statistic::Median>(translate("Columns", "The median time per call, over all samples.")),
        timeColumn<Statistic::Min>(
            translate("Columns", "The fastest sample. A sample is the mean of a batch of calls.")),
        timeColumn<Statistic::Max>(
            translate("Columns", "The slowest sample. A sample is the mean of a batch of calls.")),
        column(translate("Columns", "Check"),
               translate("Columns", "Whether the outputs and gradients match the double-precision reference."), false,
               checkCell),
        column(translate("Columns", "Verdict"),
               translate("Columns", "The fastest against the runner-up, and every other against the fastest."), false,
               verdictCell<false>),
        column(translate("Columns", "Interval"),
               translate("Columns", "Where the true ratio lies, with a confidence of 95% or more."), true,
               verdictCell<true>),
        column(translate("Columns", "GFLOP/s"),
               translate("Columns", "The arithmetic that the layer needs at the least, over the median time."), true,
               rateCell<&Efficiency::flopsPerSecond>),
        column(translate("Columns", "GB/s"),
               translate("Columns", "The bytes that the layer must read and write, over the median time."), true,
               rateCell<&Efficiency::bytesPerSecond>),
        column(translate("Columns", "Of peak"),
               translate("Columns", "The share of this machine's measured peak, in arithmetic or in bandwidth, "
                                    "whichever is nearer to its limit."),
               true, shareCell),
        column(translate("Columns", "Memory"),
               translate("Columns", "The most memory that the worker held for this case while it was timed."), true,
               memoryCell),
    };
    return columns;
}

} // namespace layerbench
