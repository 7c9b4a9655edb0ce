#include "app/charts/data/chart_wording.h"

#include "app/charts/data/ticks.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/labels.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

QString provenanceOf(const Report& report)
{
    const Machine& machine = report.machine;
    QStringList parts{plainText(machine.processor)};
    if (machine.logicalCores == 1)
        parts << Charts::tr("1 logical core");
    if (machine.logicalCores > 1)
        parts << Charts::tr("%n logical cores", nullptr, machine.logicalCores);
    for (const auto& [device, name] : machine.gpus)
        parts << plainText(name);
    parts << plainText(machine.system) << plainText(report.date).section(u'T', 0, 0);
    if (!report.programVersion.empty())
        parts << QStringLiteral("LayerBench ") + plainText(report.programVersion);
    parts.removeAll(QString());
    parts.removeDuplicates();
    return parts.join(phraseSeparator);
}

} // namespace

QString plainText(std::string_view text)
{
    return QString::fromStdString(singleLine(text));
}

QString statisticLabel(Statistic statistic, Measure measure)
{
    const QString title = plainText(statisticTitle(statistic));
    return measure == Measure::Time ? title : Charts::tr("%1 time").arg(title);
}

QString passLabel(Pass pass)
{
    return pass == Pass::Unstated ? Charts::tr("Pass not stated") : plainText(passTitle(pass));
}

QString statisticText(const ChartData& data, const QString& sentence)
{
    const Statistic chosen = data.options.statistic.value_or(Statistic::Median);
    Statistic standIn = chosen;
    bool isKnown = false;
    for (const Entry& entry : data.entries) {
        if (entry.values && entry.values->has(chosen))
            isKnown = true;
        else if (entry.values)
            standIn = entry.values->nearestKnown(chosen);
    }
    QString text = sentence.arg(statisticLabel(isKnown ? chosen : standIn, data.options.measure));
    if (standIn == chosen)
        return text;
    return text + u' ' +
           (chosen == Statistic::Median ? Charts::tr("The mean stands in where no median was recorded.")
                                        : Charts::tr("The median stands in where no mean was recorded."));
}

QString gapOf(const Entry& entry)
{
    return entry.gap.isEmpty() ? Charts::tr("Not recorded") : entry.gap;
}

QString markedFigure(const QString& figure, const Entry& entry)
{
    return entry.isMarked() ? figure + QString::fromUtf8(ownMark) : figure;
}

QString figureOf(const ChartData& data, const Entry& entry, double value)
{
    const QString figure = markedFigure(valueText(value, data.options.measure), entry);
    return entry.isWinner ? QString::fromUtf8(winnerMark) + figure : figure;
}

QString winnerText(const ChartData& data)
{
    std::set<std::pair<std::size_t, Pass>> won;
    bool hasSeveralRaces = false;
    for (const Entry& entry : data.entries)
        hasSeveralRaces |= entry.isWinner && entry.values && !won.emplace(entry.caseIndex, entry.pass).second;
    if (won.empty())
        return {};
    return (hasSeveralRaces
                ? Charts::tr("%1: the clear winner by the median, within one report, data type and thread count.")
                : Charts::tr("%1: the clear winner, by the median."))
        .arg(QString::fromUtf8(winnerMark));
}

QString ownKeyText(const ChartData& data)
{
    return (data.options.measure == Measure::SpeedUp ? Charts::tr("%1 LayerBench's own code, on one side or both")
                                                     : Charts::tr("%1 LayerBench's own code, not the library's"))
        .arg(QString::fromUtf8(ownMark));
}

QStringList speedUpRemarks(const ChartData& data)
{
    std::map<Doubt, int> doubts;
    int unpaired = 0;
    int ownLeftOut = 0;
    int othersLeftOut = 0;
    for (const Entry& entry : data.entries) {
        if (!entry.speedUp)
            continue;
        if (entry.speedUp->doubt)
            ++doubts[*entry.speedUp->doubt];
        unpaired += entry.speedUp->tookNoTurns ? 1 : 0;
        if (!entry.speedUp->countsInMean)
            ++(entry.isMarked() ? ownLeftOut : othersLeftOut);
    }
    QStringList sentences;
    for (const auto& [doubt, count] : doubts)
        sentences << Charts::tr("%1 (%2).").arg(plainText(doubtTitle(doubt)), QString::number(count));
    if (unpaired > 0)
        sentences << Charts::tr("Unpaired, since the two could not be loaded together: %1.").arg(unpaired);
    if (data.isOfOneCase() && data.passes.size() == 1)
        return sentences;
    if (ownLeftOut > 0)
        sentences << Charts::tr("Geometric means leave out what is marked %1 (%2).")
                         .arg(QString::fromUtf8(ownMark), QString::number(ownLeftOut));
    if (othersLeftOut > 0)
        sentences << Charts::tr("Geometric means leave out differing outputs, and times with "
                                "no undisturbed round (%1).")
                         .arg(othersLeftOut);
    return sentences;
}

