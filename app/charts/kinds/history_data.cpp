#include "app/charts/kinds/history_data.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/data/entry_values.h"
#include "core/history/history_text.h"

#include <algorithm>

namespace layerbench {
namespace {

/// Of more lines than can be followed, those with steps. They come first.
std::span<const HistoryLine> linesToDraw(const History& history)
{
    constexpr std::ptrdiff_t mostLines = 6;
    const std::span lines(history.lines);
    if (std::ssize(lines) <= mostLines)
        return lines;
    const auto stepped = std::ranges::count_if(lines, [](const HistoryLine& line) { return !line.steps.empty(); });
    return lines.first(stepped == 0 ? mostLines : std::min(stepped, mostLines));
}

/// Backends keep their colours where those tell the lines apart.
std::vector<Look> looksOfLines(const Report& report, std::span<const HistoryLine> lines)
{
    std::vector<Look> looks;
    std::set<QRgb> colors;
    for (const HistoryLine& line : lines) {
        looks.push_back(contenderLook(report.results[line.points.front().result].contender.backend, 0));
        colors.insert(looks.back().color.rgb());
    }
    for (std::size_t index = 0; index < looks.size() && colors.size() < looks.size(); ++index)
        looks[index] = seriesLook(static_cast<int>(index));
    return looks;
}

Entry entryOfPoint(const Report& report, const History& history, const HistoryLine& line, const HistoryPoint& point)
{
    const Result& result = report.results[point.result];
    const HistoryPlace& place = history.places[point.place];
    Entry entry{.result = point.result, .pass = result.pass, .x = place.x, .origin = result.implementation.origin};
    entry.isPerExample = line.isPerExample;
    entry.values = entry.times = point.time ? drawableTimes(result) : std::nullopt;
    if (!entry.values)
        addGap(entry, result);
    entry.extra = TooltipRows{{plainText(historyAxisTitle(history.against)), plainText(place.label)},
                              {Charts::tr("Report"), plainText(point.source->name)}};
    return entry;
}

void addHistoryLine(ChartData& data, const Report& report, const History& history, const HistoryLine& line)
{
    auto& traces = std::any_cast<HistoryChartData&>(data.extra).traces;
    HistoryTrace trace{.steps = {line.steps.begin(), line.steps.end()}, .firstLevel = line.firstLevel};
    const auto caseIndex = static_cast<std::size_t>(data.cases.indexOf(plainText(line.caseTitle)));
    for (const HistoryPoint& point : line.points) {
        trace.entries.push_back(data.entries.size());
        Entry& entry = data.entries.emplace_back(entryOfPoint(report, history, line, point));
        entry.caseIndex = caseIndex;
        entry.series = entry.contender = traces.size();
        data.passes.insert(entry.pass);
        data.isImported |= report.results[point.result].isImported();
    }
    for (const HistoryStep& step : line.steps) {
        auto& rows = std::any_cast<TooltipRows&>(data.entries[trace.entries[step.at]].extra);
        rows.emplace_back(Charts::tr("Step"), plainText(stepText(step)));
        for (const Coincidence& each : step.coincidences)
            rows.emplace_back(plainText(each.title), plainText(sidesText(each)));
    }
    traces.push_back(std::move(trace));
}

void addHistorySeries(ChartData& data, const Report& report, std::span<const HistoryLine> lines)
{
    const bool namesCases = std::ranges::count(lines, lines[0].caseLabel, &HistoryLine::caseLabel) < std::ssize(lines);
    const std::vector<Look> looks = looksOfLines(report, lines);
    for (const HistoryLine& line : lines) {
        QStringList parts{data.named(plainText(line.contender)), data.named(plainText(line.machine))};
        parts.removeAll(QString());
        const QString caseLabel = data.named(plainText(line.caseLabel));
        const Look look = looks[data.series.size()];
        data.contenders.push_back({parts.join(phraseSeparator), look});
        if (namesCases || parts.empty())
            parts.prepend(caseLabel);
        data.series.push_back({parts.join(phraseSeparator), look});
        if (!data.cases.contains(plainText(line.caseTitle))) {
            data.cases << plainText(line.caseTitle);
            data.caseLabels << plainText(line.caseLabel);
        }
    }
    data.names.removeAll(QString());
}

/// A picture has no table beside it, so it says what else changed at its first steps. Then come its machines.
QString historyFooter(const ChartData& data, const History& history, std::span<const HistoryLine> lines)
{
    constexpr qsizetype mostSteps = 4;
    constexpr qsizetype mostCoincidences = 3;
    QStringList steps;
    QStringList machines;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        for (const HistoryStep& step : lines[index].steps) {
            QStringList others;
            for (const Coincidence& each : step.coincidences) {
                if (each.key != "host")
                    others << plainText(coincidenceText(each));
            }
            const QString place = plainText(history.placeOf(lines[index], step).label);
            if (!others.empty())
                steps << QStringList{place, data.series[index].label, others.mid(0, mostCoincidences).join("; ")}.join(
                    phraseSeparator);
        }
        const Report machineAlone{.machine = lines[index].points.back().source->machine};
        machines << footerText({&machineAlone});
    }
    machines.removeDuplicates();
    machines.removeAll(QString());
    return (steps.mid(0, mostSteps) + machines).join(u'\n');
}

} // namespace

void collectHistory(ChartData& data, const ChartInput& input)
{
    const History history = historyOf(input.report, input.shown, data.options.against);
    data.footer.clear();
    if (history.lines.empty())
        return;
    const std::span<const HistoryLine> lines = linesToDraw(history);
    const QString axis = data.named(plainText(historyAxisTitle(history.against)));
    HistoryChartData& own = data.extra.emplace<HistoryChartData>(HistoryChartData{.axisTitle = axis});
    for (const HistoryPlace& place : history.against == dateAxis ? std::span<const HistoryPlace>() : history.places)
        own.placeNames << plainText(place.label);
    addHistorySeries(data, input.report, lines);
    for (const HistoryLine& line : lines)
        addHistoryLine(data, input.report, history, line);

    data.isPerExample = std::ranges::all_of(lines, &HistoryLine::isPerExample);
    own.isRelative = !data.isOfOneCase() || data.isPerExample != std::ranges::any_of(lines, &HistoryLine::isPerExample);
    data.axes = axis + phraseSeparator + data.series.front().label;
    data.footer = historyFooter(data, history, lines);
    if (lines.size() < history.lines.size()) {
        data.note = Charts::tr("Drawn: %1 of %2 lines, those with steps first. A filter shows others.")
                        .arg(lines.size())
                        .arg(history.lines.size());
    }
}

} // namespace layerbench
