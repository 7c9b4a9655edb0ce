#include "app/window/dialogs/rename_table.h"

#include <QHeaderView>

namespace layerbench {

RenameTable::RenameTable(QWidget* parent) : QTableWidget(0, 2, parent)
{
    setObjectName("renames");
    setAccessibleName(tr("Names in the chart"));
    setHorizontalHeaderLabels({tr("Name"), tr("Show as")});
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    setTabKeyNavigation(false);
    setEditTriggers(AllEditTriggers);
    connect(this, &QTableWidget::cellChanged, this, [this](int row) {
        if (const QString typed = item(row, 1)->text().simplified(); typed.isEmpty())
            m_renames.erase(m_names[row]);
        else
            m_renames[m_names[row]] = typed;
        emit renamesChanged();
    });
}

void RenameTable::offer(QStringList names)
{
    constexpr qsizetype mostNames = 200;
    names = names.mid(0, mostNames);
    if (std::exchange(m_names, names) == names)
        return;
    const QSignalBlocker blocker(this);
    setRowCount(static_cast<int>(names.size()));
    for (int row = 0; row < rowCount(); ++row) {
        setItem(row, 0, new QTableWidgetItem(names[row]));
        item(row, 0)->setFlags(Qt::ItemIsEnabled);
        setItem(row, 1, new QTableWidgetItem(m_renames.contains(names[row]) ? m_renames[names[row]] : QString()));
    }
}

} // namespace layerbench
