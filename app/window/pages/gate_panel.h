/// The gate of `compare --fail-if-slower` for the open reports: its rules, whether it passes, and why not.
#pragma once

#include "core/compare/gate.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QLabel;

namespace layerbench {

class SheetModel;
class TableView;

class GatePanel : public QWidget
{
    Q_OBJECT

public:
    explicit GatePanel(QWidget* parent = nullptr);

    void judge(const Report& report, std::span<const std::size_t> shown, const ReportComparison& comparison);

signals:
    void rulesChanged();

private:
    QDoubleSpinBox* m_percent;
    QCheckBox* m_allowsMissing;
    QLabel* m_outcome;
    SheetModel* m_failures;
    TableView* m_view;
};

} // namespace layerbench
