#include "core/report/analysis/columns.h"

#include "core/report/analysis/efficiency.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

using CellMaker = decltype(Column::cell);

CellMaker fieldCell(std::string key)
{
    return [field = std::move(key)](const ResultRows& rows, std::size_t row) {
        const std::string value = rows.fields.valueOf(rows[row], field);
        return Cell{value, numberIn(value)};
    };
}

CellMaker textCell(std::string Result::* text)
{
    return [text](const ResultRows& rows, std::size_t row) { return Cell{rows[row].*text}; };
}

/// Another tool's devices and modes have columns of their own.
Cell backendCell(const ResultRows& rows, std::size_t row)
{
    const Contender& contender = rows[row].contender;
    return {
        marked(rows[row].isImported() ? backendTitle(contender.backend) : rows.fields.labels().withinSource(contender),
               rows[row])};
}

CellMaker statisticCell(Statistic statistic)
{
    return [statistic](const ResultRows& rows, std::size_t row) {
        return rows[row].isTimed() && rows[row].stats->has(statistic) ? timeCell(rows[row].stats->value(statistic))
                                                                      : Cell();
    };
}

Cell figureCell(const Result& result, Metric metric)
{
    const std::optional<double> value = result.metrics[metric];
    return {value ? figureText(*value, metricRow(metric).unit) : "", value};
}

CellMaker metricCell(Metric metric)
{
    return [metric](const ResultRows& rows, std::size_t row) {
        return rows[row].status == Status::Ok ? figureCell(rows[row], metric) : Cell();
    };
}

Cell deviceTimeCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Nanoseconds> time = deviceTimeOf(rows[row]);
    return time ? timeCell(time->count()) : Cell();
}

Cell totalCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Total> total = totalOf(rows[row]);
    return total ? timeCell(total->time.count()) : Cell();
}

Cell callsCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Total> total = totalOf(rows[row]);
    return total ? Cell{std::to_string(total->calls), static_cast<double>(total->calls)} : Cell();
}

Cell perExampleCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<double> rate = metricCell(Metric::ExamplesPerSecond)(rows, row).number;
    return rate ? timeCell(1e9 / *rate) : Cell();
}

Cell checkCell(const ResultRows& rows, std::size_t row)
{
    return {rows[row].isImported() && rows[row].status == Status::Ok ? "" : checkTitle(rows[row])};
}

std::string intervalCellText(const Comparison& comparison)
{
    std::string text = intervalText(comparison);
    return text.empty() || comparison.isPaired ? text : translate("Columns", "%1 unpaired").arg(text);
}

template <bool AsInterval>
Cell verdictCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Standing>& standing = rows.standings[row];
    if (!standing)
        return {!AsInterval && mayBeFolded(rows[row]) ? translate("Columns", "May be folded").text() : ""};
    const double ratio = standing->comparison.ratio;
    return {AsInterval ? intervalCellText(standing->comparison) : standingTitle(*standing),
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

template <std::optional<double> (*RateOf)(const Result&)>
Cell tokenRateCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<double> rate = RateOf(rows[row]);
    return {rate ? roundedText(*rate) : "", rate};
}

Cell percentCell(double share)
{
    return {share < 0.005 ? "<1%" : numberText(std::round(100 * share)) + '%', share};
}

Cell memoryRoofCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Efficiency> efficiency = efficiencyOf(*rows.report, rows[row]);
    return efficiency && efficiency->shareOfMemoryRoof ? percentCell(*efficiency->shareOfMemoryRoof) : Cell();
}

Cell quantizedMathCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<QuantizedMath> math = rows[row].implementation.quantizedMath;
    return {math ? quantizedMathTitle(*math) : ""};
}

Cell shareCell(const ResultRows& rows, std::size_t row)
{
    const std::optional<Efficiency> efficiency = efficiencyOf(*rows.report, rows[row]);
    return efficiency && efficiency->bound ? percentCell(efficiency->bound->share) : Cell();
}

Cell memoryCell(const ResultRows& rows, std::size_t row)
{
    const Result& result = rows[row];
    const Cell estimate = figureCell(result, Metric::MemoryEstimate);
    if (result.metrics[Metric::PeakMemory] || !estimate.number ||
        (!result.isWaiting() && result.status != Status::OutOfMemory))
        return figureCell(result, Metric::PeakMemory);
    return {translate("Columns", "about %1").arg(estimate.text), estimate.number};
}

bool hasOwnColumns(const Result& result)
{
    return !result.isImported() && !result.columns.empty();
}

/// Collects the columns that suit a report.
class ColumnList
{
public:
    explicit ColumnList(const ResultRows& rows)
        : m_rows(rows),
          m_hasOwn(rows.report->results.empty() || !std::ranges::all_of(rows.report->results, &Result::isImported)),
          m_hasImported(std::ranges::any_of(rows.report->results, &Result::isImported)),
          m_hasFunctions(std::ranges::count(rows.report->results, WorkloadKind::Function, &Result::kind) > 0),
          m_hasParameters(m_hasFunctions || std::ranges::any_of(rows.report->results, hasOwnColumns))
    {
    }

