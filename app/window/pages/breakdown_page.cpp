#include "app/window/pages/breakdown_page.h"

#include "app/window/widgets/widgets.h"
#include "core/report/analysis/breakdown.h"
#include "core/text/strings.h"

#include <QComboBox>
#include <QSplitter>

namespace layerbench {
namespace {

constexpr int addColumn = 1;

} // namespace

BreakdownPage::BreakdownPage(const ResultsModel& results, QWidget* parent) : QWidget(parent), m_results(results)
{
    m_chart->setObjectName("breakdownChart");
    m_chart->setPlaceholder(tr("To see which layers cost a model's time, choose the suite “models” or drop a Keras "
                               "model here,\ntick “Time each layer”, and run."));
    m_table->setSortingEnabled(false);
    m_table->setPlaceholder(tr("The model's layers appear here, the costliest first."));
    auto* rows = new QSplitter(Qt::Vertical);
    rows->addWidget(m_chart);
    rows->addWidget(m_table);
    rows->setSizes({4500, 5500}); // far more than there is, so that they count as shares
    columnOf(this, {m_controls, {rows, 1}}, QMargins(0, 5, 0, 0));

    connect(&results, &QAbstractItemModel::modelReset, this, &BreakdownPage::refresh);
    connect(&results, &QAbstractItemModel::dataChanged, this, &BreakdownPage::refresh);
    connect(m_controls, &ChoiceRow::changed, this, &BreakdownPage::refresh);
    connect(m_table, &TableView::activated, this, &BreakdownPage::choose);
    connect(m_table, &TableView::clicked, this, [this](const QModelIndex& cell) {
        if (cell.column() == addColumn)
            choose(cell);
    });
    connect(m_chart, &ChartView::resultClicked, this, [this](std::size_t result) {
        const QString text = QString::fromStdString(m_results.report().results.at(result).caseText);
        m_table->selectRow(m_sheet->match(m_sheet->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchExactly).value(0));
    });
}

void BreakdownPage::choose(const QModelIndex& cell)
{
    if (cell.isValid() && cell.row() + breakdownSummaryRows < m_sheet->sheet().rows.size())
        emit caseChosen(QString::fromStdString(m_sheet->sheet().rows[cell.row()][0].text));
}

void BreakdownPage::refresh()
{
    if (!isVisible())
        return;
    const Report& report = m_results.report();
    const std::vector<std::vector<Breakdown>> groups = breakdownsOf(report, report.allIndices());
    ChoiceRow::Entries titles;
    for (const std::vector<Breakdown>& group : groups) {
        const QString title = QString::fromStdString(singleLine(breakdownTitle(report, group)));
        titles.emplace_back(title, title);
    }
    ChoiceRow::offer(m_models, titles);
    m_controls->setEnabled(!groups.empty());

    m_shown.clear();
    Sheet sheet;
    if (!groups.empty()) {
        const std::vector<Breakdown>& group = groups.at(std::max(m_models->currentIndex(), 0));
        for (const Breakdown& breakdown : group) {
            m_shown.push_back(breakdown.model);
            for (const Breakdown::Share& share : breakdown.shares) {
                if (share.result)
                    m_shown.push_back(*share.result);
            }
        }
        sheet = breakdownSheet(report, group);
        sheet.headings.insert(sheet.headings.begin() + addColumn, {tr("Own case").toStdString()});
        for (std::size_t row = 0; row < sheet.rows.size(); ++row)
            sheet.rows[row].insert(sheet.rows[row].begin() + addColumn,
                                   {row + breakdownSummaryRows < sheet.rows.size() ? tr("+ Add").toStdString() : ""});
    }
    m_chart->setData(makeChartData(report, m_shown, options()));
    m_sheet->setSheet(std::move(sheet));
    if (!groups.empty())
        m_table->fitColumns(m_sheet->columnCount() - 2);
}

} // namespace layerbench
