/// What a chart says of the result under the pointer.
#include "app/charts/data/chart_wording.h"
#include "app/charts/data/ticks.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/origins.h"

namespace layerbench {
namespace {

QString tableRow(const QString& name, const QString& value)
{
    return QStringLiteral("<tr><td>%1</td><td align=right>&nbsp;&nbsp;%2</td></tr>")
        .arg(name.toHtmlEscaped(), value.toHtmlEscaped());
}

QString efficiencyRows(const Efficiency& efficiency)
{
    QString rows =
        tableRow(Charts::tr("GFLOP/s"), valueText(efficiency.flopsPerSecond / 1e9, {})) +
        tableRow(Charts::tr("GB/s"), valueText(efficiency.bytesPerSecond / 1e9, {})) +
        tableRow(Charts::tr("FLOP per byte"), valueText(efficiency.flopsPerSecond / efficiency.bytesPerSecond, {}));
    if (const std::optional<Bound>& bound = efficiency.bound) {
        const QString name = bound->byCompute ? Charts::tr("Share of peak arithmetic")
                                              : Charts::tr("Share of %1 bandwidth").arg(plainText(bound->level));
        rows += tableRow(name, Charts::tr("%1%", "a percentage").arg(valueText(100 * bound->share, {})));
    }
    return rows;
}

QString rangeText(Range range, Measure measure)
{
    return Charts::tr("%1 to %2").arg(valueText(range.low, measure), valueText(range.high, measure));
}

QString speedUpRows(const SpeedUp& speedUp)
{
    const std::array changes{Charts::tr("Faster"), Charts::tr("Slower"), Charts::tr("The same"),
                             Charts::tr("Undecided"), Charts::tr("No repetitions")};
    QString rows = tableRow(Charts::tr("Speed-up"), valueText(speedUp.factor, Measure::SpeedUp));
    if (speedUp.interval)
        rows += tableRow(speedUp.tookNoTurns ? Charts::tr("Unpaired interval") : Charts::tr("Interval"),
                         rangeText(*speedUp.interval, Measure::SpeedUp));
    return rows +
           tableRow(Charts::tr("Verdict"), speedUp.doubt ? plainText(doubtTitle(*speedUp.doubt))
                                                         : changes.at(static_cast<std::size_t>(speedUp.change))) +
           tableRow(Charts::tr("This result"), valueText(speedUp.time, Measure::Time)) +
           tableRow(speedUp.baseline, valueText(speedUp.baselineTime, Measure::Time));
}

QString figureRows(const Entry& entry, Measure measure, std::optional<double> sample)
{
    QString rows = entry.efficiency ? efficiencyRows(*entry.efficiency) : QString();
    if (sample)
        rows += tableRow(Charts::tr("This sample"), valueText(*sample, measure));
    for (const Statistic statistic : allStatistics) {
        if (!entry.times->has(statistic))
            continue;
        QString figure = valueText(entry.times->value(statistic), Measure::Time);
        if (entry.values && measure != Measure::Time)
            figure += phraseSeparator + valueText(entry.values->value(statistic), measure);
        rows += tableRow(statisticLabel(statistic, measure), figure);
    }
    return entry.box ? rows + tableRow(Charts::tr("Quartiles"), rangeText(entry.box->quartiles, measure)) : rows;
}

} // namespace

QString tooltipText(const ChartData& data, const Entry& entry, std::optional<double> sample)
{
    QStringList who{data.contenders[entry.contender].label, plainText(passTitle(entry.pass))};
    const auto needsTelling = [](const std::string& key) {
        return key != fields::backend && key != fields::caseTitle && key != fields::layer;
    };
    if (needsTelling(data.options.axis))
        who << data.groups[static_cast<qsizetype>(entry.group)];
    if (needsTelling(data.options.colour))
        who << data.series[entry.series].label;
    if (entry.isPerExample)
        who << Charts::tr("Per example");
    who.removeAll(QString());
    who.removeDuplicates();
    QStringList lines{who.join(phraseSeparator).toHtmlEscaped()};
    if (entry.origin && entry.origin != Origin::Library)
        lines << plainText(originText(*entry.origin)).toHtmlEscaped();
    if (entry.isAgainstOwn)
        lines << Charts::tr("The baseline is LayerBench's own code").toHtmlEscaped();
    QString text = QStringLiteral("<p style='white-space:pre'><b>%1</b><br>%2</p>")
                       .arg(data.cases[static_cast<qsizetype>(entry.caseIndex)].toHtmlEscaped(),
                            lines.join(QStringLiteral("<br>")));
    if (!entry.values)
        text += QStringLiteral("<p><b>%1</b> %2</p>").arg(entry.gap.toHtmlEscaped(), entry.reason.toHtmlEscaped());
    if (!entry.times)
        return text;
    const QString rows = entry.speedUp ? speedUpRows(*entry.speedUp) : figureRows(entry, data.options.measure, sample);
    return text + QStringLiteral("<table style='white-space:pre'>%1</table>").arg(rows);
}

} // namespace layerbench
