/// The open reports against one of them: a chart, the matches, what is left over, what differs, warnings and the gate.
#pragma once

#include "app/charts/data/chart_options.h"
#include "app/models/shown_results.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTabWidget;

namespace layerbench {

class ChartView;
class ChoiceRow;
class GatePanel;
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
    void showEvent(QShowEvent* event) override;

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
    ChoiceRow* m_controls;
    QComboBox* m_baseline;
    QComboBox* m_matching;
    QComboBox* m_kind;
    ChartView* m_chart;
    QLabel* m_sentences;
    QTabWidget* m_tabs;
    Tab m_matches;
    Tab m_leftovers;
    Tab m_differences;
    Tab m_warnings;
    GatePanel* m_gate;
    std::vector<std::size_t> m_matchedResults; ///< for each row of the matches, the side that is not the baseline
};

} // namespace layerbench
