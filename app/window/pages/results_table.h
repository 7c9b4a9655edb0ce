/// The table of results. Its header's context menu switches columns.
#pragma once

#include "app/models/shown_results.h"
#include "app/window/widgets/table_view.h"

namespace layerbench {

class ResultsTable : public TableView
{
    Q_OBJECT

public:
    ResultsTable(const ResultsModel& results, ShownResults& shown, QWidget* parent = nullptr);

    /// The one that has the cursor, if it is selected.
    std::optional<std::size_t> currentResult() const;
    std::vector<std::size_t> selectedResults() const;
    void selectResult(std::size_t result) { selectRow(m_shown.indexOf(result)); }

    /// For a new report: shows the columns that suit it or that the user has chosen, and fits them.
    void adaptToReport();

private:
    void putOutcomeBeforeTimes();
    void offerColumns(QPoint place);

    const ResultsModel& m_results;
    ShownResults& m_shown;
};

} // namespace layerbench
