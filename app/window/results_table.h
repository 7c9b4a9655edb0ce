/// The table of results. Its header's context menu switches columns, and Copy takes the selected rows.
#pragma once

#include "app/models/results_model.h"

#include <QTreeView>

namespace layerbench {

class ResultsTable : public QTreeView
{
    Q_OBJECT

public:
    explicit ResultsTable(ShownResults& shown, QWidget* parent = nullptr);

    /// The one that has the cursor, if it is selected.
    std::optional<std::size_t> currentResult() const;
    std::vector<std::size_t> selectedResults() const;
    void selectResult(std::size_t result);

    /// For a new report: hides the pass where there is only one, and fits the columns.
    void adaptTo(const Report& report);
    /// Columns only grow during a run, so that they do not jitter.
    void widenColumns();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void offerColumns(QPoint place);
    QString selectionText() const;

    ShownResults& m_shown;
};

} // namespace layerbench
