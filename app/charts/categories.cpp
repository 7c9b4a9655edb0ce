#include "app/charts/categories.h"

#include "app/charts/chart_wording.h"
#include "core/report/labels.h"

namespace layerbench {
namespace {

/// Leaves out what all workloads share, since the title says that.
QString workloadLabel(const ChartData& data, const Workload& workload)
{
    QStringList lines;
    if (data.caseCount > 1)
        lines << workload.caseText;
    if (!data.onlyPass)
        lines << plainText(passTitle(workload.pass));
    return lines.join(u'\n');
}

Category categoryAt(QStringList path, Statistic statistic, const std::vector<const Entry*>& entries)
{
    path.removeAll(QString());
    const QString label = path.isEmpty() ? QString() : path.takeLast();
    const QString section = path.join(u'\n').replace(u'\n', QStringLiteral(" · "));
    return {.section = section, .label = label, .statistic = statistic, .entries = entries};
}

} // namespace

std::vector<Category> arrange(const ChartData& data, const std::vector<const Entry*>& entries, Arrangement arrangement)
{
    const bool byBackend = arrangement.grouping == Grouping::Backend;
    std::map<std::pair<std::size_t, std::size_t>, std::vector<const Entry*>> groups;
    for (const Entry* entry : entries) {
        const std::size_t outer = byBackend ? entry->contender : entry->workload;
        const std::size_t inner = byBackend ? entry->workload : entry->contender;
        groups[{outer, arrangement.split ? inner : 0}].push_back(entry);
    }

    std::vector<Category> categories;
    for (const auto& [key, members] : groups) {
        QStringList path{workloadLabel(data, data.workloads[members.front()->workload]),
                         data.contenders[members.front()->contender].label};
        if (byBackend)
            path.swapItemsAt(0, 1);
        if (!arrangement.split)
            path.removeLast();

        if (!arrangement.everyStatistic) {
            categories.push_back(categoryAt(path, data.options.statistic.value_or(Statistic::Median), members));
            continue;
        }
        for (const Statistic statistic : allStatistics) {
            const QStringList name{statisticLabel(statistic, data.options.measure)};
            categories.push_back(categoryAt(path + name, statistic, members));
        }
    }
    return categories;
}

} // namespace layerbench
