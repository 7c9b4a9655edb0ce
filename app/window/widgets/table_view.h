/// What the window's tables share: their look, sorting, columns that fit, and Copy.
#pragma once

#include <QTreeView>

namespace layerbench {

class TableView : public QTreeView
{
    Q_OBJECT

public:
    /// `title` names it to a screen reader.
    TableView(QAbstractItemModel& model, const QString& name, const QString& title, QWidget* parent = nullptr);

    /// Shown while there are no rows.
    void setPlaceholder(const QString& text);
    void selectRow(const QModelIndex& row);
    /// As one range, where QTreeView would go through every row.
    void selectAll() override;

    /// The first column is of long names, and gets the room that the others up to `lastInView` leave.
    void fitColumns(int lastInView);
    /// Columns only grow during a run, so that they do not jitter.
    void widenColumns();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    virtual void fitToWidth() { fitFirstColumn(); }

private:
    void fitFirstColumn();
    void copySelection();

    QString m_placeholder;
    int m_lastInView = 0;
    int m_fittedWidth = 0;
};

} // namespace layerbench
