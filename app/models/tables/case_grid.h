/// The shown results as a table with a row per case and a column per contender.
#pragma once

#include "app/charts/data/theme.h"
#include "app/models/shown_results.h"
#include "app/models/tables/table_model.h"
#include "core/report/answers/case_table.h"

#include <unordered_map>

namespace layerbench {

/// The first column names the case, and stands for its fastest result.
class CaseGrid : public TableContent
{
public:
    explicit CaseGrid(std::shared_ptr<const Shown> shown);

    int rowCount() const override { return static_cast<int>(m_table.rows.size()); }
    int columnCount() const override { return static_cast<int>(m_table.columns.size() + 1); }
    QVariant cell(int row, int column, int role) const override;
    QVariant heading(int column, int role) const override;
    std::optional<std::size_t> resultAt(int row, int column) const override;
    std::optional<std::pair<int, int>> placeOf(std::size_t result) const override;

private:
    QVariant nameCell(const CaseTable::Row& row, int role) const;

    std::shared_ptr<const Shown> m_shown;
    CaseTable m_table = caseTableOf(m_shown->report(), m_shown->results);
    std::map<Contender, Look> m_looks = contenderLooks(m_shown->report().results);
    std::unordered_map<std::size_t, std::pair<int, int>> m_places;
};

} // namespace layerbench
