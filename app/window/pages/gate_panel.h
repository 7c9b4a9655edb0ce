/// The gate of `compare --fail-if-slower` for the open reports: its rules, whether it passes, and why not.
#pragma once

#include "app/models/sheet_model.h"
#include "app/window/widgets/table_view.h"
#include "app/window/widgets/widgets.h"
#include "core/compare/gate.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QWidget>

namespace layerbench {

class GatePanel : public QWidget
{
    Q_OBJECT

public:
    explicit GatePanel(QWidget* parent = nullptr);

    void judge(const Report& report, std::span<const std::size_t> shown, const ReportComparison& comparison);

signals:
    void rulesChanged();

private:
    QDoubleSpinBox* m_percent = new QDoubleSpinBox;
    QCheckBox* m_allowsMissing = new QCheckBox(tr("Allow missing results"));
    QLabel* m_outcome = plainLabel();
    SheetModel* m_failures = new SheetModel(this);
    TableView* m_view = new TableView(*m_failures, "gateFailures", tr("Why the gate fails"));
};

} // namespace layerbench
