/// What a chart says of the result under the pointer.
#include "app/charts/data/chart_wording.h"
#include "app/charts/data/ticks.h"
#include "app/charts/kinds/chart_kinds.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/origins.h"

namespace layerbench {
namespace {

TooltipRows speedUpRows(const SpeedUp& speedUp)
{
    const std::array changes{Charts::tr("Faster"), Charts::tr("Slower"), Charts::tr("The same"),
                             Charts::tr("Undecided"), Charts::tr("No repetitions")};
    TooltipRows rows{{Charts::tr("Speed-up"), valueText(speedUp.factor, Measure::SpeedUp)}};
    if (speedUp.interval)
        rows.emplace_back(speedUp.tookNoTurns ? Charts::tr("Unpaired interval") : Charts::tr("Interval"),
                          rangeText(*speedUp.interval, Measure::SpeedUp));
    rows.emplace_back(Charts::tr("Verdict"), speedUp.doubt ? plainText(doubtTitle(*speedUp.doubt))
                                                           : changes.at(static_cast<std::size_t>(speedUp.change)));
    rows.emplace_back(Charts::tr("This result"), valueText(speedUp.time, Measure::Time));
    rows.emplace_back(speedUp.baseline, valueText(speedUp.baselineTime, Measure::Time));
    return rows;
}

TooltipRows figureRows(const Entry& entry, Measure measure, std::optional<double> sample)
{
    TooltipRows rows;
    if (sample)
        rows.emplace_back(Charts::tr("This sample"), valueText(*sample, measure));
    for (const Statistic statistic : allStatistics) {
        if (!entry.times->has(statistic))
            continue;
        QString figure = valueText(entry.times->value(statistic), Measure::Time);
        if (entry.values && measure != Measure::Time)
            figure += phraseSeparator + valueText(entry.values->value(statistic), measure);
        rows.emplace_back(statisticLabel(statistic, measure), figure);
    }
    return rows;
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
    TooltipRows rows = entry.speedUp ? speedUpRows(*entry.speedUp) : figureRows(entry, data.options.measure, sample);
    if (const auto add = chartKindNamed(data.options.kind).addToTooltip; add && entry.extra.has_value())
        add(rows, data, entry);
    text += QStringLiteral("<table style='white-space:pre'>");
    for (const auto& [name, figure] : rows)
        text += QStringLiteral("<tr><td>%1</td><td align=right>&nbsp;&nbsp;%2</td></tr>")
                    .arg(name.toHtmlEscaped(), figure.toHtmlEscaped());
    return text + QStringLiteral("</table>");
}

} // namespace layerbench
