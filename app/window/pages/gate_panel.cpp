#include "app/window/pages/gate_panel.h"

namespace layerbench {

GatePanel::GatePanel(QWidget* parent) : QWidget(parent)
{
    auto* label = new QLabel(tr("Fail if slower by more than"));
    label->setBuddy(m_percent);
    m_percent->setObjectName("gatePercent");
    m_percent->setAccessibleName(label->text());
    m_percent->setRange(0, 1000);
    m_percent->setDecimals(1);
    m_percent->setSuffix("%");
    m_percent->setValue(5);
    m_allowsMissing->setObjectName("allowMissing");
    m_outcome->setObjectName("gateOutcome");
    m_view->setHeaderHidden(true);

    QBoxLayout* row = rowOf(nullptr, {label, m_percent, m_allowsMissing, {m_outcome, 1}});
    columnOf(this, {row, {m_view, 1}}, QMargins(0, 4, 0, 0));

    connect(m_percent, &QDoubleSpinBox::valueChanged, this, &GatePanel::rulesChanged);
    connect(m_allowsMissing, &QCheckBox::toggled, this, &GatePanel::rulesChanged);
}

void GatePanel::present(std::shared_ptr<const SortedTable> failures, bool isJudged)
{
    const std::size_t count = failures->rows.size();
    m_outcome->setText(!isJudged    ? QString()
                       : count == 0 ? tr("The gate passes.")
                                    : tr("The gate fails (%1).").arg(count));
    m_view->table().show(std::move(failures), false);
    m_view->fitColumns(0);
}

} // namespace layerbench