    std::vector<Column> all() &&
    {
        addIdentity();
        if (m_hasParameters)
            addUsersOwn();
        addTimes();
        addCalls();
        addLanguageFigures();
        addJudgement();
        if (!m_hasParameters)
            addUsersOwn();
        return std::move(m_columns);
    }

private:
    void addIfFilled(Column column)
    {
        const auto isFilled = [&](std::size_t row) { return !column.cell(m_rows, row).text.empty(); };
        if (std::ranges::any_of(m_rows.report->allIndices(), isFilled))
            m_columns.push_back(std::move(column));
    }

    /// A run has yet to fill these, and its columns should not come and go meanwhile.
    void add(const char* key, const Message& title, const Message& explanation, CellKind kind, const CellMaker& cell,
             bool isShownByDefault = true)
    {
        const Column column{key, title.text(), explanation.text(), kind, cell, isShownByDefault};
        m_hasOwn ? m_columns.push_back(column) : addIfFilled(column);
    }

    void addField(const char* key, const Message& title, bool isAlwaysShown = false)
    {
        const bool isShown = isAlwaysShown || m_rows.fields.valuesOf(key).size() > 1;
        addIfFilled({key, title.text(), {}, CellKind::Text, fieldCell(key), isShown});
    }

    void addIdentity()
    {
        m_columns.push_back(
            {columns::caseText, (m_hasOwn ? translate("Columns", "Case") : translate("Columns", "Benchmark")).text(),
             translate("Columns", "What was measured.").text(), CellKind::Text, textCell(&Result::caseText)});
        addIfFilled({"case_detail", translate("Columns", "Variant").text(),
                     translate("Columns", "What tells cases of one name apart.").text(), CellKind::Text,
                     textCell(&Result::caseDetail), !m_hasImported || needsDetail()});
        addField(columns::pass, translate("Columns", "Pass"));
        addField(fields::source, translate("Columns", "Source"), true);
        addField("feature", translate("Columns", "Feature"), true);
        add(columns::backend, translate("Columns", "Backend"),
            Message(translate("Columns", "The library that ran it.").text() + ' ' + ownMarkNote()), CellKind::Text,
            backendCell);
        if (!m_hasImported)
            return;
        addField("version", translate("Columns", "Version"));
        addField("device", translate("Columns", "Device"), true);
        addField("mode", translate("Columns", "Mode"));
        addField("threads", translate("Columns", "Threads"));
    }

    /// A function's parameters and tags say what was measured, whereas other tools record much that says little.
    void addUsersOwn()
    {
        for (const Field& field : m_rows.fields.all()) {
            if (!field.isUsersOwn)
                continue;
            // A swept value that is no column stands in the case's text already.
            const auto statesIt = [&](const Result& each) { return each.columns.contains(field.key); };
            const bool isShown =
                m_hasFunctions || (m_hasParameters && std::ranges::any_of(m_rows.report->results, statesIt));
            addIfFilled({field.key, field.title, {}, CellKind::Text, fieldCell(field.key), isShown});
        }
    }

    bool needsDetail() const
    {
        std::map<std::string_view, std::string_view> details;
        return std::ranges::any_of(m_rows.report->results, [&](const Result& result) {
            return details.emplace(result.caseText, result.caseDetail).first->second != result.caseDetail;
        });
    }

    void addTimes()
    {
        const std::array explanations{
            translate("Columns", "The mean time per call. Each undisturbed round counts the same."),
            translate("Columns", "The median time per call: the geometric mean of the undisturbed rounds' medians. "
                                 "Verdicts compare these."),
            translate("Columns", "The fastest sample. A sample may be the mean of a batch of calls."),
            translate("Columns", "The slowest sample. A sample may be the mean of a batch of calls.")};
        // Other tools' own tables give one figure, and their names leave little room for more.
        const bool lacksMedian = std::ranges::any_of(m_rows.report->results, [](const Result& result) {
            return result.isTimed() && !result.stats->has(Statistic::Median);
        });
        for (const Statistic statistic : allStatistics) {
            add(statisticNames.of(statistic).c_str(), Message(statisticTitle(statistic)),
                explanations.at(static_cast<std::size_t>(statistic)), CellKind::Time, statisticCell(statistic),
                m_hasOwn || statistic == Statistic::Median || (statistic == Statistic::Mean && lacksMedian));
        }
        addIfFilled(
            {"gpu_time", translate("Columns", "GPU time").text(),
             translate("Columns", "The median time per call by the GPU's own clock. Verdicts go by the wall time.")
                 .text(),
             CellKind::Time, deviceTimeCell});
        for (const MetricRow& row : metricRows) {
            const CellKind kind = row.unit == MetricUnit::Nanoseconds ? CellKind::Time : CellKind::Number;
            if (row.heading)
                addIfFilled({row.key, translate("Columns", row.heading).text(), {}, kind, metricCell(row.metric)});
        }
        addIfFilled({"per_example", translate("Columns", "Per example").text(),
                     translate("Columns", "The time per example, which cannot be set against a time per call.").text(),
                     CellKind::Time, perExampleCell});
    }

