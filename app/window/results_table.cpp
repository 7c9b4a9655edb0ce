#include "app/window/results_table.h"

#include "app/charts/theme.h"
#include "app/window/widgets.h"
#include "core/report/table.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QSettings>
#include <QStyledItemDelegate>

namespace layerbench {
namespace {

constexpr int caseColumn = static_cast<int>(ResultColumn::Case);
constexpr int passColumn = static_cast<int>(ResultColumn::Pass);

QString hiddenKey(int column)
{
    return "table/hidden" + QString::number(column);
}

/// Gives backends their colour, winners a bold verdict and faults a red check.
class ResultDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(4, 4);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        const auto column = static_cast<ResultColumn>(index.column());
        const bool isFault = column == ResultColumn::Check && index.data(ResultsModel::IsFaultRole).toBool();
        if (isFault)
            option->palette.setColor(QPalette::Text, Theme::of(option->palette).alarm);
        if (isFault || (column == ResultColumn::Verdict && index.data(ResultsModel::IsWinnerRole).toBool())) {
            option->font.setBold(true);
            option->fontMetrics = QFontMetrics(option->font);
        }
        if (option->displayAlignment.testFlag(Qt::AlignRight))
            option->text += u'\u2002'; // keeps a number off the text to its right
        if (column == ResultColumn::Backend) {
            QPixmap swatch(32, 32);
            const Look look{backendColor(index.data(ResultsModel::BackendRole).toString().toStdString())};
            swatch.fill(Theme::of(option->palette).legible(look).color);
            option->icon = swatch;
            option->decorationSize = {9, 9};
            option->features |= QStyleOptionViewItem::HasDecoration;
        }
    }
};

} // namespace

ResultsTable::ResultsTable(ShownResults& shown, QWidget* parent) : QTreeView(parent), m_shown(shown)
{
    setObjectName("results");
    setAccessibleName(tr("Results"));
    QTreeView::setModel(&shown);
    setItemDelegate(new ResultDelegate(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setAllColumnsShowFocus(true);
    setSelectionMode(ExtendedSelection);
    setTextElideMode(Qt::ElideMiddle);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    header()->setResizeContentsPrecision(100);
    header()->setStretchLastSection(false);
    header()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header(), &QWidget::customContextMenuRequested, this, &ResultsTable::offerColumns);
    adaptTo({});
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

void ResultsTable::selectResult(std::size_t result)
{
    const QModelIndex row = m_shown.indexOf(result);
    selectionModel()->setCurrentIndex(row, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(row);
}

void ResultsTable::adaptTo(const Report& report)
{
    const bool hasOnePass = std::ranges::all_of(
        report.results, [&](const Result& result) { return result.pass == report.results[0].pass; });
    const QSettings settings;
    for (int column = 0; column < m_shown.columnCount(); ++column) {
        setColumnHidden(column, column == passColumn ? hasOnePass : settings.value(hiddenKey(column)).toBool());
        setColumnWidth(column,
                       fontMetrics().horizontalAdvance(m_shown.headerData(column, Qt::Horizontal).toString()) + 24);
    }
    const int character = fontMetrics().averageCharWidth();
    setColumnWidth(caseColumn, std::clamp(sizeHintForColumn(caseColumn), 20 * character, 34 * character));
    widenColumns();
}

void ResultsTable::widenColumns()
{
    for (int column = caseColumn + 1; column < m_shown.columnCount(); ++column) {
        if (!isColumnHidden(column))
            setColumnWidth(column, std::max(columnWidth(column), std::min(sizeHintForColumn(column), 300)));
    }
}

void ResultsTable::offerColumns(QPoint place)
{
    QMenu menu;
    for (int column = caseColumn + 1; column < m_shown.columnCount(); ++column) {
        QAction* action = menu.addAction(withoutMnemonic(m_shown.headerData(column, Qt::Horizontal).toString()));
        action->setCheckable(true);
        action->setChecked(!isColumnHidden(column));
        connect(action, &QAction::toggled, this, [this, column](bool isShown) {
            QSettings().setValue(hiddenKey(column), !isShown);
            setColumnHidden(column, !isShown);
            widenColumns();
        });
    }
    menu.exec(header()->mapToGlobal(place));
}

QString ResultsTable::selectionText() const
{
    QModelIndexList rows = selectionModel()->selectedRows();
    std::sort(rows.begin(), rows.end());
    Table table{.rows = std::vector<std::vector<std::string>>(rows.size())};
    for (int column = 0; column < m_shown.columnCount(); ++column) {
        if (isColumnHidden(column))
            continue;
        table.headings.push_back({resultColumns()[column].title, resultColumns()[column].isNumeric});
        for (qsizetype row = 0; row < rows.size(); ++row)
            table.rows[row].push_back(rows[row].siblingAtColumn(column).data().toString().toStdString());
    }
    return QString::fromStdString(markdownText(table));
}

void ResultsTable::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy))
        QApplication::clipboard()->setText(selectionText());
    else if (event->matches(QKeySequence::Cancel))
        clearSelection();
    else
        QTreeView::keyPressEvent(event);
}

void ResultsTable::paintEvent(QPaintEvent* event)
{
    QTreeView::paintEvent(event);
    if (m_shown.rowCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(Theme::of(palette()).muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     m_shown.sourceModel()->rowCount() > 0 ? tr("No result matches the filter.")
                                                           : tr("A run gives a row here for each case and backend."));
}

} // namespace layerbench