QString measureTitle(const ChartData& data)
{
    if (data.options.measure == Measure::SpeedUp)
        return Charts::tr("Speed-up over %1").arg(data.baseline);
    return data.options.measure == Measure::Throughput ? Charts::tr("Throughput")
                                                       : axisTitle(data.options.measure, data.isPerExample);
}

QString subtitleText(const ChartData& data, const QString& reading)
{
    const bool ownTitle = !data.options.title.isEmpty();
    QStringList parts;
    if (ownTitle && !data.pattern.isEmpty() && !data.isOfOneCase())
        parts << data.pattern;
    const auto caseCount = static_cast<int>(data.cases.size()); // Qt 6.4's lupdate skips a translate() with a cast
    if (!data.isOfOneCase())
        parts << Charts::tr("%n cases", nullptr, caseCount);
    else if (ownTitle)
        parts << data.cases.front();
    if (data.passes.size() == 1 && !data.passes.contains(Pass::Unstated))
        parts << passLabel(*data.passes.begin());
    if (!data.baseline.isEmpty() && (ownTitle || data.isOfOneCase() || !data.pattern.isEmpty()))
        parts << measureTitle(data);
    if (!reading.isEmpty())
        parts << reading;
    if (data.hasUnchecked)
        parts << Charts::tr("Not all results could be checked");
    return parts.join(phraseSeparator);
}

QString readingText(Measure measure)
{
    return measure == Measure::Time ? Charts::tr("Lower is better") : Charts::tr("Higher is better");
}

QString axisTitle(Measure measure, bool isPerExample)
{
    const std::array titles{isPerExample ? Charts::tr("Time per example") : Charts::tr("Time per call"),
                            isPerExample ? Charts::tr("Examples per second") : Charts::tr("Calls per second"),
                            Charts::tr("Speed-up"), Charts::tr("Tokens per second"),
                            Charts::tr("Share of the memory roof")};
    return titles.at(static_cast<std::size_t>(measure));
}

QString rangeText(Range range, Measure measure)
{
    return Charts::tr("%1 to %2").arg(valueText(range.low, measure), valueText(range.high, measure));
}

QString gapsText(const std::vector<const Entry*>& entries)
{
    std::map<QString, int> counts;
    for (const Entry* entry : entries) {
        if (!entry->gap.isEmpty())
            ++counts[entry->gap];
    }
    QStringList parts;
    for (const auto& [gap, count] : counts)
        parts << Charts::tr("%1 (%2)").arg(gap, QString::number(count));
    return parts.isEmpty() ? QString() : Charts::tr("Not drawn: %1.").arg(parts.join(QStringLiteral(", ")));
}

QString nothingDrawnText(const std::vector<const Entry*>& shown, const QString& why)
{
    if (!shown.empty())
        return why + u'\n' + gapsText(shown);
    return Charts::tr("All series are switched off. Click one in the legend to show it.");
}

QString thinnedText(std::size_t drawn, std::size_t total)
{
    return Charts::tr("Thinned to %L1 of %L2 points; extremes are kept.")
        .arg(static_cast<qulonglong>(drawn))
        .arg(static_cast<qulonglong>(total));
}

QString footerText(const std::vector<const Report*>& sources)
{
    if (sources.size() == 1)
        return provenanceOf(*sources.front());
    // Sources of one machine and day share a line.
    QStringList origins;
    std::map<QString, QStringList> names;
    for (const Report* source : sources) {
        const QString origin = provenanceOf(*source);
        if (!origin.isEmpty() && !names.contains(origin))
            origins << origin;
        names[origin] << plainText(source->name);
    }
    for (QString& origin : origins)
        origin = Charts::tr("%1: %2").arg(names[origin].join(QStringLiteral(", ")), origin);
    return origins.join(u'\n');
}

} // namespace layerbench
