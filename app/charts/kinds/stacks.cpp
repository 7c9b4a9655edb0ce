#include "app/charts/kinds/stacks.h"

#include "app/charts/data/chart_wording.h"
#include "core/report/analysis/breakdown.h"
#include "core/report/data/origins.h"

namespace layerbench {

void addStacks(ChartData& data, const Report& report, const Fields& known, const std::vector<std::size_t>& shown)
{
    const std::vector<std::vector<Breakdown>> groups = breakdownsOf(report, shown);
    for (const std::vector<Breakdown>& group : groups) {
        for (const Breakdown& breakdown : group) {
            const Result& model = report.results[breakdown.model];
            Stack& stack = data.stacks.emplace_back(Stack{.model = plainText(model.caseText),
                                                          .label = plainText(known.labels().of(model.contender)),
                                                          .total = breakdown.total,
                                                          .isIncomplete = breakdown.missing > 0});
            if (groups.size() > 1)
                stack.section = plainText(breakdownTitle(report, group));
            if (stack.isIncomplete)
                stack.note = Charts::tr("Without a time: %1 of %2").arg(breakdown.missing).arg(breakdown.shares.size());
            else if (model.isTimed())
                stack.note = Charts::tr("Whole: %1").arg(plainText(marked(durationText(model.stats->median), model)));
            for (const Breakdown::Share& share : breakdown.shares) {
                if (share.result) {
                    stack.segments.push_back({data.entries.size(), share.time});
                    data.entries.push_back({.result = *share.result});
                }
            }
        }
    }
}

} // namespace layerbench
