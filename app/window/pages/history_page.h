/// The open reports as lines along their dates or a tag: the slowdown that lasts, a chart, the steps and the lines.
#pragma once

#include "app/charts/view/chart_view.h"
#include "app/window/dialogs/export_dialog.h"
#include "app/window/widgets/choice_row.h"
#include "app/window/widgets/headline_view.h"
#include "app/window/widgets/linked_table.h"
#include "app/window/widgets/warnings_link.h"

#include <QPushButton>
#include <QTabWidget>

namespace layerbench {

/// A selected row narrows the chart to its line. The page does no work while it is hidden.
class HistoryPage : public QWidget
{
    Q_OBJECT

public:
    explicit HistoryPage(const ShownResults& shown, QWidget* parent = nullptr);

    ChartView& chart() const { return *m_chart; }
    /// What the chart shows. Nothing where there is no line.
    std::optional<ExportedView> view() const;
    void showAllLines();

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Content;

    LinkedTable* addTable(const QString& name, const QString& title, const QString& placeholder);
    void refresh();
    void present(std::shared_ptr<const Content> content);
    void focusOn(std::optional<std::size_t> result);
    std::shared_ptr<const Shown> focused() const;
    void redraw();

    const ShownResults& m_shown;
    std::shared_ptr<const Content> m_content;
    std::optional<std::size_t> m_focus; ///< a result on the only line that is drawn
    ChoiceRow::Entries m_offeredAxes;
    HeadlineView* m_headline = new HeadlineView("history", u' ');
    ChoiceRow* m_controls = new ChoiceRow;
    QComboBox* m_against = m_controls->addChoice("historyAxis", tr("A&gainst"));
    QPushButton* m_allLines = new QPushButton(tr("All Lines"));
    WarningsLink* m_warningsLink = new WarningsLink("historyWarningsLink");
    ChartView* m_chart = new ChartView;
    QTabWidget* m_tabs = new QTabWidget;
    LinkedTable* m_steps = addTable("steps", tr("Steps"), tr("Each step appears here, with what else changed."));
    LinkedTable* m_lines = addTable("historyLines", tr("Lines"), tr("Each case, backend and machine is a line."));
    LinkedTable* m_leftOut = addTable("leftOut", tr("Left out"), tr("No report is left out."));
    LatestJob m_job;
    LatestJob m_chartJob;
};

} // namespace layerbench