    void addCalls()
    {
        if (m_hasOwn) {
            add("first_call", translate("Columns", "First call"),
                translate("Columns", "The first call of the first round, with all tracing and compiling."),
                CellKind::Time, metricCell(Metric::FirstCall), m_hasFunctions);
        }
        if (m_hasFunctions) {
            add("total", translate("Columns", "Total"),
                translate("Columns", "The first call and all calls that were timed after it."), CellKind::Time,
                totalCell);
            add("calls", translate("Columns", "Calls"), translate("Columns", "How many calls the total is of."),
                CellKind::Number, callsCell);
        }
    }

    void addLanguageFigures()
    {
        const auto anyHas = [&](Metric metric) {
            return std::ranges::any_of(m_rows.report->results,
                                       [metric](const Result& each) { return each.metrics[metric].has_value(); });
        };
        if (anyHas(Metric::Tokens)) {
            add("tokens_per_second", translate("Columns", "Tokens/s"),
                translate("Columns", "The tokens of one call, over the median time."), CellKind::Number,
                tokenRateCell<tokensPerSecondOf>);
        }
        if (anyHas(Metric::ModelBlocks)) {
            add("estimated_model_tokens_per_second", translate("Columns", "Model (estimate)"),
                translate("Columns", "The whole model's tokens per second, worked out from one block. It counts the "
                                     "output projection only in decoding, and if the case has model_vocabulary."),
                CellKind::Number, tokenRateCell<modelTokensPerSecondOf>);
        }
        if (anyHas(Metric::Tokens)) {
            add("share_of_memory_roof", translate("Columns", "Of memory"),
                translate("Columns",
                          "The share of the main memory's measured bandwidth, where the data come from there."),
                CellKind::Number, memoryRoofCell);
        }
        if (std::ranges::any_of(m_rows.report->results,
                                [](const Result& each) { return each.quantized.has_value(); })) {
            add(metricRow(Metric::QuantizationError).key, translate("Columns", "Quant. error"),
                translate("Columns", "How far the output is from that of the unquantised layer."), CellKind::Number,
                metricCell(Metric::QuantizationError));
            add("quantized_math", translate("Columns", "Kernel"),
                translate("Columns", "How the library multiplies with the quantised weights."), CellKind::Text,
                quantizedMathCell);
        }
    }

    void addJudgement()
    {
        add(columns::check, m_hasOwn ? translate("Columns", "Check") : translate("Columns", "Status"),
            translate(
                "Columns",
                "Whether the outputs and gradients match the double-precision reference, or why there is no time. "
                "Without a reference, they are held against those of the other contenders: the peers."),
            CellKind::Text, checkCell);
        add(columns::verdict, translate("Columns", "Verdict"),
            translate("Columns", "The fastest against the runner-up, and every other against the fastest."),
            CellKind::Text, verdictCell<false>);
        add(columns::interval, translate("Columns", "Interval"),
            translate("Columns",
                      "Where the true ratio lies, with a confidence of 95% or more. Unpaired: the contenders "
                      "took no turns, for lack of memory or on a GPU that admits one process."),
            CellKind::Number, verdictCell<true>);
        add("gflops", translate("Columns", "GFLOP/s"),
            translate("Columns", "The arithmetic that the layer needs at the least, over the median time."),
            CellKind::Number, rateCell<&Efficiency::flopsPerSecond>);
        add("bandwidth", translate("Columns", "GB/s"),
            translate("Columns", "The bytes that the layer must read and write, over the median time."),
            CellKind::Number, rateCell<&Efficiency::bytesPerSecond>);
        add("share_of_peak", translate("Columns", "Of peak"),
            translate("Columns", "The share of this machine's measured peak, in arithmetic or in bandwidth, "
                                 "whichever is nearer to its limit."),
            CellKind::Number, shareCell);
        add("memory", translate("Columns", "Memory"),
            translate("Columns", "The most memory that the worker held for this case while it was timed. Before that, "
                                 "an estimate of what it needs."),
            CellKind::Number, memoryCell);
        add(fields::origin, translate("Columns", "Origin"),
            translate("Columns", "Whose code does the main work. Library: its own kernels. Composed: LayerBench puts "
                                 "those together. Own: LayerBench's code."),
            CellKind::Text, fieldCell(fields::origin), false);
    }

    const ResultRows& m_rows;
    bool m_hasOwn;
    bool m_hasImported;
    bool m_hasFunctions;
    bool m_hasParameters;
    std::vector<Column> m_columns;
};

} // namespace

std::vector<Column> columnsFor(const ResultRows& rows)
{
    return ColumnList(rows).all();
}

Sheet resultsSheet(const ResultRows& rows, std::span<const std::size_t> shown)
{
    Sheet sheet{.rows = std::vector<std::vector<Cell>>(shown.size())};
    for (const Column& column : columnsFor(rows)) {
        // A printed table has no chart beside it to say which pass it is of.
        if (!column.isShownByDefault && column.key != columns::pass)
            continue;
        sheet.headings.push_back({column.title, column.kind});
        for (std::size_t row = 0; row < shown.size(); ++row)
            sheet.rows[row].push_back(column.cell(rows, shown[row]));
    }
    return sheet;
}

} // namespace layerbench
