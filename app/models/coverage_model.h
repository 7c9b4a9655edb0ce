/// The coverage table as an item model, with each cell's reason as its tooltip.
#pragma once

#include "app/models/sheet_model.h"
#include "core/report/analysis/coverage.h"

namespace layerbench {

class CoverageModel : public SheetModel
{
    Q_OBJECT

public:
    /// A Support as an int, in the cells that have one.
    static constexpr int supportRole = numberRole + 100;

    using SheetModel::SheetModel;

    const Coverage& coverage() const { return m_coverage; }
    void setCoverage(Coverage coverage);

    /// Plain text: the case, and a line for each cell's implementation or reason.
    QString explanationOf(int row) const;

    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// Null for the columns that name the layer.
    const CoverageCell* cellAt(const QModelIndex& index) const;

    Coverage m_coverage;
};

} // namespace layerbench
