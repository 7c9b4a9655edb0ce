#include "core/history/history_text.h"

#include "core/history/history_json.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {
namespace {

std::string factorText(double ratio)
{
    return roundedText(ratio) + "×";
}

Cell countCell(std::size_t count)
{
    return {count > 0 ? std::to_string(count) : "", static_cast<double>(count)};
}

Cell placeCell(const HistoryPlace& place)
{
    return {place.label, place.x};
}

Cell levelCell(const HistoryLine& line, std::optional<double> level)
{
    Cell cell = level ? timeCell(*level) : Cell{};
    if (level && line.isPerExample)
        cell.text = translate("History", "%1 per example").arg(cell.text);
    return cell;
}

std::string coincidencesText(const HistoryStep& step)
{
    std::vector<std::string> texts(step.coincidences.size());
    std::ranges::transform(step.coincidences, texts.begin(), coincidenceText);
    return joined(texts, "; ");
}

/// The cells that both tables begin with.
std::vector<Cell> cellsOfLine(const HistoryLine& line)
{
    const bool isMarked = std::ranges::any_of(line.points, &HistoryPoint::isOwnCode);
    return {{line.caseLabel}, {isMarked ? line.contender + ' ' + ownMark : line.contender}, {line.machine}};
}

Sheet sheetOfLinesWith(std::initializer_list<Sheet::Heading> headings)
{
    Sheet sheet{{{translate("Fields", "Case").text()},
                 {translate("Fields", "Backend").text()},
                 {translate("History", "Machine").text()}}};
    sheet.headings.insert(sheet.headings.end(), headings);
    return sheet;
}

/// The first of the faults with which the line ends.
const HistoryPoint* startOfFailure(const Report& report, const HistoryLine& line)
{
    const HistoryPoint* start = nullptr;
    for (const HistoryPoint& point : line.points) {
        if (point.time)
            start = nullptr;
        else if (!start && isFault(report.results[point.result].status))
            start = &point;
    }
    return start;
}

std::string answerOf(const History& history)
{
    const HistoryLine& line = history.lines.front();
    if (const HistoryStep* step = line.lastingSlowdown()) {
        return translate("History", "%1 has been %2 slower since %3.")
            .arg(line.label(), factorText(step->ratio()), history.placeOf(line, *step).label);
    }
    if (line.steps.empty() &&
        std::ranges::none_of(history.lines, [](const auto& each) { return each.noise.has_value(); }))
        return translate("History", "It takes %1 reports of a case to find a step.").arg(fewestRunsForStep);
    if (line.steps.empty())
        return translate("History", "No step stands out from the noise.").text();
    if (const HistoryStep& last = line.steps.back(); !last.isConfirmed && last.ratio() > 1)
        return translate("History", "%1 is %2 slower in its last report.").arg(line.label(), factorText(last.ratio()));
    return translate("History", "No slowdown has lasted.").text();
}

} // namespace

std::string historyAxisTitle(const std::string& against)
{
    return against == dateAxis ? translate("Fields", "Date").text() : against;
}

std::string stepText(const LevelStep& step)
{
    const std::string text = step.ratio() > 1 ? translate("History", "%1× slower").arg(roundedText(step.ratio()))
                                              : translate("History", "%1× faster").arg(roundedText(1 / step.ratio()));
    return step.isConfirmed ? text : translate("History", "%1?").arg(text);
}

std::string sidesText(const Coincidence& coincidence)
{
    const auto shown = [](const std::string& value) { return value.empty() ? "–" : value; };
    return shown(coincidence.before) + " → " + shown(coincidence.after);
}

std::string coincidenceText(const Coincidence& coincidence)
{
    return translate("History", "%1: %2").arg(coincidence.title, sidesText(coincidence));
}

Sheet stepsSheet(const History& history)
{
    Sheet sheet = sheetOfLinesWith({{translate("History", "Since").text()},
                                    {translate("History", "Before").text(), CellKind::Time},
                                    {translate("History", "After").text(), CellKind::Time},
                                    {translate("History", "Change").text(), CellKind::Number},
                                    {translate("History", "Interval").text(), CellKind::Number},
                                    {translate("History", "What else changed").text()}});
    for (const HistoryLine& line : history.lines) {
        for (const HistoryStep& step : line.steps) {
            // It runs the same way as the change beside it.
            const Interval interval =
                step.ratio() > 1 ? step.interval : Interval{1 / step.interval.high, 1 / step.interval.low};
            const std::string range =
                translate("History", "%1 to %2").arg(roundedText(interval.low), roundedText(interval.high));
            std::vector<Cell>& row = sheet.rows.emplace_back(cellsOfLine(line));
            row.insert(row.end(), {placeCell(history.placeOf(line, step)), levelCell(line, step.before),
                                   levelCell(line, step.after), Cell{stepText(step), step.ratio()},
                                   Cell{range, step.interval.low}, Cell{coincidencesText(step)}});
        }
    }
    return sheet;
}

