/// The gate of `compare --fail-if-slower` for the open reports: its rules, whether it passes, and why not.
#pragma once

#include "app/window/widgets/linked_table.h"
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

    GateRules rules() const { return {m_percent->value(), m_allowsMissing->isChecked()}; }
    /// A row for each reason to fail. `isJudged` is false where there was nothing to compare.
    void present(std::shared_ptr<const SortedTable> failures, bool isJudged);

signals:
    void rulesChanged();

private:
    QDoubleSpinBox* m_percent = new QDoubleSpinBox;
    QCheckBox* m_allowsMissing = new QCheckBox(tr("Allow missing results"));
    QLabel* m_outcome = plainLabel();
    LinkedTable* m_view = new LinkedTable("gateFailures", tr("Why the gate fails"));
};

} // namespace layerbench
