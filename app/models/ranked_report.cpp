#include "app/models/ranked_report.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/jobs/latest_job.h"
#include "core/report/analysis/warnings.h"

namespace layerbench {

RankedReport::RankedReport(Report whole, int number)
    : report(std::move(whole)),
      m_comingWarnings(
          std::async(report.results.size() > mostResultsAtOnce ? std::launch::async : std::launch::deferred,
                     [this] { return warningsOf(report); })),
      edition(number)
{
    const std::vector<std::size_t> all = report.allIndices();
    for (const ChartKind* kind : chartKinds) {
        if (kind->axes)
            axesOfKinds[kind->name] = kind->axes(report, rows.fields, all);
    }
    std::set<Contender> seenContenders;
    std::set<std::pair<std::string, Pass>> seenWorkloads;
    for (const std::size_t index : all) {
        const Result& result = report.results[index];
        if (seenContenders.insert(result.contender).second)
            contenders.push_back(result.contender);
        if (seenWorkloads.emplace(result.caseTitle(), result.pass).second)
            workloads.push_back(index);
        hasSeveralPasses |= result.pass != report.results.front().pass;
        countsTokens |= result.metrics[Metric::Tokens].has_value();
        ++outcomes[{result.status, checkTitle(result)}];
    }
    warnings = m_comingWarnings.get();
}

} // namespace layerbench
