/// Where a model's time goes: its costliest layer, a stacked bar for each contender, and a table of the layers.
#pragma once

#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/view/chart_view.h"
#include "app/models/shown_results.h"
#include "app/window/widgets/choice_row.h"
#include "app/window/widgets/headline_view.h"
#include "app/window/widgets/linked_table.h"

#include <QCheckBox>

namespace layerbench {

/// It does no work while it is hidden.
class BreakdownPage : public QWidget
{
    Q_OBJECT

public:
    explicit BreakdownPage(const ShownResults& shown, QWidget* parent = nullptr);

    ChartView& chart() const { return *m_chart; }
    ChartOptions options() const { return {.kind = breakdownChart.name, .showsShares = m_shares->isChecked()}; }
    /// The results of the model in view, and of its layers.
    std::shared_ptr<const Shown> shown() const;

signals:
    /// The user wants this layer as a case of its own.
    void caseChosen(const QString& /*text*/);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Content;

    void refresh();
    void present(const std::shared_ptr<const Content>& content);
    void choose(const QModelIndex& cell);

    const ShownResults& m_shown;
    HeadlineView* m_headline = new HeadlineView("costliest", u' ');
    ChoiceRow* m_controls = new ChoiceRow;
    QComboBox* m_models = m_controls->addChoice("model", tr("&Model"));
    QCheckBox* m_shares = new QCheckBox(tr("Each bar as 100%"));
    ChartView* m_chart = new ChartView;
    LinkedTable* m_table = new LinkedTable("breakdown", tr("Layers of the model"));
    std::shared_ptr<const Content> m_content;
    LatestJob m_job;
};

} // namespace layerbench
