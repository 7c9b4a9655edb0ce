/// The table with a row per result. Its header's context menu switches columns.
#pragma once

#include "app/window/widgets/linked_table.h"
#include "core/report/analysis/columns.h"

namespace layerbench {

class ResultListView : public LinkedTable
{
    Q_OBJECT

public:
    explicit ResultListView(QWidget* parent = nullptr);

    /// For the model's new columns: shows those that suit the report or that the user has chosen, and fits them.
    void adaptTo(const std::vector<Column>& columns);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void arrangeColumns();
    void putOutcomeBeforeTimes();
    void offerColumns(QPoint place);

    std::vector<Column> m_columns;
    bool m_isArranged = false;
};

} // namespace layerbench
