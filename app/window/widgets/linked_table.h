/// A table whose cells stand for results, so that it can share selection and hover with a chart.
#pragma once

#include "app/models/tables/table_model.h"
#include "app/window/widgets/table_view.h"

namespace layerbench {

class ChartView;

class LinkedTable : public TableView
{
    Q_OBJECT

public:
    LinkedTable(const QString& name, const QString& title, QWidget* parent = nullptr);

    TableModel& table() const { return *static_cast<TableModel*>(model()); }

    /// The one that has the cursor, if it is selected.
    std::optional<std::size_t> currentResult() const;
    /// It stops at about `most`.
    std::vector<std::size_t> selectedResults(std::size_t most) const;
    /// Nothing clears the selection.
    void selectResult(std::optional<std::size_t> result);

    /// The case under the pointer in either one lights up in both.
    void shareHoverWith(ChartView& chart);
    /// -1 for none.
    int litRow() const { return m_litRow; }

signals:
    /// By the user or by selectResult().
    void selectionEdited();
    void resultHovered(std::optional<std::size_t> /*result*/);

protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    bool viewportEvent(QEvent* event) override;

private:
    void light(std::optional<std::size_t> result);

    int m_litRow = -1;
};

} // namespace layerbench
