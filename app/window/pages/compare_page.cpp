#include "app/window/pages/compare_page.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/models/tables/sheet_content.h"
#include "core/compare/comparison_text.h"
#include "core/compare/differences.h"
#include "core/compare/gate_text.h"
#include "core/text/strings.h"

#include <QComboBox>
#include <QSplitter>

namespace layerbench {

namespace {

Sheet sheetOfSentences(const QString& title, const std::vector<std::string>& sentences)
{
    Sheet sheet{{{title.toStdString()}}};
    for (const std::string& sentence : sentences)
        sheet.rows.push_back({Cell{sentence}});
    return sheet;
}

/// Those that `layerbench compare` prints.
std::vector<std::string> warningsOfComparison(const RankedReport& ranked)
{
    if (ranked.report.sources.empty())
        return {};
    std::vector<std::string> warnings = comparisonWarnings(ranked.report);
    std::ranges::transform(ranked.warnings, std::back_inserter(warnings), reasonText);
    return warnings;
}

/// The chart needs room too, so of many reports the first few are summed up here.
Headline shortened(Headline headline, const Report& report)
{
    constexpr std::size_t mostSentences = 3;
    std::vector<std::string>& sentences = headline.sentences;
    if (const auto more = static_cast<int>(std::ssize(sentences)) - static_cast<int>(mostSentences); more > 0) {
        sentences.resize(mostSentences);
        sentences.push_back(ComparePage::tr("%n more report(s): see Summary below.", nullptr, more).toStdString());
    }
    std::ranges::move(comparisonWarnings(report), std::back_inserter(sentences));
    return headline;
}

SortedTable matchesTable(const Report& report, const ReportComparison& comparison, Sorting sorting)
{
    RankedMatches matches = rankedMatchesOf(report, comparison);
    std::vector<RowLink> links;
    links.reserve(matches.results.size());
    for (const std::size_t result : matches.results)
        links.push_back({result, report.results[result].caseTitle()});
    return sortedSheet(std::move(matches.sheet), sorting, std::move(links));
}

} // namespace

struct ComparePage::Content
{
    bool canCompare;
    Headline headline;
    std::vector<std::string> warningTexts;
    ChartData chart;
    SortedTable matches;
    SortedTable summaries;
    SortedTable leftovers;
    SortedTable differences;
    SortedTable warnings;
    SortedTable failures;
};

ComparePage::ComparePage(const ShownResults& shown, QWidget* parent) : QWidget(parent), m_shown(shown)
{
    m_tabs->addTab(m_gate, tr("Gate"));
    ChoiceRow::remember(m_kind);
    m_controls->addWidget(m_warningsLink);
    m_chart->setObjectName("comparisonChart");
    m_tabs->setDocumentMode(true);
    m_matches->shareHoverWith(*m_chart);

    auto* rows = new QSplitter(Qt::Vertical);
    rows->addWidget(m_chart);
    rows->addWidget(m_tabs);
    rows->setSizes({6400, 3600}); // far more than there is, so that they count as shares
    columnOf(this, {m_headline, m_controls, {rows, 1}}, QMargins(0, 6, 0, 0));

    connect(&shown, &ShownResults::reportReplaced, this, &ComparePage::offerBaselines);
    connect(&shown, &ShownResults::changed, this, &ComparePage::refresh);
    connect(m_controls, &ChoiceRow::changed, this, &ComparePage::refresh);
    connect(m_gate, &GatePanel::rulesChanged, this, &ComparePage::refresh);
    connect(m_warningsLink, &QLabel::linkActivated, this, [this] { m_tabs->setCurrentWidget(m_warnings); });
    connect(m_chart, &ChartView::resultClicked, this, [this](std::size_t result) {
        m_tabs->setCurrentWidget(m_matches->table().indexOf(result).isValid() ? m_matches : m_leftovers);
        m_matches->selectResult(result);
    });
    connect(m_matches, &LinkedTable::selectionEdited, this,
            [this] { m_chart->setSelectedResult(m_matches->currentResult()); });
}

LinkedTable* ComparePage::addTab(const QString& name, const QString& placeholder)
{
    auto* view = new LinkedTable(name, tr("Compared results"));
    view->setPlaceholder(placeholder);
    m_tabs->addTab(view, {});
    return view;
}

void ComparePage::fill(LinkedTable* tab, const QString& title, std::shared_ptr<const SortedTable> table)
{
    m_tabs->setTabText(m_tabs->indexOf(tab), title.arg(table->rows.size()));
    // The worst change comes first, so a live update moves the rows.
    const std::optional<std::size_t> selected = tab->currentResult();
    tab->table().show(std::move(table), false);
    tab->fitColumns(tab->model()->columnCount() - 1);
    if (selected)
        tab->selectResult(selected);
}

ChartOptions ComparePage::options() const
{
    return {.kind = m_kind->currentData().toString().toStdString(),
            .baselineSource = m_baseline->currentData().toString().toStdString(),
            .matching = static_cast<Matching>(m_matching->currentIndex())};
}

void ComparePage::chooseBaseline(const std::string& source)
{
    if (const int index = m_baseline->findData(QString::fromStdString(source)); index >= 0)
        m_baseline->setCurrentIndex(index);
    refresh();
}

void ComparePage::offerBaselines()
{
    ChoiceRow::Entries sources;
    for (const Report& source : m_shown.latestReport()->report.sources)
        sources.emplace_back(QString::fromStdString(singleLine(source.name)), QString::fromStdString(source.name));
    ChoiceRow::offer(m_baseline, sources);
    m_job.cancel();
    m_matches->clearSelection();
}

void ComparePage::refresh()
{
    if (!isVisible())
        return;
    const auto make = [shown = m_shown.current(), chosen = options(), rules = m_gate->rules(),
                       order = m_matches->table().sorting()] {
        const Report& report = shown->report();
        const bool canCompare = report.sources.size() > 1;
        const std::vector<std::size_t> results = canCompare ? shown->results : std::vector<std::size_t>();
        const ReportComparison comparison = compareSources(report, results, chosen.baselineSource, chosen.matching);
        const Headline headline = headlineOf(report, comparison);
        const std::vector<std::string> warnings = warningsOfComparison(*shown->ranked);
        const std::vector<std::string> failures =
            canCompare ? failureSentences(report, gateOf(report, results, comparison, rules))
                       : std::vector<std::string>();
        return Content{canCompare,
                       shortened(headline, report),
                       warnings,
                       makeChartData(shown->ranked->rows, results, chosen),
                       matchesTable(report, comparison, order),
                       sortedSheet(sheetOfSentences(tr("Summary"), headline.sentences), {}),
                       sortedSheet(leftoversSheet(report, comparison), {}),
                       sortedSheet(conditionsSheet(report, Conditions::OnlyDifferent), {}),
                       sortedSheet(sheetOfSentences(tr("Warning"), warnings), {}),
                       sortedSheet(sheetOfSentences(GatePanel::tr("Why the gate fails"), failures), {})};
    };
    m_job.run(m_shown.current()->weight(), make,
              [this](const std::shared_ptr<const Content>& content) { present(content); });
}

void ComparePage::present(const std::shared_ptr<const Content>& content)
{
    m_controls->setEnabled(content->canCompare);
    m_headline->present(content->headline);
    m_warningsLink->present(content->warningTexts);
    m_chart->setPlaceholder(content->canCompare
                                ? tr("No result matches the filter.")
                                : tr("To compare, open two reports or more, or one beside a run.\n"
                                     "You can drop files and folders here. The Help menu has examples."));
    m_chart->setData({content, &content->chart});
    fill(m_matches, tr("Matches (%1)"), {content, &content->matches});
    fill(m_summaries, tr("Summary (%1)"), {content, &content->summaries});
    fill(m_leftovers, tr("Not compared (%1)"), {content, &content->leftovers});
    fill(m_differences, tr("Differences (%1)"), {content, &content->differences});
    fill(m_warnings, tr("Warnings (%1)"), {content, &content->warnings});
    m_gate->present({content, &content->failures}, content->canCompare);
}

} // namespace layerbench
