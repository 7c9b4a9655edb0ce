#include "app/window/pages/history_page.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/models/tables/sheet_content.h"
#include "core/history/history_text.h"
#include "core/text/strings.h"

#include <QComboBox>
#include <QSplitter>

namespace layerbench {

struct HistoryPage::Content
{
    Content(std::shared_ptr<const Shown> results, const std::string& wanted, std::array<Sorting, 2> orders)
        : shown(std::move(results)), axes(historyAxes(shown->report()))
    {
        const Report& report = shown->report();
        history = historyOf(report, shown->results, std::ranges::count(axes, wanted) > 0 ? wanted : "");
        if (history.places.size() < 2)
            history.lines.clear();
        headline = headlineOf(report, history);
        std::vector<RowLink> stepLinks;
        std::vector<RowLink> lineLinks;
        for (const HistoryLine& line : history.lines) {
            lineLinks.push_back({line.points.back().result, line.caseTitle});
            for (const HistoryStep& step : line.steps)
                stepLinks.push_back({line.points[step.at].result, line.caseTitle});
        }
        steps = sortedSheet(stepsSheet(history), orders[0], std::move(stepLinks));
        lines = sortedSheet(linesSheet(report, history), orders[1], std::move(lineLinks));
        Sheet sheet{{{HistoryPage::tr("Left out").toStdString()}}};
        for (const std::string& name : history.leftOut)
            sheet.rows.push_back({Cell{warnings.emplace_back(leftOutSentence(history.against, name))}});
        leftOut = sortedSheet(std::move(sheet), {});
    }

    ChartOptions options() const { return {.kind = historyChart.name, .against = history.against}; }

    const HistoryLine* lineOf(std::optional<std::size_t> result) const
    {
        const auto found = std::ranges::find_if(history.lines, [&](const HistoryLine& line) {
            return result && std::ranges::count(line.points, *result, &HistoryPoint::result) > 0;
        });
        return found == history.lines.end() ? nullptr : &*found;
    }

