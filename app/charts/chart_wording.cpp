#include "app/charts/chart_wording.h"

#include "app/charts/chart_kinds.h"
#include "app/charts/ticks.h"
#include "core/report/labels.h"
#include "core/text/strings.h"

#include <QCoreApplication>

namespace layerbench {
namespace {

const QString separator = QStringLiteral(" · ");

QString measureTitle(const ChartData& data)
{
    if (data.options.measure == Measure::SpeedUp)
        return QCoreApplication::translate("Charts", "Speed-up over %1").arg(data.baseline);
    return data.options.measure == Measure::Time ? QCoreApplication::translate("Charts", "Time per call")
                                                 : QCoreApplication::translate("Charts", "Throughput");
}

QString tableRow(const QString& name, const QString& value)
{
    return QStringLiteral("<tr><td>%1</td><td align=right>&nbsp;&nbsp;%2</td></tr>")
        .arg(name.toHtmlEscaped(), value.toHtmlEscaped());
}

QString efficiencyRows(const Efficiency& efficiency)
{
    QString rows =
        tableRow(QCoreApplication::translate("Charts", "GFLOP/s"), valueText(efficiency.flopsPerSecond / 1e9, {})) +
        tableRow(QCoreApplication::translate("Charts", "GB/s"), valueText(efficiency.bytesPerSecond / 1e9, {})) +
        tableRow(QCoreApplication::translate("Charts", "FLOP per byte"),
                 valueText(efficiency.flopsPerSecond / efficiency.bytesPerSecond, {}));
    if (const std::optional<Bound>& bound = efficiency.bound) {
        const QString name =
            bound->byCompute
                ? QCoreApplication::translate("Charts", "Share of peak arithmetic")
                : QCoreApplication::translate("Charts", "Share of %1 bandwidth").arg(plainText(bound->level));
        rows += tableRow(
            name, QCoreApplication::translate("Charts", "%1%", "a percentage").arg(valueText(100 * bound->share, {})));
    }
    return rows;
}

} // namespace

QString plainText(std::string_view text)
{
    return QString::fromStdString(singleLine(text));
}

QString statisticLabel(Statistic statistic, Measure measure)
{
    const QString title = plainText(statisticTitle(statistic));
    return measure == Measure::Time ? title : QCoreApplication::translate("Charts", "%1 time").arg(title);
}

QString titleText(const ChartData& data)
{
    if (!data.options.title.isEmpty())
        return plainText(data.options.title.toStdString());
    if (data.caseCount == 1)
        return data.workloads.front().caseText;
    if (const ChartKindInfo kind = infoOf(data.options.kind); !kind.usesGrouping)
        return kind.title;
    return (data.options.grouping == Grouping::Backend ? QCoreApplication::translate("Charts", "%1, by backend")
                                                       : QCoreApplication::translate("Charts", "%1, by case"))
        .arg(measureTitle(data));
}

QString subtitleText(const ChartData& data, const QString& reading)
{
    const bool ownTitle = !data.options.title.isEmpty();
    QStringList parts;
    if (data.caseCount != 1)
        parts << QCoreApplication::translate("Charts", "%n cases", nullptr, static_cast<int>(data.caseCount));
    else if (ownTitle)
        parts << data.workloads.front().caseText;
    if (data.onlyPass)
        parts << plainText(passTitle(*data.onlyPass));
    if (data.options.measure == Measure::SpeedUp && (ownTitle || data.caseCount == 1))
        parts << measureTitle(data);
    if (!reading.isEmpty())
        parts << reading;
    return parts.join(separator);
}

QString readingText(Measure measure)
{
    return measure == Measure::Time ? QCoreApplication::translate("Charts", "Lower is better")
                                    : QCoreApplication::translate("Charts", "Higher is better");
}

QString axisTitle(Measure measure)
{
    const std::array titles{QCoreApplication::translate("Charts", "Time per call"),
                            QCoreApplication::translate("Charts", "Calls per second"),
                            QCoreApplication::translate("Charts", "Speed-up")};
    return titles.at(static_cast<std::size_t>(measure));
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
        parts << QCoreApplication::translate("Charts", "%1 (%2)").arg(gap, QString::number(count));
    return parts.isEmpty()
               ? QString()
               : QCoreApplication::translate("Charts", "Not drawn: %1.").arg(parts.join(QStringLiteral(", ")));
}

QString allHiddenText()
{
    return QCoreApplication::translate("Charts", "All series are switched off. Click one in the legend to show it.");
}

QString thinnedText(std::size_t drawn, std::size_t total)
{
    return QCoreApplication::translate("Charts", "Thinned to %L1 of %L2 points; extremes are kept.")
        .arg(static_cast<qulonglong>(drawn))
        .arg(static_cast<qulonglong>(total));
}

QString footerText(const Report& report)
{
    const Machine& machine = report.machine;
    QStringList parts{plainText(machine.processor)};
    if (machine.logicalCores == 1)
        parts << QCoreApplication::translate("Charts", "1 logical core");
    if (machine.logicalCores > 1)
        parts << QCoreApplication::translate("Charts", "%n logical cores", nullptr, machine.logicalCores);
    for (const auto& [device, name] : machine.gpus)
        parts << plainText(name);
    parts << plainText(machine.system) << plainText(report.date).section(u'T', 0, 0);
    if (!report.programVersion.empty())
        parts << QStringLiteral("LayerBench ") + plainText(report.programVersion);
    parts.removeAll(QString());
    parts.removeDuplicates();
    return parts.join(separator);
}

QString tooltipText(const ChartData& data, const Entry& entry, std::optional<double> sample)
{
    const Workload& workload = data.workloads[entry.workload];
    const QString who = data.contenders[entry.contender].label + separator + plainText(passTitle(workload.pass));
    QString text = QStringLiteral("<p style='white-space:pre'><b>%1</b><br>%2</p>")
                       .arg(workload.caseText.toHtmlEscaped(), who.toHtmlEscaped());
    if (!entry.values)
        text += QStringLiteral("<p><b>%1</b> %2</p>").arg(entry.gap.toHtmlEscaped(), entry.reason.toHtmlEscaped());
    if (!entry.times)
        return text;

    const Measure measure = data.options.measure;
    QString rows = entry.efficiency ? efficiencyRows(*entry.efficiency) : QString();
    if (sample)
        rows += tableRow(QCoreApplication::translate("Charts", "This sample"), valueText(*sample, measure));
    for (const Statistic statistic : allStatistics) {
        QString figure = valueText(entry.times->value(statistic), Measure::Time);
        if (entry.values && measure != Measure::Time)
            figure += separator + valueText(entry.values->value(statistic), measure);
        rows += tableRow(statisticLabel(statistic, measure), figure);
    }
    return text + QStringLiteral("<table style='white-space:pre'>%1</table>").arg(rows);
}

} // namespace layerbench
