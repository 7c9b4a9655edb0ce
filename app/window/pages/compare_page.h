/// The open reports against one of them: a chart, the matches, what is left over, what differs, warnings and the gate.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/charts/view/chart_view.h"
#include "app/models/shown_results.h"
#include "app/window/pages/chart_controls.h"
#include "app/window/pages/gate_panel.h"
#include "app/window/widgets/widgets.h"

#include <QTabWidget>
#include <QWidget>

namespace layerbench {

class TableView;

/// It does no work while it is hidden.
class ComparePage : public QWidget
{
    Q_OBJECT

public:
    ComparePage(const ResultsModel& results, const ShownResults& shown, QWidget* parent = nullptr);

    ChartView& chart() const { return *m_chart; }
    ChartOptions options() const;

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Tab
    {
        SheetModel* model;
        SortedByValue* sorted;
        TableView* view;
    };

    Tab addTab(const QString& name, const QString& placeholder);
    void fill(const Tab& tab, const QString& title, Sheet sheet);
    void offerBaselines();
    void refresh();

    const ResultsModel& m_results;
    const ShownResults& m_shown;
    ChoiceRow* m_controls = new ChoiceRow;
    QComboBox* m_baseline = m_controls->addChoice("baseline", tr("&Baseline"));
    QComboBox* m_matching = m_controls->addChoice(
        "matching", tr("&Match"), {{tr("Automatically"), 0}, {tr("By backend"), 1}, {tr("Best against best"), 2}});
    QComboBox* m_kind = m_controls->addChoice("comparisonKind", tr("&Chart"), chartKindEntries(true));
    ChartView* m_chart = new ChartView;
    QLabel* m_sentences = plainLabel();
    QTabWidget* m_tabs = new QTabWidget;
    Tab m_matches = addTab("matches", tr("Results of the same case, pass and backend appear here side by side."));
    Tab m_leftovers = addTab("leftovers", tr("No result is left over."));
    Tab m_differences = addTab("differences", tr("No difference in hardware, versions or settings is recorded."));
    Tab m_warnings = addTab("comparisonWarnings", tr("There is no warning."));
    GatePanel* m_gate = new GatePanel;
    std::vector<std::size_t> m_matchedResults; ///< for each row of the matches, the side that is not the baseline
};

} // namespace layerbench
