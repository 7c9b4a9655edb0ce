#include "core/report/answers/case_table.h"

#include "core/report/analysis/verdict_text.h"
#include "core/report/answers/short_labels.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {

std::size_t CaseTable::leaderOf(const Row& row, const Report& report)
{
    return std::ranges::min_element(row.results, {},
                                    [&](const auto& cell) {
                                        const Result& result = report.results[cell.second];
                                        return result.isTimed() ? result.stats->typical() : HUGE_VAL;
                                    })
        ->second;
}

CaseTable caseTableOf(const Report& report, std::span<const std::size_t> shown)
{
    const CaseLabels labels(report, shown);
    CaseTable table;
    std::map<Contender, std::size_t> columns;
    std::map<std::tuple<std::string, Pass, std::size_t>, std::size_t> rows;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> repeats;
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        const std::size_t column = columns.try_emplace(result.contender, columns.size()).first->second;
        if (column == table.columns.size())
            table.columns.push_back(result.contender);
        const auto rowOf = [&](std::size_t repeat) {
            const auto [row, isNew] = rows.try_emplace({result.caseTitle(), result.pass, repeat}, rows.size());
            if (isNew)
                table.rows.push_back({labels.withPass(result)});
            return row->second;
        };
        std::size_t position = rowOf(0);
        if (table.rows[position].results.contains(column))
            position = rowOf(++repeats[{position, column}]);
        CaseTable::Row& row = table.rows[position];
        row.results[column] = index;
        if (result.isTimed())
            row.slowest = std::max(row.slowest, result.stats->typical());
    }
    return table;
}

CaseCell caseCellOf(const ResultRows& rows, const CaseTable::Row& row, std::size_t result)
{
    const Result& shown = rows[result];
    if (shown.hasThroughputOnly())
        return {translate("Columns", "%1 examples/s").arg(roundedText(*shown.metrics[Metric::ExamplesPerSecond]))};
    if (!shown.isTimed())
        return {.figure = checkTitle(shown), .isFault = isFault(shown.status)};
    const double time = shown.stats->typical();
    std::vector<std::string> notes;
    if (const std::optional<Standing>& standing = rows.standings[result])
        notes.push_back(standingTitle(*standing));
    if (shown.isUnchecked())
        notes.push_back(checkTitle(shown));
    if (!shown.stats->has(Statistic::Median))
        notes.push_back(statisticTitle(Statistic::Mean));
    return {.figure = marked(durationText(time), shown),
            .note = joined(notes, " · "),
            .time = time,
            .share = row.slowest > 0 ? std::clamp(time / row.slowest, 0.0, 1.0) : 0,
            .isWinner = rows.isWinner(result)};
}

} // namespace layerbench