Sheet linesSheet(const Report& report, const History& history)
{
    Sheet sheet = sheetOfLinesWith({{translate("History", "From").text()},
                                    {translate("History", "To").text()},
                                    {translate("History", "Times").text(), CellKind::Number},
                                    {translate("History", "Failures").text(), CellKind::Number},
                                    {translate("History", "Steps").text(), CellKind::Number},
                                    {translate("History", "Latest level").text(), CellKind::Time},
                                    {translate("History", "Noise").text(), CellKind::Number}});
    for (const HistoryLine& line : history.lines) {
        std::size_t times = 0;
        std::size_t faults = 0;
        for (const HistoryPoint& point : line.points) {
            times += point.time ? 1 : 0;
            faults += isFault(report.results[point.result].status) ? 1 : 0;
        }
        std::optional<double> level = line.firstLevel;
        for (const HistoryStep& step : line.steps)
            level = step.isConfirmed ? step.after : level;
        const Cell noise{line.noise ? numberText(std::round(1000 * *line.noise) / 10) + '%' : "", line.noise};
        std::vector<Cell>& row = sheet.rows.emplace_back(cellsOfLine(line));
        row.insert(row.end(), {placeCell(history.places[line.points.front().place]),
                               placeCell(history.places[line.points.back().place]), countCell(times), countCell(faults),
                               countCell(line.steps.size()), levelCell(line, level), noise});
    }
    return sheet;
}

Headline headlineOf(const Report& report, const History& history)
{
    if (history.lines.empty())
        return {};
    Headline headline{answerOf(history)};
    std::vector<std::string>& sentences = headline.sentences;
    if (const HistoryStep* step = history.lines.front().lastingSlowdown(); step && !step->coincidences.empty()) {
        sentences.push_back(
            translate("History", "Also changed there: %1.").arg(coincidenceText(step->coincidences.front())));
    }
    int slower = 0;
    int faster = 0;
    int unconfirmed = 0;
    std::vector<const HistoryLine*> failing;
    for (const HistoryLine& line : history.lines) {
        for (const HistoryStep& step : line.steps)
            ++(!step.isConfirmed ? unconfirmed : step.ratio() > 1 ? slower : faster);
        if (startOfFailure(report, line))
            failing.push_back(&line);
    }
    sentences.push_back(translate("History", "Reports: %1. Lines: %2. Steps: %3 slower, %4 faster.")
                            .arg(history.reportCount, history.lines.size(), slower, faster));
    if (unconfirmed > 0) {
        sentences.push_back(
            translate("History", "Marked “?”, as only a later report can tell a step from an outlier: %1.")
                .arg(unconfirmed));
    }
    if (!failing.empty()) {
        const HistoryLine& first = *failing.front();
        sentences.push_back(translate("History", "%1 has failed since %2.")
                                .arg(first.label(), history.places[startOfFailure(report, first)->place].label));
    }
    if (failing.size() > 1)
        sentences.push_back(translate("History", "Other lines that end in a failure: %1.").arg(failing.size() - 1));
    return headline;
}

std::string leftOutSentence(const std::string& against, const std::string& name)
{
    if (against == dateAxis)
        return translate("History", "'%1' is left out: it has no date such as 2026-03-14.").arg(name);
    return translate("History", "'%1' is left out: it has no tag '%2'.").arg(name, against);
}

std::string printed(const Report& report, const History& history, OutputFormat format)
{
    if (format == OutputFormat::Json)
        return historyJsonText(report, history);
    if (format == OutputFormat::Csv)
        return historyCsv(report, history);
    // Without a step, the noise of each line tells how large one could have hidden.
    const Sheet steps = stepsSheet(history);
    std::string text = sheetText(steps.rows.empty() ? linesSheet(report, history) : steps, format);
    Headline headline = headlineOf(report, history);
    headline.sentences.insert(headline.sentences.begin(), headline.answer);
    if (text.find(ownMark) != std::string::npos)
        headline.sentences.push_back(ownMarkNote());
    appendList(text, headline.sentences, format);
    return text;
}

} // namespace layerbench
