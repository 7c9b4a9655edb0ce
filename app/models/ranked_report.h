/// A report with all that the window needs to know of it as a whole. It never changes, so any thread may read it.
#pragma once

#include "core/report/analysis/columns.h"

#include <future>

namespace layerbench {

struct RankedReport
{
    explicit RankedReport(Report whole = {}, int number = 0);
    RankedReport(const RankedReport&) = delete;
    RankedReport& operator=(const RankedReport&) = delete;

    Report report;

private:
    /// Both the warnings and the ranking go through every sample, so for a large report they run side by side.
    std::future<std::vector<Reason>> m_comingWarnings;

public:
    /// Later states of one run share it, and with it the positions of their results.
    int edition;
    ResultRows rows{report};
    std::vector<Column> columns = columnsFor(rows);
    std::vector<Field> fields = rows.fields.all();
    std::vector<Reason> warnings;
    std::map<std::string, std::vector<Field>> axesOfKinds; ///< by the name of a kind of chart
    std::vector<Contender> contenders;                     ///< as they come
    std::vector<std::size_t> workloads;                    ///< the first result of each case and pass
    bool hasSeveralPasses = false;
    bool countsTokens = false;                              ///< it has a language model's case
    std::map<std::pair<Status, std::string>, int> outcomes; ///< counts the results by the title of their check
};

} // namespace layerbench
