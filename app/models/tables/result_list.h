/// The shown results as a table with a row for each.
#pragma once

#include "app/models/shown_results.h"
#include "app/models/tables/table_model.h"
#include "core/report/answers/short_labels.h"

namespace layerbench {

class ResultList : public TableContent
{
public:
    explicit ResultList(std::shared_ptr<const Shown> shown) : m_shown(std::move(shown)) {}

    int rowCount() const override { return static_cast<int>(m_shown->results.size()); }
    int columnCount() const override { return static_cast<int>(m_shown->ranked->columns.size()); }
    QVariant cell(int row, int column, int role) const override;
    QVariant heading(int column, int role) const override;
    std::optional<std::size_t> resultAt(int row, int column) const override;
    std::optional<std::pair<int, int>> placeOf(std::size_t result) const override;

private:
    QString tooltip(std::size_t index, const Column& column) const;

    std::shared_ptr<const Shown> m_shown;
    CaseLabels m_labels{m_shown->report(), m_shown->results};
};

/// What a table says on hover of how a result stands, or why it has no time.
std::string outcomeSentence(const ResultRows& rows, std::size_t index);

} // namespace layerbench
