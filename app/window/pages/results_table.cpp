#include "app/window/pages/results_table.h"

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

ResultsTable::ResultsTable(const ResultsModel& results, ShownResults& shown, QWidget* parent)
    : TableView(shown, "results", tr("Results"), parent), m_results(results), m_shown(shown)
{
    header()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header(), &QWidget::customContextMenuRequested, this, &ResultsTable::offerColumns);
}

std::optional<std::size_t> ResultsTable::currentResult() const
{
    if (selectionModel()->isSelected(currentIndex()))
        return m_shown.resultAt(currentIndex());
    const std::vector<std::size_t> selected = selectedResults();
    return selected.empty() ? std::nullopt : std::optional(selected.front());
}

std::vector<std::size_t> ResultsTable::selectedResults() const
{
    std::vector<std::size_t> results;
    for (const QModelIndex& row : selectionModel()->selectedRows())
        results.push_back(m_shown.resultAt(row));
    return results;
}

void ResultsTable::adaptToReport()
{
    const QSettings settings;
    const std::vector<Column>& all = m_results.columns();
    int lastInView = m_shown.columnCount() - 1;
    for (int column = 0; column < std::ssize(all); ++column) {
        setColumnHidden(column, !settings.value(settingOfColumn(all[column]), all[column].isShownByDefault).toBool());
        lastInView = all[column].key == columns::verdict ? column : lastInView;
    }
    putOutcomeBeforeTimes();
    fitColumns(lastInView);
    setPlaceholder(m_results.rowCount() > 0 ? tr("No result matches the filter.")
                                            : tr("A run gives a row here for each case and backend."));
}

/// A narrow table then cuts off a figure, and not the check or the verdict.
void ResultsTable::putOutcomeBeforeTimes()
{
    const std::vector<Column>& all = m_results.columns();
    for (int column = 0; column < header()->count(); ++column)
        header()->moveSection(header()->visualIndex(column), column);
    const auto firstTime = static_cast<int>(std::ranges::find(all, CellKind::Time, &Column::kind) - all.begin());
    int place = firstTime;
    for (int column = firstTime; column < std::ssize(all); ++column) {
        if (all[column].key == columns::check || all[column].key == columns::verdict)
            header()->moveSection(column, place++);
    }
}

void ResultsTable::offerColumns(QPoint place)
{
    QMenu menu;
    for (int column = 1; column < m_shown.columnCount(); ++column) {
        const Column& offered = m_results.columns()[column];
        QAction* action = menu.addAction(withoutMnemonic(QString::fromStdString(offered.title)));
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
        connect(action, &QAction::toggled, this,
                [this, setting = settingOfColumn(offered), usual = offered.isShownByDefault](bool isShown) {
                    isShown == usual ? QSettings().remove(setting) : QSettings().setValue(setting, isShown);
                    adaptToReport();
                });
    }
    menu.exec(header()->mapToGlobal(place));
}

} // namespace layerbench
