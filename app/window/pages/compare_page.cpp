#include "app/window/pages/compare_page.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/window/widgets/table_view.h"
#include "core/compare/comparison_text.h"
#include "core/compare/differences.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <QComboBox>
#include <QSplitter>

namespace layerbench {
namespace {

/// Those that `layerbench compare` prints.
Sheet warningsSheet(const Report& report)
{
    Sheet sheet{{{ComparePage::tr("Warning").toStdString()}}};
    if (report.sources.empty())
        return sheet;
    for (const std::string& sentence : comparisonWarnings(report))
        sheet.rows.push_back({Cell{sentence}});
    for (const Reason& warning : warningsOf(report))
        sheet.rows.push_back({Cell{reasonText(warning)}});
    return sheet;
}

} // namespace

ComparePage::ComparePage(const ResultsModel& results, const ShownResults& shown, QWidget* parent)
    : QWidget(parent), m_results(results), m_shown(shown)
{
    m_tabs->addTab(m_gate, tr("Gate"));
    ChoiceRow::remember(m_kind);
    m_chart->setObjectName("comparisonChart");
    m_sentences->setObjectName("comparison");
    m_sentences->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_tabs->setDocumentMode(true);
    auto* upper = new QWidget;
    columnOf(upper, {{m_chart, 1}, m_sentences}, QMargins(0, 0, 0, 2));
    auto* rows = new QSplitter(Qt::Vertical);
    rows->addWidget(upper);
    rows->addWidget(m_tabs);
    rows->setSizes({6400, 3600}); // far more than there is, so that they count as shares
    columnOf(this, {m_controls, {rows, 1}}, QMargins(0, 5, 0, 0));

    connect(&results, &QAbstractItemModel::modelReset, this, &ComparePage::offerBaselines);
    connect(&results, &QAbstractItemModel::dataChanged, this, &ComparePage::refresh);
    connect(&shown, &ShownResults::filterChanged, this, &ComparePage::refresh);
    connect(m_controls, &ChoiceRow::changed, this, &ComparePage::refresh);
    connect(m_gate, &GatePanel::rulesChanged, this, &ComparePage::refresh);
    connect(m_chart, &ChartView::resultClicked, this, [this](std::size_t result) {
        const auto row = static_cast<int>(std::ranges::find(m_matchedResults, result) - m_matchedResults.begin());
        const Tab& tab = row < m_matches.model->rowCount() ? m_matches : m_leftovers;
        m_tabs->setCurrentWidget(tab.view);
        m_matches.view->selectRow(m_matches.sorted->mapFromSource(m_matches.model->index(row, 0)));
    });
    connect(m_matches.view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        const QModelIndex row =
            m_matches.sorted->mapToSource(m_matches.view->selectionModel()->selectedRows().value(0));
        m_chart->setSelectedResult(row.isValid() ? std::optional(m_matchedResults.at(row.row())) : std::nullopt);
    });
}

ComparePage::Tab ComparePage::addTab(const QString& name, const QString& placeholder)
{
    auto* model = new SheetModel(this);
    auto* sorted = new SortedByValue(this);
    sorted->setSourceModel(model);
    auto* view = new TableView(*sorted, name, tr("Compared results"));
    view->setPlaceholder(placeholder);
    m_tabs->addTab(view, {});
    return {model, sorted, view};
}

void ComparePage::fill(const Tab& tab, const QString& title, Sheet sheet)
{
    m_tabs->setTabText(m_tabs->indexOf(tab.view), title.arg(sheet.rows.size()));
    tab.model->setSheet(std::move(sheet));
    const std::vector<std::vector<Cell>>& rows = tab.model->sheet().rows;
    for (int column = 0; column < tab.model->columnCount(); ++column) {
        const auto isBlank = [&](const std::vector<Cell>& row) { return row[column].text.empty(); };
        tab.view->setColumnHidden(column, std::ranges::all_of(rows, isBlank));
    }
    tab.view->fitColumns(tab.model->columnCount() - 1);
}

ChartOptions ComparePage::options() const
{
    return {.kind = m_kind->currentData().toString().toStdString(),
            .baselineSource = m_baseline->currentData().toString().toStdString(),
            .matching = static_cast<Matching>(m_matching->currentIndex())};
}

void ComparePage::offerBaselines()
{
    ChoiceRow::Entries sources;
    for (const Report& source : m_results.report().sources)
        sources.emplace_back(QString::fromStdString(singleLine(source.name)), QString::fromStdString(source.name));
    ChoiceRow::offer(m_baseline, sources);
    m_matches.view->clearSelection();
    refresh();
}

void ComparePage::refresh()
{
    if (!isVisible())
        return;
    const Report& report = m_results.report();
    const bool canCompare = report.sources.size() > 1;
    const std::vector<std::size_t> shown = canCompare ? m_shown.results() : std::vector<std::size_t>();
    const ChartOptions chosen = options();
    m_controls->setEnabled(canCompare);
    m_chart->setPlaceholder(canCompare ? tr("No result matches the filter.")
                                       : tr("To compare, open two reports or more, or one beside a run.\n"
                                            "You can drop files and folders here. The Help menu has examples."));
    m_chart->setData(makeChartData(report, shown, chosen));

    const ReportComparison comparison = compareSources(report, shown, chosen.baselineSource, chosen.matching);
    std::vector<std::string> sentences = comparisonWarnings(report);
    m_matchedResults.clear();
    for (const SourceComparison& other : comparison.others) {
        sentences.push_back(comparisonSentence(comparison, other));
        std::ranges::transform(other.matches, std::back_inserter(m_matchedResults), &Match::other);
    }
    // The chart has them all, and needs the room.
    constexpr std::size_t mostSentences = 4;
    sentences.resize(std::min(sentences.size(), mostSentences));
    m_sentences->setText(QString::fromStdString(joined(sentences, "\n")));
    fill(m_matches, tr("Matches (%1)"), matchesSheet(report, comparison));
    fill(m_leftovers, tr("Not compared (%1)"), leftoversSheet(report, comparison));
    fill(m_differences, tr("Differences (%1)"), conditionsSheet(report, Conditions::OnlyDifferent));
    fill(m_warnings, tr("Warnings (%1)"), warningsSheet(report));
    m_gate->judge(report, shown, comparison);
}

} // namespace layerbench
