#include "app/charts/kinds/traces.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_values.h"

#include <algorithm>

namespace layerbench {
namespace {

/// Calls per second would fall as the cases grow, and tell nothing that the time does not.
void chooseUnitOfWork(ChartData& data, LineData& lines, const Report& report)
{
    const auto resultOf = [&](const Entry& entry) -> const Result& { return report.results[entry.result]; };
    const auto hasArithmetic = [&](const Entry& entry) {
        const std::optional<Cost>& cost = resultOf(entry).cost;
        return cost && cost->flops >= 1 && cost->flops < 1e24;
    };
    const auto countsExamples = [&](const Entry& entry) { return entry.x > 0 && !resultOf(entry).hasThroughputOnly(); };
    if (data.options.against == batchName && std::ranges::all_of(data.entries, countsExamples)) {
        lines.throughputTitle = axisTitle(Measure::Throughput, true);
        for (Entry& entry : data.entries)
            entry.work = entry.x;
    } else if (data.options.against != fields::threads && std::ranges::all_of(data.entries, hasArithmetic)) {
        lines.throughputTitle = Charts::tr("FLOP per second");
        for (Entry& entry : data.entries)
            entry.work = resultOf(entry).cost->flops;
    }
}

/// Whether two lines of one series differ in this.
bool variesWithinSeries(const ChartData& data, QString Trace::* part)
{
    std::map<std::size_t, QString> firsts;
    return std::ranges::any_of(lineDataOf(data).traces, [&](const Trace& trace) {
        return firsts.try_emplace(data.entries[trace.entries.front()].series, trace.*part).first->second != trace.*part;
    });
}

/// There are more colours than dashes, and a lone contender has no use for them.
bool patternsNeedColour(const ChartData& data)
{
    constexpr std::size_t fewPatterns = 18;
    std::set<QString> patterns;
    for (const Trace& trace : lineDataOf(data).traces)
        patterns.insert(trace.pattern);
    const std::size_t contenders = data.series.size();
    return patterns.size() > (contenders == 1 ? 1 : lineDashes.size()) && patterns.size() <= fewPatterns &&
           contenders <= lineDashes.size();
}

void colourTracesBy(ChartData& data, QString Trace::* part)
{
    std::map<QString, std::size_t> positions;
    data.series.clear();
    for (const Trace& trace : lineDataOf(data).traces) {
        const std::size_t series = positions.try_emplace(trace.*part, positions.size()).first->second;
        if (series == data.series.size()) {
            const Look own = data.contenders[data.entries[trace.entries.front()].contender].look;
            data.series.push_back({trace.*part, part == &Trace::pattern ? seriesLook(static_cast<int>(series)) : own});
        }
        for (const std::size_t entry : trace.entries)
            data.entries[entry].series = series;
    }
    data.options.colour = part == &Trace::pattern ? fields::caseTitle : fields::backend;
}

void addTraces(ChartData& data, LineData& lines, const ChartInput& input, const Field& axis)
{
    const auto& [report, shown, rows, known, looks] = input;
    const std::vector<Curve> curves = curvesOf(report, known, shown, axis.key);
    for (const Curve& curve : curves) {
        Trace& trace = lines.traces.emplace_back(data.named(plainText(curve.pattern)),
                                                 data.named(plainText(known.labels().of(curve.contender))));
        for (const CurvePoint& point : curve.points) {
            trace.entries.push_back(data.entries.size());
            data.entries.push_back({.result = point.result, .x = point.x});
        }
    }
    for (Crossover& crossover : crossoversOf(report, known, curves)) {
        for (std::string* leader : {&crossover.formerLeader, &crossover.newLeader})
            *leader = data.named(plainText(*leader)).toStdString();
        lines.crossings.push_back({crossover.before, crossover.after, plainText(crossoverSentence(crossover, axis))});
    }
    if (const auto others = static_cast<int>(shown.size() - data.entries.size()); others > 0) {
        data.note = Charts::tr("%n other result(s) lie on no line.", nullptr, others);
    }
    chooseUnitOfWork(data, lines, report);
}

/// Gives each line one series, and a dash for what its colour does not tell.
void styleTraces(ChartData& data, LineData& lines, bool isColourAutomatic)
{
    const auto changesColour = [&](const Trace& trace) {
        const std::size_t first = data.entries[trace.entries.front()].series;
        return std::ranges::any_of(trace.entries, [&](std::size_t each) { return data.entries[each].series != first; });
    };
    if (data.options.colour == fields::caseTitle)
        colourTracesBy(data, &Trace::pattern);
    else if (data.options.colour == fields::backend || std::ranges::any_of(lines.traces, changesColour))
        colourTracesBy(data, &Trace::contender);
    if (isColourAutomatic && patternsNeedColour(data))
        colourTracesBy(data, &Trace::pattern);

    const bool tellsPattern = variesWithinSeries(data, &Trace::pattern);
    const bool tellsContender = variesWithinSeries(data, &Trace::contender);
    std::map<QString, std::size_t> dashes;
    for (Trace& trace : lines.traces) {
        QStringList parts{tellsPattern ? trace.pattern : QString(), tellsContender ? trace.contender : QString()};
        parts.removeAll(QString());
        const auto [dash, isNew] = dashes.try_emplace(parts.join(phraseSeparator), dashes.size());
        if (isNew)
            lines.dashes << dash->first;
        trace.dash = dash->second;
    }
}

} // namespace

void collectLines(ChartData& data, const ChartInput& input)
{
    data.options.statistic = data.options.statistic.value_or(Statistic::Median);
    const std::vector<Field> axes = curveAxes(input.report, input.known, input.shown);
    if (axes.empty()) {
        collectResults(data, input);
        return;
    }
    const auto chosen = std::ranges::find(axes, data.options.against, &Field::key);
    Field axis = chosen == axes.end() ? axes.front() : *chosen;
    data.options.against = axis.key;
    data.axes = data.named(plainText(axis.title));
    axis.isUsersOwn |= data.axes != plainText(axis.title);
    axis.title = data.axes.toStdString();

    auto& lines = data.extra.emplace<LineData>();
    const bool isColourAutomatic = data.options.colour.empty();
    addTraces(data, lines, input, axis);
    collectResults(data, input);
    addSpreads(data, input.report);
    styleTraces(data, lines, isColourAutomatic);

    const QString& pattern = lines.traces.front().pattern;
    if (std::ranges::count(lines.traces, pattern, &Trace::pattern) == std::ssize(lines.traces))
        data.pattern = pattern;
    const QString against = axis.isUsersOwn ? data.axes : plainText(withinSentence(axis.title));
    if (!data.isOfOneCase())
        data.title = data.pattern.isEmpty() ? Charts::tr("%1, against %2").arg(measureTitle(data), against) : pattern;
}

} // namespace layerbench
