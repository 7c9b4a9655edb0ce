#include "app/window/pages/breakdown_page.h"

#include "app/models/tables/sheet_content.h"
#include "core/report/analysis/breakdown.h"
#include "core/text/strings.h"

#include <QComboBox>
#include <QSplitter>

namespace layerbench {

namespace {

constexpr int addColumn = 1;

/// With a column in which a click adds a layer to the selection.
Sheet sheetWithButtons(const Report& report, const std::vector<Breakdown>& group)
{
    Sheet sheet = breakdownSheet(report, group);
    sheet.headings.insert(sheet.headings.begin() + addColumn, {BreakdownPage::tr("Own case").toStdString()});
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        const bool isOfLayer = row < group.front().shares.size();
        sheet.rows[row].insert(sheet.rows[row].begin() + addColumn,
                               {isOfLayer ? BreakdownPage::tr("+ Add").toStdString() : ""});
    }
    return sheet;
}

} // namespace

struct BreakdownPage::Content
{
    /// Of the model with this title, or else of the first.
    Content(const std::shared_ptr<const RankedReport>& ranked, const QString& title, const ChartOptions& options);

    Shown shown;
    ChoiceRow::Entries titles;
    Headline headline;
    ChartData chart;
    SortedTable table = sortedSheet({}, {});
    std::vector<std::string> cases; ///< of the table's rows
};

BreakdownPage::Content::Content(const std::shared_ptr<const RankedReport>& ranked, const QString& title,
                                const ChartOptions& options)
    : shown{ranked}
{
    const Report& report = ranked->report;
    const std::vector<std::vector<Breakdown>> groups = breakdownsOf(report, report.allIndices());
    if (groups.empty())
        return;
    const std::vector<Breakdown>* chosen = groups.data();
    for (const std::vector<Breakdown>& group : groups) {
        const QString own = QString::fromStdString(singleLine(breakdownTitle(report, group)));
        titles.emplace_back(own, own);
        chosen = own == title ? &group : chosen;
    }
    for (const Breakdown& breakdown : *chosen) {
        shown.results.push_back(breakdown.model);
        for (const Breakdown::Share& share : breakdown.shares) {
            if (share.result)
                shown.results.push_back(*share.result);
        }
    }
    std::vector<RowLink> links;
    for (const std::size_t position : partsByCost(report, *chosen)) {
        const ModelPart& part = report.results[chosen->front().model].model->parts[position];
        cases.push_back(part.caseText);
        links.push_back({chosen->front().shares[position].result, joined(part.names, ", ")});
    }
    headline.answer = costliestLayerSentence(report, *chosen);
    chart = makeChartData(ranked->rows, shown.results, options);
    table = sortedSheet(sheetWithButtons(report, *chosen), {}, std::move(links));
}

BreakdownPage::BreakdownPage(const ShownResults& shown, QWidget* parent) : QWidget(parent), m_shown(shown)
{
    m_models->setMaximumWidth(80 * fontMetrics().averageCharWidth());
    m_shares->setObjectName("shares");
    m_shares->setChecked(true);
    m_controls->addWidget(m_shares);
    m_chart->setObjectName("breakdownChart");
    m_chart->setPlaceholder(tr("To see which layers cost a model's time, choose the suite “models” or drop a "
                               "model here,\ntick “Profile each node” or “Time each layer”, and run."));
    m_table->setSortingEnabled(false);
    m_table->setPlaceholder(tr("The model's layers appear here, the costliest first."));
    m_table->shareHoverWith(*m_chart);

    auto* rows = new QSplitter(Qt::Vertical);
    rows->addWidget(m_chart);
    rows->addWidget(m_table);
    rows->setSizes({5000, 5000}); // far more than there is, so that they count as shares
    columnOf(this, {m_headline, m_controls, {rows, 1}}, QMargins());

    connect(&shown, &ShownResults::changed, this, &BreakdownPage::refresh);
    connect(m_controls, &ChoiceRow::changed, this, &BreakdownPage::refresh);
    connect(m_shares, &QCheckBox::toggled, this, &BreakdownPage::refresh);
    connect(m_table, &TableView::activated, this, &BreakdownPage::choose);
    connect(m_table, &TableView::clicked, this, [this](const QModelIndex& cell) {
        if (cell.column() == addColumn)
            choose(cell);
    });
    connect(m_chart, &ChartView::resultClicked, this, [this](std::size_t result) {
        const std::vector<std::string>& cases = m_content->cases;
        const auto row =
            std::ranges::find(cases, m_content->shown.report().results.at(result).caseText) - cases.begin();
        m_table->selectRow(m_table->model()->index(static_cast<int>(row), 0));
    });
}

std::shared_ptr<const Shown> BreakdownPage::shown() const
{
    return m_content ? std::shared_ptr<const Shown>(m_content, &m_content->shown) : std::make_shared<Shown>();
}

void BreakdownPage::choose(const QModelIndex& cell)
{
    if (cell.isValid() && cell.row() < std::ssize(m_content->cases))
        emit caseChosen(QString::fromStdString(m_content->cases[cell.row()]));
}

void BreakdownPage::refresh()
{
    if (!isVisible())
        return;
    m_job.run(
        m_shown.current()->weight(),
        [ranked = m_shown.current()->ranked, title = m_models->currentData().toString(), chosen = options()] {
            return Content(ranked, title, chosen);
        },
        [this](const std::shared_ptr<const Content>& content) { present(content); });
}

void BreakdownPage::present(const std::shared_ptr<const Content>& content)
{
    const bool hasSameRows = m_content && m_content->cases == content->cases;
    m_content = content;
    ChoiceRow::offer(m_models, content->titles);
    m_controls->setEnabled(!content->titles.empty());
    m_headline->present(content->headline);
    m_chart->setData({content, &content->chart});
    m_table->table().show({content, &content->table}, hasSameRows);
    m_table->fitColumns(m_table->model()->columnCount() - 2);
}

} // namespace layerbench
