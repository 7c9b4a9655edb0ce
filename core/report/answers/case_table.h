/// Results in a row per case and a column per contender, so that rivals stand side by side.
#pragma once

#include "core/report/analysis/columns.h"

namespace layerbench {

struct CaseTable
{
    struct Row
    {
        std::string label;
        std::map<std::size_t, std::size_t> results; ///< by column; at least one
        double slowest = 0;                         ///< of its times
    };

    std::vector<Contender> columns;
    /// A contender that has a case and a pass twice gives them a second row.
    std::vector<Row> rows;

    /// The fastest of a row, or else its first.
    static std::size_t leaderOf(const Row& row, const Report& report);
};

CaseTable caseTableOf(const Report& report, std::span<const std::size_t> shown);

/// What such a table says of one result.
struct CaseCell
{
    std::string figure;         ///< its time, or why it has none
    std::string note;           ///< how it stands against its rivals
    std::optional<double> time; ///< in nanoseconds
    double share = 0;           ///< of the slowest time in its row
    bool isWinner = false;
    bool isFault = false;
};

CaseCell caseCellOf(const ResultRows& rows, const CaseTable::Row& row, std::size_t result);

} // namespace layerbench
