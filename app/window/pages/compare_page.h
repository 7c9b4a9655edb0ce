/// The open reports against one of them: the worst change, a chart, the matches, what is left over, what differs,
/// warnings and the gate.
#pragma once

#include "app/charts/view/chart_view.h"
#include "app/models/shown_results.h"
#include "app/window/pages/chart_controls.h"
#include "app/window/pages/gate_panel.h"
#include "app/window/widgets/headline_view.h"
#include "app/window/widgets/warnings_link.h"

#include <QTabWidget>

namespace layerbench {

/// It does no work while it is hidden.
class ComparePage : public QWidget
{
    Q_OBJECT

public:
    explicit ComparePage(const ShownResults& shown, QWidget* parent = nullptr);

    ChartView& chart() const { return *m_chart; }
    ChartOptions options() const;
    /// If there is a source of this name.
    void chooseBaseline(const std::string& source);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Content;

    LinkedTable* addTab(const QString& name, const QString& placeholder);
    void fill(LinkedTable* tab, const QString& title, std::shared_ptr<const SortedTable> table);
    void offerBaselines();
    void refresh();
    void present(const std::shared_ptr<const Content>& content);

    const ShownResults& m_shown;
    HeadlineView* m_headline = new HeadlineView("comparison", u'\n');
    ChoiceRow* m_controls = new ChoiceRow;
    QComboBox* m_baseline = m_controls->addChoice("baseline", tr("&Baseline"));
    QComboBox* m_matching = m_controls->addChoice(
        "matching", tr("&Match"), {{tr("Automatically"), 0}, {tr("By backend"), 1}, {tr("Best against best"), 2}});
    QComboBox* m_kind = m_controls->addChoice("comparisonKind", tr("&Chart"), chartKindEntries(true));
    WarningsLink* m_warningsLink = new WarningsLink("comparisonWarningsLink");
    ChartView* m_chart = new ChartView;
    QTabWidget* m_tabs = new QTabWidget;
    LinkedTable* m_matches =
        addTab("matches", tr("Results of the same case, pass and backend appear here side by side."));
    LinkedTable* m_summaries = addTab("summaries", tr("Each report is summed up here."));
    LinkedTable* m_leftovers = addTab("leftovers", tr("No result is left over."));
    LinkedTable* m_differences =
        addTab("differences", tr("No difference in hardware, versions or settings is recorded."));
    LinkedTable* m_warnings = addTab("comparisonWarnings", tr("There is no warning."));
    GatePanel* m_gate = new GatePanel;
    LatestJob m_job;
};

} // namespace layerbench
