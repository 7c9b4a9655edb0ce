/// The table with a row per case and a column per contender, in which each time has a bar.
#pragma once

#include "app/window/widgets/linked_table.h"

namespace layerbench {

class CaseGridView : public LinkedTable
{
    Q_OBJECT

public:
    explicit CaseGridView(QWidget* parent = nullptr);

    /// The contenders share the room that the names leave.
    void fitToWidth() override;
};

} // namespace layerbench