    std::shared_ptr<const Shown> shown;
    std::vector<std::string> axes;
    History history;
    Headline headline;
    std::vector<std::string> warnings;
    std::optional<SortedTable> steps;
    std::optional<SortedTable> lines;
    std::optional<SortedTable> leftOut;
};

HistoryPage::HistoryPage(const ShownResults& shown, QWidget* parent) : QWidget(parent), m_shown(shown)
{
    m_allLines->setObjectName("allLines");
    m_allLines->setToolTip(tr("A selected row narrows the chart to its line. This widens it again."));
    m_allLines->setEnabled(false);
    m_controls->addWidget(m_allLines);
    m_controls->addWidget(m_warningsLink);
    m_chart->setObjectName("historyChart");
    m_tabs->setDocumentMode(true);

    auto* rows = new QSplitter(Qt::Vertical);
    rows->addWidget(m_chart);
    rows->addWidget(m_tabs);
    rows->setSizes({6600, 3400}); // far more than there is, so that they count as shares
    columnOf(this, {m_headline, m_controls, {rows, 1}}, QMargins(0, 6, 0, 0));

    connect(&shown, &ShownResults::reportReplaced, this, [this] {
        // Results now have other positions.
        m_job.cancel();
        m_chartJob.cancel();
        m_content.reset();
        showAllLines();
    });
    connect(&shown, &ShownResults::changed, this, &HistoryPage::refresh);
    connect(m_controls, &ChoiceRow::changed, this, &HistoryPage::refresh);
    connect(m_allLines, &QPushButton::clicked, this, &HistoryPage::showAllLines);
    connect(m_warningsLink, &QLabel::linkActivated, this, [this] { m_tabs->setCurrentWidget(m_leftOut); });
    connect(m_chart, &ChartView::resultActivated, this,
            [this](std::size_t result) { m_focus ? showAllLines() : focusOn(result); });
    for (LinkedTable* table : {m_steps, m_lines}) {
        table->shareHoverWith(*m_chart);
        connect(table, &LinkedTable::selectionEdited, this, [this, table] {
            if (const std::optional<std::size_t> result = table->currentResult())
                focusOn(result);
        });
    }
}

LinkedTable* HistoryPage::addTable(const QString& name, const QString& title, const QString& placeholder)
{
    auto* table = new LinkedTable(name, title);
    table->setPlaceholder(placeholder);
    m_tabs->addTab(table, title);
    return table;
}

std::optional<ExportedView> HistoryPage::view() const
{
    if (!m_content || m_content->history.lines.empty())
        return std::nullopt;
    return ExportedView{focused(), m_content->options(), m_chart->hidden()};
}

void HistoryPage::showAllLines()
{
    m_steps->clearSelection();
    m_lines->clearSelection();
    focusOn(std::nullopt);
}

void HistoryPage::refresh()
{
    if (!isVisible())
        return;
    const auto make = [shown = m_shown.current(), against = m_against->currentData().toString().toStdString(),
                       orders = std::array{m_steps->table().sorting(), m_lines->table().sorting()}] {
        return Content(shown, against, orders);
    };
    m_job.run(m_shown.current()->weight(), make,
              [this](std::shared_ptr<const Content> content) { present(std::move(content)); });
}

void HistoryPage::present(std::shared_ptr<const Content> content)
{
    m_content = std::move(content);
    ChoiceRow::Entries axes;
    for (const std::string& axis : m_content->axes)
        axes.emplace_back(QString::fromStdString(singleLine(historyAxisTitle(axis))), QString::fromStdString(axis));
    // A run refreshes the page all the time, and would close a list that the user has open.
    if (axes != std::exchange(m_offeredAxes, axes))
        ChoiceRow::offer(m_against, axes);
    m_headline->present(m_content->headline);
    m_warningsLink->present(m_content->warnings);
    const auto fill = [this](LinkedTable* table, const QString& title, const SortedTable& rows) {
        m_tabs->setTabText(m_tabs->indexOf(table), title.arg(rows.rows.size()));
        const QSignalBlocker blocker(table);
        const bool hadSelection = table->currentResult().has_value();
        table->table().show({m_content, &rows}, false);
        table->fitColumns(table->model()->columnCount() - 1);
        table->selectResult(hadSelection ? m_focus : std::nullopt);
    };
    fill(m_steps, tr("Steps (%1)"), *m_content->steps);
    fill(m_lines, tr("Lines (%1)"), *m_content->lines);
    fill(m_leftOut, tr("Left out (%1)"), *m_content->leftOut);
    const bool isFilteredOut = m_content->shown->results.empty() && m_content->shown->weight() > 0;
    m_chart->setPlaceholder(isFilteredOut ? tr("No result matches the filter.")
                                          : tr("A history needs reports of several dates, or of several values of a "
                                               "tag.\nChoose File > Open Folder as History, or drop a folder here."));
    focusOn(m_content->lineOf(m_focus) ? m_focus : std::nullopt);
}

void HistoryPage::focusOn(std::optional<std::size_t> result)
{
    m_focus = result;
    m_allLines->setEnabled(result.has_value());
    m_chart->setSelectedResult(result);
    if (m_content)
        redraw();
}

std::shared_ptr<const Shown> HistoryPage::focused() const
{
    const HistoryLine* line = m_content->lineOf(m_focus);
    if (!line)
        return m_content->shown;
    auto alone = std::make_shared<Shown>(Shown{m_content->shown->ranked, m_content->shown->filter});
    std::ranges::transform(line->points, std::back_inserter(alone->results), &HistoryPoint::result);
    std::ranges::sort(alone->results);
    return alone;
}

void HistoryPage::redraw()
{
    const auto make = [shown = focused(), options = m_content->options(), isEmpty = m_content->history.lines.empty()] {
        return makeChartData(shown->ranked->rows, isEmpty ? std::vector<std::size_t>() : shown->results, options);
    };
    m_chartJob.run(m_content->shown->weight(), make,
                   [this](std::shared_ptr<const ChartData> data) { m_chart->setData(std::move(data)); });
}

} // namespace layerbench
