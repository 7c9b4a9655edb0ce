#include "app/window/pages/result_list_view.h"

#include "app/window/widgets/widgets.h"

#include <QHeaderView>
#include <QMenu>
#include <QSettings>

namespace layerbench {
namespace {

QString settingOfColumn(const Column& column)
{
    return "columns/" + QByteArray::fromStdString(column.key).toPercentEncoding();
}

} // namespace

ResultListView::ResultListView(QWidget* parent) : LinkedTable("results", tr("Results"), parent)
{
    header()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header(), &QWidget::customContextMenuRequested, this, &ResultListView::offerColumns);
}

void ResultListView::adaptTo(const std::vector<Column>& columns)
{
    m_columns = columns;
    m_isArranged = false;
    // Fitting lays out all rows, which a hidden table can spare a large report.
    if (isVisible() || std::cmp_less_equal(model()->rowCount(), mostResultsAtOnce))
        arrangeColumns();
}

void ResultListView::showEvent(QShowEvent* event)
{
    LinkedTable::showEvent(event);
    m_isArranged ? widenColumns() : arrangeColumns();
    scrollTo(currentIndex());
}

void ResultListView::arrangeColumns()
{
    const QSettings settings;
    const std::vector<Column>& all = m_columns;
    int lastInView = model()->columnCount() - 1;
    for (int column = 0; column < std::ssize(all); ++column) {
        setColumnHidden(column, !settings.value(settingOfColumn(all[column]), all[column].isShownByDefault).toBool());
        lastInView = all[column].key == columns::verdict ? column : lastInView;
    }
    putOutcomeBeforeTimes();
    fitColumns(lastInView);
    m_isArranged = true;
}

/// A narrow table then cuts off a figure, and not the check or the verdict.
void ResultListView::putOutcomeBeforeTimes()
{
    const std::vector<Column>& all = m_columns;
    for (int column = 0; column < header()->count(); ++column)
        header()->moveSection(header()->visualIndex(column), column);
    const auto firstTime = static_cast<int>(std::ranges::find(all, CellKind::Time, &Column::kind) - all.begin());
    int place = firstTime;
    for (int column = firstTime; column < std::ssize(all); ++column) {
        if (all[column].key == columns::check || all[column].key == columns::verdict)
            header()->moveSection(column, place++);
    }
}

void ResultListView::offerColumns(QPoint place)
{
    QMenu menu;
    for (int column = 1; column < model()->columnCount(); ++column) {
        const Column& offered = m_columns[column];
        QAction* action = menu.addAction(withoutMnemonic(QString::fromStdString(offered.title)));
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
        connect(action, &QAction::toggled, this,
                [this, setting = settingOfColumn(offered), usual = offered.isShownByDefault](bool isShown) {
                    isShown == usual ? QSettings().remove(setting) : QSettings().setValue(setting, isShown);
                    arrangeColumns();
                });
    }
    menu.exec(header()->mapToGlobal(place));
}

} // namespace layerbench
