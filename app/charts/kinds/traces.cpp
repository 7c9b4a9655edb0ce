#include "app/charts/kinds/traces.h"

#include "app/charts/data/chart_wording.h"

#include <algorithm>

namespace layerbench {
namespace {

/// Calls per second would fall as the cases grow, and tell nothing that the time does not.
void chooseUnitOfWork(ChartData& data, const Report& report)
{
    const auto resultOf = [&](const Entry& entry) -> const Result& { return report.results[entry.result]; };
    const auto hasArithmetic = [&](const Entry& entry) {
        const std::optional<Cost>& cost = resultOf(entry).cost;
        return cost && cost->flops >= 1 && cost->flops < 1e24;
    };
    const auto countsExamples = [&](const Entry& entry) { return entry.x > 0 && !resultOf(entry).hasThroughputOnly(); };
    if (data.options.against == batchName && std::ranges::all_of(data.entries, countsExamples)) {
        data.throughputTitle = axisTitle(Measure::Throughput, true);
        for (Entry& entry : data.entries)
            entry.work = entry.x;
    } else if (data.options.against != fields::threads && std::ranges::all_of(data.entries, hasArithmetic)) {
        data.throughputTitle = Charts::tr("FLOP per second");
        for (Entry& entry : data.entries)
            entry.work = resultOf(entry).cost->flops;
    }
}

/// Whether two lines of one series differ in this.
bool variesWithinSeries(const ChartData& data, QString Trace::* part)
{
    std::map<std::size_t, QString> firsts;
    return std::ranges::any_of(data.traces, [&](const Trace& trace) {
        return firsts.try_emplace(data.entries[trace.entries.front()].series, trace.*part).first->second != trace.*part;
    });
}

/// There are more colours than dashes, and a lone contender has no use for them.
bool patternsNeedColour(const ChartData& data)
{
    constexpr std::size_t fewPatterns = 18;
    std::set<QString> patterns;
    for (const Trace& trace : data.traces)
        patterns.insert(trace.pattern);
    const std::size_t contenders = data.series.size();
    return patterns.size() > (contenders == 1 ? 1 : distinctDashCount) && patterns.size() <= fewPatterns &&
           contenders <= distinctDashCount;
}

void colourTracesBy(ChartData& data, QString Trace::* part)
{
    std::map<QString, std::size_t> positions;
    data.series.clear();
    for (const Trace& trace : data.traces) {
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

} // namespace

void addTraces(ChartData& data, const Report& report, const Fields& known, const std::vector<std::size_t>& shown)
{
    const std::vector<Field> axes = curveAxes(report, known, shown);
    if (axes.empty())
        return;
    const auto chosen = std::ranges::find(axes, data.options.against, &Field::key);
    const Field& axis = chosen == axes.end() ? axes.front() : *chosen;
    data.options.against = axis.key;
    data.againstTitle = plainText(axis.title);
    data.againstName = axis.isUsersOwn ? data.againstTitle : plainText(withinSentence(axis.title));

    const std::vector<Curve> curves = curvesOf(report, known, shown, axis.key);
    for (const Curve& curve : curves) {
        Trace& trace =
            data.traces.emplace_back(plainText(curve.pattern), plainText(known.labels().of(curve.contender)));
        for (const CurvePoint& point : curve.points) {
            trace.entries.push_back(data.entries.size());
            data.entries.push_back({.result = point.result, .x = point.x});
        }
    }
    for (const Crossover& crossover : crossoversOf(report, known, curves))
        data.crossings.push_back({crossover.before, crossover.after, plainText(crossoverSentence(crossover, axis))});
    if (const auto others = static_cast<int>(shown.size() - data.entries.size()); others > 0) {
        data.note = Charts::tr("%n other result(s) lie on no line.", nullptr, others);
    }
    chooseUnitOfWork(data, report);
}

void styleTraces(ChartData& data, bool isColourAutomatic)
{
    const auto changesColour = [&](const Trace& trace) {
        const std::size_t first = data.entries[trace.entries.front()].series;
        return std::ranges::any_of(trace.entries, [&](std::size_t each) { return data.entries[each].series != first; });
    };
    if (data.options.colour == fields::caseTitle)
        colourTracesBy(data, &Trace::pattern);
    else if (data.options.colour == fields::backend || std::ranges::any_of(data.traces, changesColour))
        colourTracesBy(data, &Trace::contender);
    if (isColourAutomatic && patternsNeedColour(data))
        colourTracesBy(data, &Trace::pattern);

    const bool tellsPattern = variesWithinSeries(data, &Trace::pattern);
    const bool tellsContender = variesWithinSeries(data, &Trace::contender);
    std::map<QString, std::size_t> dashes;
    for (Trace& trace : data.traces) {
        QStringList parts{tellsPattern ? trace.pattern : QString(), tellsContender ? trace.contender : QString()};
        parts.removeAll(QString());
        const auto [dash, isNew] = dashes.try_emplace(parts.join(phraseSeparator), dashes.size());
        if (isNew)
            data.dashes << dash->first;
        trace.dash = dash->second;
    }
}

} // namespace layerbench
